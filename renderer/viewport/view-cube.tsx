import { useEffect, useRef, type ReactNode } from 'react';
import { rig, useProjection } from './camera-rig.ts';
import { SIDES } from './view-actions.ts';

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
            onClick={() => rig.lookFrom(side)}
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
