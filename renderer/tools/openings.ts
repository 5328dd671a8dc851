import { DoorOpen } from 'lucide-react';
import {
  applyAffine,
  clamp,
  dot,
  headOf,
  invertAffine,
  loopsOf,
  setOpening,
  tidy,
  type Opening,
  type Vec3,
} from '../../core/authoring.ts';
import { updateGesture } from '../state/document.ts';
import { selectedIds } from '../state/selection.ts';
import { axesOf, centerOf } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { solidsAlong } from '../viewport/picking.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import type { Shape } from '../viewport/shapes.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Handle } from './handles.ts';
import { snapLength } from './snapping.ts';
import type { Drag, Pointer, Tool } from './tool.ts';

const SMALLEST = 0.05;
/** On each side, so that an opening clears a wall that is a little askew. */
const SPARE_DEPTH = 0.25;

type Spot = readonly [x: number, y: number];

/** An opening as its face shows it: `y` and `height` run along z on a floor. */
type Rectangle = Pick<Opening, 'x' | 'y' | 'width' | 'height' | 'arched'>;

/** The side of a wall or block that faces the camera, or the top or bottom of a floor. */
class Face {
  readonly shape: Shape;
  /** Of the part of it that openings may use. */
  readonly min: Spot;
  readonly max: Spot;
  readonly #through: 1 | 2;
  readonly #level: number;
  /** What a new opening in it has besides its rectangle. */
  readonly #extra: Partial<Opening>;

  /** `level` is where it lies along the axis `through`, if that is not on the side of the object's box. */
  constructor(shape: Shape, through: 1 | 2, level?: number, extra: Partial<Opening> = {}) {
    const { min, max } = shape.bounds;
    this.shape = shape;
    [this.min, this.max] = [min, max].map((corner): Spot => [corner[0], corner[3 - through]]);
    this.#through = through;
    this.#level = level ?? (dot(axesOf(shape.world)[through], rig.sightTo(centerOf(shape))) < 0 ? max : min)[through];
    this.#extra = extra;
  }

  /** One that is cut in one side alone stays on that side. */
  static of(shape: Shape, { through, z = 0, depth }: Opening): Face {
    if (through === 'y') return new Face(shape, 1);
    const { min, max } = shape.bounds;
    return new Face(shape, 2, depth && z ? clamp(z + (Math.sign(z) * depth) / 2, min[2], max[2]) : undefined);
  }

