import {
  applyAffine,
  boundsCenter,
  distance,
  dot,
  invertAffine,
  loopsFault,
  loopsOf,
  setLoops,
  type Outline,
  type Vec2,
  type Vec3,
} from '../../core/authoring.ts';
import { edit, updateGesture } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { formatMetres } from '../ui/number-text.ts';
import { axesOf } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import type { Shape } from '../viewport/shapes.ts';
import type { Handle } from './handles.ts';
import { pullAt, snapLength } from './snapping.ts';
import type { Drag, Pointer } from './tool.ts';

/** An edge that is shorter on the screen has no handle in its middle, in pixels. */
const SHORTEST_EDGE = 40;

/** The corners of a prism, on whichever of its top and its base faces the camera. */
class Plan {
  readonly shape: Shape;
  readonly loops: readonly Outline[];
  readonly #height: number;

  constructor(shape: Shape) {
    const { world, bounds, fields } = shape;
    this.shape = shape;
    this.loops = loopsOf(fields);
    const isFromAbove = dot(axesOf(world)[1], rig.sightTo(applyAffine(world, boundsCenter(bounds)))) < 0;
    this.#height = isFromAbove ? bounds.max[1] : 0;
  }

  pointAt([x, z]: Vec2): Vec3 {
    return applyAffine(this.shape.world, [x, this.#height, z]);
  }

  /** In line with another corner where one is near, and else on the grid. */
  spotUnder(pointer: Pointer, moved: Vec2): Vec2 | undefined {
    const point = rayMeetsPlane(pointer.ray, this.pointAt([0, 0]), axesOf(this.shape.world)[1]);
    if (!point) return undefined;
    const [x, , z] = applyAffine(invertAffine(this.shape.world), point);
    const [others, reach] = [this.loops.flat().filter((corner) => corner !== moved), pullAt(point, pointer)];
    const snap = (value: number, axis: number): number =>
      others.find((corner) => Math.abs(corner[axis] - value) < reach)?.[axis] ?? snapLength(value, pointer);
    return [snap(x, 0), snap(z, 1)];
  }
}

/** The prism keeps its last sound outline while the corner is where it would spoil it. */
function draggingCorner(label: string, plan: Plan, loop: number, corners: Outline, index: number): Drag {
  const wasSound = !loopsFault(plan.loops);
  let [shown, fault] = [corners, undefined as string | undefined];
  return {
    label,
    move(pointer) {
      const spot = plan.spotUnder(pointer, corners[index]);
      if (!spot) return;
      shown = corners.with(index, spot);
      const loops = plan.loops.with(loop, shown);
      fault = loopsFault(loops);
      if (!fault || !wasSound) updateGesture((level) => setLoops(level, plan.shape.id, loops));
    },
    draw(sketch, pointer) {
      const points = shown.map((corner) => plan.pointAt(corner));
      const edges = [points.at(index - 1)!, points[(index + 1) % points.length]];
      sketch.path([...points, points[0]], { color: fault ? COLORS.fault : COLORS.hot });
      sketch.dot(points[index], fault ? COLORS.fault : COLORS.hot);
      const lengths = edges.map((end) => formatMetres(distance(end, points[index]))).join(',  ');
      sketch.label(pointer, fault?.split(/, where|\. /)[0] ?? lengths);
    },
  };
}

/** A hole goes with its third corner. */
function removeCorner({ loops, shape }: Plan, loop: number, index: number): void {
  const isLast = loops[loop].length <= 3;
  if (isLast && loop === 0) return notify('info', 'An outline needs at least three corners.');
  const left = isLast ? loops.toSpliced(loop, 1) : loops.with(loop, loops[loop].toSpliced(index, 1));
  const fault = !loopsFault(loops) && loopsFault(left);
  if (fault) notify('info', `Without that corner, ${fault}`);
  else edit('Remove corner', (level) => setLoops(level, shape.id, left));
}

/** A square on each corner of a prism and of its holes, and a dot on each edge that makes a new one. */
export function outlineHandles(shape: Shape): Handle[] {
  const plan = new Plan(shape);
  return plan.loops.flatMap((corners, loop) =>
    corners.flatMap((corner, index): Handle[] => {
      const name = `${loop ? `hole ${loop}` : 'outline'} ${index + 1}`;
      const next = corners[(index + 1) % corners.length];
      const middle: Vec2 = [(corner[0] + next[0]) / 2, (corner[1] + next[1]) / 2];
      const [point, between] = [plan.pointAt(corner), plan.pointAt(middle)];
      const move = (start: Pointer): Drag => ({
        ...draggingCorner('Move corner', plan, loop, corners, index),
        ...(start.shift && { click: () => removeCorner(plan, loop, index) }),
      });
      const add = (): Drag => {
        const more = corners.toSpliced(index + 1, 0, middle);
        const click = (): void =>
          void edit('Add corner', (level) => setLoops(level, shape.id, plan.loops.with(loop, more)));
        return { ...draggingCorner('Add corner', plan, loop, more, index + 1), click };
      };
      const handles: Handle[] = [
        { name: `${name} corner`, color: COLORS.plain, form: 'square', points: [point], grab: move },
      ];
      if (2 * distance(point, between) > SHORTEST_EDGE * rig.metresPerPixel(between))
        handles.push({ name: `${name} edge`, color: COLORS.selected, form: 'dot', points: [between], grab: add });
      return handles;
    }),
  );
}
