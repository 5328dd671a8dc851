import { Cable, Rotate3d } from 'lucide-react';
import {
  addScaled,
  clamp,
  distance,
  dot,
  hingeObjects,
  lerp,
  normalize,
  ropeObjects,
  subtract,
  UP,
  ZERO,
  type Addition,
  type Level,
  type Vec3,
} from '../../core/authoring.ts';
import { currentLevel, edit } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { nameOf } from '../state/object-name.ts';
import { formatMetres } from '../ui/number-text.ts';
import { BOX_EDGES, cornersOf, eachAxis } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { solidsAlong, type Hit } from '../viewport/picking.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import { currentShapes, type Shape } from '../viewport/shapes.ts';
import type { Sketch } from '../viewport/sketch.ts';
import { snapLength } from './snapping.ts';
import type { Pointer, Tool } from './tool.ts';

/** In metres, of a rope that is placed with one click. */
const USUAL_ROPE = 2;

/** How one kind of joint is made from a first click, on what it holds, and perhaps a second. */
interface Maker {
  readonly title: string;
  /** What the second click holds to where it meets no object. */
  readonly otherwise: string;
  make(level: Level, first: Hit, second?: Pointer): Addition;
  preview(sketch: Sketch, first: Hit, second?: Pointer): void;
}

function holderUnder(pointer: Pointer | undefined, { shape }: Hit): Shape | undefined {
  const under = pointer && solidsAlong(pointer.ray)[0]?.shape;
  return under?.id === shape.id ? undefined : under;
}

/** The edge of the object's box that is nearest to where it was hit. */
function edgeNear({ shape, point }: Hit): Vec3[] {
  const corners = cornersOf(shape);
  const gapTo = ([start, end]: Vec3[]): number => {
    const along = subtract(end, start);
    return distance(point, lerp(start, end, clamp(dot(subtract(point, start), along) / dot(along, along), 0, 1)));
  };
  return BOX_EDGES.map((edge) => edge.map((corner) => corners[corner])).reduce((best, edge) =>
    gapTo(edge) < gapTo(best) ? edge : best,
  );
}

/** On the object under the pointer; with none, in the air on the upright plane through `near`, or on the ground below it. */
export function tiePoint(pointer: Pointer, near: Vec3, ignored: ReadonlySet<string>): { point: Vec3; shape?: Shape } {
  const hit = solidsAlong(pointer.ray).find(({ shape }) => !ignored.has(shape.id));
  if (hit) return hit;
  const [x, y, z] = rig.forward;
  const inAir = rayMeetsPlane(pointer.ray, near, Math.abs(y) > 0.95 ? UP : normalize([x, 0, z])) ?? near;
  const point = inAir[1] < 0 && near[1] >= 0 ? (rayMeetsPlane(pointer.ray, ZERO, UP) ?? inAir) : inAir;
  // Snapped from `near`, so that it is easy to go straight up.
  return { point: eachAxis((axis) => near[axis] + snapLength(point[axis] - near[axis], pointer)) };
}

function upperEnd({ point, shape }: Hit, second?: Pointer): { point: Vec3; shape?: Shape } {
  return second ? tiePoint(second, point, new Set([shape.id])) : { point: addScaled(point, UP, USUAL_ROPE) };
}

const HINGE: Maker = {
  title: 'Hinge',
  otherwise: 'the ground',
  make(level, first, second) {
    const [start, end] = edgeNear(first);
    const ends = { a: first.shape.id, b: holderUnder(second, first)?.id };
    return hingeObjects(level, ends, lerp(start, end, 0.5), subtract(end, start));
  },
  preview: (sketch, first) => sketch.path(edgeNear(first), { color: COLORS.hot, width: 4 }),
};

const ROPE: Maker = {
  title: 'Rope',
  otherwise: 'a fixed point',
  make(level, first, second) {
    const { point, shape } = upperEnd(first, second);
    return ropeObjects(level, { a: first.shape.id, b: shape?.id }, first.point, point);
  },
  preview(sketch, first, second) {
    sketch.dot(first.point, COLORS.hot);
    if (!second) return;
    const { point } = upperEnd(first, second);
    sketch.path([first.point, point], { color: COLORS.hot, width: 2.5 });
    sketch.label(lerp(first.point, point, 0.5), formatMetres(distance(first.point, point)));
  },
};

function drawTarget(sketch: Sketch, maker: Maker, pointer: Pointer | undefined): void {
  const hit = pointer && solidsAlong(pointer.ray)[0];
  if (!hit) return;
  sketch.box(hit.shape, { color: COLORS.joint, fill: 0.12 });
  maker.preview(sketch, hit);
}

function joining(maker: Maker): Pick<Tool, 'title' | 'section' | 'press' | 'draw' | 'cancel'> {
  let held: Hit | undefined;
  // An undo may take the object away between the two clicks.
  const first = (): Hit | undefined => (held && currentShapes().has(held.shape.id) ? held : undefined);
  return {
    title: maker.title,
    section: 'structure',
    press(pointer) {
      const a = first();
      if (a && pointer.doubled) return undefined;
      held = a ? undefined : solidsAlong(pointer.ray)[0];
      if (a) edit(maker.title, (level) => maker.make(level, a, pointer));
      return undefined;
    },
    draw(sketch, pointer) {
      const a = first();
      if (!a) return drawTarget(sketch, maker, pointer);
      const b = holderUnder(pointer, a);
      sketch.box(a.shape, { color: COLORS.joint, width: 2.5, fill: 0.3 });
      if (b) sketch.box(b, { color: COLORS.joint, fill: 0.12 });
      maker.preview(sketch, a, pointer);
      if (pointer) sketch.label(pointer, `Held by ${b ? nameOf(currentLevel(), b.id) : maker.otherwise}`);
    },
    cancel() {
      const had = held !== undefined;
      held = undefined;
      return had;
    },
  };
}

/** A joint from the library takes one click, on what it holds. Undefined for any other kind. */
export function jointPlacer(
  kind: string | undefined,
): (Required<Pick<Tool, 'draw'>> & { place(pointer: Pointer): void }) | undefined {
  const maker = kind === 'hinge' ? HINGE : kind === 'rope' ? ROPE : undefined;
  return (
    maker && {
      draw: (sketch, pointer) => drawTarget(sketch, maker, pointer),
      place({ ray }) {
        const [hit] = solidsAlong(ray);
        if (hit) edit(`Place ${maker.title}`, (level) => maker.make(level, hit));
        else notify('info', `Place the ${kind} on the object that it is to hold.`);
      },
    }
  );
}

export const hingeTool: Tool = {
  id: 'hinge',
  icon: Rotate3d,
  shortcut: 'L',
  hints: [
    ['Click', 'what swings, near the edge that it turns on'],
    ['Click again', 'what holds it, or the ground'],
  ],
  ...joining(HINGE),
};

export const ropeTool: Tool = {
  id: 'rope',
  icon: Cable,
  shortcut: 'Shift+L',
  hints: [
    ['Click', 'what hangs'],
    ['Click again', 'what holds it, or a point in the air'],
  ],
  ...joining(ROPE),
};