  pointAt([x, y]: Spot): Vec3 {
    return applyAffine(this.shape.world, this.#through === 2 ? [x, y, this.#level] : [x, this.#level, y]);
  }

  spotUnder({ ray }: Pointer): Spot | undefined {
    const point = rayMeetsPlane(ray, this.pointAt([0, 0]), axesOf(this.shape.world)[this.#through]);
    const local = point && applyAffine(invertAffine(this.shape.world), point);
    return local && [local[0], local[3 - this.#through]];
  }

  snap(spot: Spot, pointer: Pointer): Spot {
    const [x, y] = spot.map((value, axis) => clamp(snapLength(value, pointer), this.min[axis], this.max[axis]));
    return [x, y];
  }

  rectangleOf({ x, y, z = 0, width, height, depth = 1, arched }: Opening): Rectangle {
    return this.#through === 2 ? { x, y, width, height, arched } : { x, y: z - depth / 2, width, height: depth };
  }

  openingOf({ x, y, width, height }: Rectangle): Partial<Opening> {
    if (this.#through === 1) return { through: 'y', x, z: y + height / 2, width, depth: height };
    return { x, y, width, height, ...this.#extra };
  }

  outline(rectangle: Rectangle): Vec3[] {
    const corners = cornersOfOpening(rectangle);
    return (rectangle.arched ? [...corners.slice(0, 2), ...headOf(rectangle)] : corners).map((spot) =>
      this.pointAt(spot),
    );
  }

  describe({ y, width, height }: Rectangle): string {
    return `${tidy(width)} × ${tidy(height)} m${this.#through === 2 ? `, ${tidy(y)} m up` : ''}`;
  }
}

function cornersOfOpening({ x, y, width, height }: Rectangle): Spot[] {
  const [left, right] = [x - width / 2, x + width / 2];
  // prettier-ignore
  return [[left, y], [right, y], [right, y + height], [left, y + height]];
}

function openingBetween(a: Spot, b: Spot, arched?: boolean): Rectangle | undefined {
  const [width, height] = [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
  return Math.min(width, height) < SMALLEST
    ? undefined
    : { x: (a[0] + b[0]) / 2, y: Math.min(a[1], b[1]), width, height, arched };
}

function openingsOf({ fields }: Shape): Opening[] | undefined {
  return Array.isArray(fields.openings) ? fields.openings : undefined;
}

function shaping(
  label: string,
  face: Face,
  index: number,
  find: (spot: Spot, pointer: Pointer) => Rectangle | undefined,
): Drag {
  let last: Rectangle | undefined;
  return {
    label,
    move(pointer) {
      const spot = face.spotUnder(pointer);
      const opening = (last = (spot && find(spot, pointer)) ?? last);
      const { id } = face.shape;
      const ids = index < openingsOf(face.shape)!.length ? selectedIds() : [id];
      if (opening) updateGesture((level) => ({ level: setOpening(level, id, index, face.openingOf(opening)), ids }));
    },
    draw(sketch, pointer) {
      if (!last) return;
      sketch.path(face.outline(last), { color: COLORS.hot, fill: 0.25 });
      sketch.label(pointer, face.describe(last));
    },
  };
}

export function openingHandles(shape: Shape): Handle[] {
  return (openingsOf(shape) ?? []).flatMap((whole, index): Handle[] => {
    const face = Face.of(shape, whole);
    const opening = face.rectangleOf(whole);
    const { x, y, width, height } = opening;
    const { min, max } = face;
    const slide = (start: Pointer): Drag => {
      const from = face.spotUnder(start) ?? [x, y];
      return shaping('Move opening', face, index, (to, pointer) => ({
        ...opening,
        x: clamp(snapLength(x + to[0] - from[0], pointer), min[0] + width / 2, max[0] - width / 2),
        y: clamp(snapLength(y + to[1] - from[1], pointer), min[1], Math.max(max[1] - height, min[1])),
      }));
    };
    const corners = cornersOfOpening(opening).map((spot, corner, all): Handle => ({
      name: `opening ${index} corner ${corner}`,
      color: COLORS.plain,
      form: 'square',
      points: [face.pointAt(spot)],
      grab: () =>
        shaping('Resize opening', face, index, (to, pointer) =>
          openingBetween(all[(corner + 2) % 4], face.snap(to, pointer), opening.arched),
        ),
    }));
    const middle = face.pointAt([x, y + height / 2]);
    return [{ name: `opening ${index}`, color: COLORS.plain, form: 'dot', points: [middle], grab: slide }, ...corners];
  });
}

function faceUnder(pointer: Pointer): Face | undefined {
  const [hit] = solidsAlong(pointer.ray);
  if (!hit || !openingsOf(hit.shape) || hit.shape.locked || hit.shape.owner !== hit.shape.id) return undefined;
  const { shape } = hit;
  const [, up, front] = axesOf(shape.world).map((axis) => Math.abs(dot(hit.normal, axis)));
  const [, y, z] = applyAffine(invertAffine(shape.world), hit.point);
  if (up > 0.9 && shape.kind === 'block') return new Face(shape, 1, y);
  // A tube, or a prism round a yard, is cut in the near side alone.
  if (shape.fields.shape === 'cylinder' && shape.fields.wall && front > 0.5) {
    const radius = shape.bounds.max[2];
    return new Face(shape, 2, z, { z: (Math.sign(z) * radius) / 2, depth: radius });
  }
  if (front <= 0.9) return undefined;
  return shape.fields.shape === 'prism' ? new Face(shape, 2, z, wallBehind(shape, hit.point)) : new Face(shape, 2);
}

/** The stretch of z that a prism fills behind a point on its side. */
function wallBehind({ world, fields }: Shape, point: Vec3): Partial<Opening> {
  const [x, , z] = applyAffine(invertAffine(world), point);
  const crossings = loopsOf(fields)
    .flatMap((loop) => loop.map((to, i) => [loop.at(i - 1)!, to]))
    .filter(([from, to]) => from[0] < x !== to[0] < x)
    .map(([from, to]) => from[1] + ((x - from[0]) * (to[1] - from[1])) / (to[0] - from[0]))
    .sort((a, b) => a - b);
  if (crossings.length <= 2) return {};
  const gaps = crossings.map((crossing) => Math.abs(crossing - z));
  const [back, front] = crossings.slice(gaps.indexOf(Math.min(...gaps)) & ~1);
  return { z: (back + front) / 2, depth: front - back + 2 * SPARE_DEPTH };
}

export const openingTool: Tool = {
  id: 'opening',
  title: 'Cut opening',
  icon: DoorOpen,
  shortcut: 'O',
  section: 'draw',
  hints: [
    ['Drag on a wall', 'cut a door or a window'],
    ['Drag on a floor', 'cut a hole'],
    ['T', 'move and resize openings'],
  ],
  press(start) {
    const face = faceUnder(start);
    const spot = face?.spotUnder(start);
    if (!face || !spot) return undefined;
    const from = face.snap(spot, start);
    return shaping('Cut opening', face, openingsOf(face.shape)!.length, (to, pointer) =>
      openingBetween(from, face.snap(to, pointer)),
    );
  },
  draw(sketch: Sketch, pointer) {
    const face = pointer && faceUnder(pointer);
    const spot = pointer && face?.spotUnder(pointer);
    if (face && spot) sketch.dot(face.pointAt(face.snap(spot, pointer)), COLORS.hot);
  },
};
