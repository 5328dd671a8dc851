import { useEffect, useRef, type PointerEvent, type ReactNode } from 'react';
import { dot, scale, type Vec3 } from '../../core/authoring.ts';
import { CLICK_SLOP } from '../tools/tool-driver.ts';
import { rig, useProjection } from './camera-rig.ts';
import { SIDES } from './view-actions.ts';

const RADIANS_PER_PIXEL = 0.015;

/** Where each face of the cube sits, in CSS, whose y points down. */
const TURNS: Readonly<Record<string, string>> = {
  Front: 'rotateY(0deg)',
  Back: 'rotateY(180deg)',
  Right: 'rotateY(90deg)',
  Left: 'rotateY(-90deg)',
  Top: 'rotateX(90deg)',
  Bottom: 'rotateX(-90deg)',
};

export function ViewCube(): ReactNode {
  const cube = useRef<HTMLDivElement>(null);
  const orthographic = useProjection((state) => state.orthographic);
  const dragged = useRef(0);
  const drag = ({ buttons, movementX, movementY }: PointerEvent): void => {
    if (buttons !== 1) return;
    dragged.current += Math.hypot(movementX, movementY);
    if (dragged.current > CLICK_SLOP) rig.orbit(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
  };
  const press = (event: PointerEvent): void => {
    dragged.current = 0;
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  /** The side that already faces the camera is the only one showing, so it leads to the one behind. */
  const choose = (side: Vec3): void => {
    if (dragged.current <= CLICK_SLOP) rig.lookFrom(dot(side, rig.forward) < -0.9999 ? scale(side, -1) : side);
  };
  useEffect(() => {
    const turn = (): void => {
      cube.current!.style.transform = `rotateX(${rig.outlook.pitch}rad) rotateY(${-rig.outlook.yaw}rad)`;
    };
    turn();
    return rig.subscribe(turn);
  }, []);
  return (
    <div className="view-cube" role="group" aria-label="View cube">
      <div ref={cube} className="view-cube-faces">
        {SIDES.map(({ title, side }) => (
          <button
            key={title}
            type="button"
            // The same views are on the number keys, and a face at the back could not show its focus.
            tabIndex={-1}
            className={`along-${'xyz'[side.findIndex(Boolean)]}`}
            aria-label={`${title} view`}
            style={{ transform: `${TURNS[title]} translateZ(24px)` }}
            onMouseDown={(event) => event.preventDefault()}
            onPointerDown={press}
            onPointerMove={drag}
            onClick={() => choose(side)}
          >
            {title}
          </button>
        ))}
      </div>
      <button
        type="button"
        className="view-cube-projection"
        onClick={() => rig.set({ orthographic: !orthographic, squaredUp: false })}
      >
        {orthographic ? 'Orthographic' : 'Perspective'}
      </button>
    </div>
  );
}
