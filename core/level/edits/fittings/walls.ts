import { composeAffines, type Affine } from '../../../geometry/affine.ts';
import { clamp, length, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import type { Opening } from '../../../techniques/fields.ts';
import { checkObject } from '../../check-object.ts';
import type { Level } from '../../level.ts';
import { changeObjects, tidy } from '../fields.ts';
import { findObject } from '../hierarchy.ts';
import { placeUnder, worldAffine } from '../placement.ts';

/** An opening through z, in its wall's own space. */
export type Gap = Pick<Opening, 'x' | 'y' | 'width' | 'height' | 'arched'>;

/** A wall or a block that can take windows and doors. */
export interface Wall {
  readonly id: string;
  readonly world: Affine;
  /** Metres in a unit of each of its own axes. */
  readonly stretch: Vec3;
  readonly size: Vec3;
  readonly shape: string;
  readonly openings: readonly Opening[];
  /** Of a prism with mitred ends: the stretch of x in which it has its whole thickness. */
  readonly span?: [number, number];
}

/** The least wall beside and over a fitting, and its least width and height, in metres. */
const PIER = 0.1;
const SMALLEST = 0.2;
/** Files round to a millionth. */
const ROUNDING = 1e-5;
const FLAT_SHAPES = ['box', 'gable', 'wedge'];
const QUARTER_TURN: Affine = {
  linear: [
    [0, 0, -1],
    [0, 1, 0],
    [1, 0, 0],
  ],
  offset: ZERO,
};

/** Undefined unless two of the corners lie in each of the faces that its size gives it. */
function mitredSpan(outline: readonly number[][] = [], size: Vec3): [number, number] | undefined {
  const faces = [-1, 1].map((side) =>
    outline.flatMap(([x, z]) => (Math.abs(z - (side * size[2]) / 2) < ROUNDING ? x : [])),
  );
  if (outline.length !== 4 || faces.some((face) => face.length !== 2)) return undefined;
  return [Math.max(...faces.map((face) => Math.min(...face))), Math.min(...faces.map((face) => Math.max(...face)))];
}

/** A prop is none, as a frame would not bond to it. */
export function wallOf(level: Level, id: string | undefined): Wall | undefined {
  const object = findObject(level, id);
  const { fields, isProp } = object ? checkObject(object) : { fields: undefined, isProp: false };
  const shape = String(fields?.shape ?? 'box');
  if (!object || isProp || !Array.isArray(fields?.openings)) return undefined;
  const size = fields.size as Vec3;
  const span = shape === 'prism' ? mitredSpan(fields.outline as number[][] | undefined, size) : undefined;
  if (!span && !FLAT_SHAPES.includes(shape)) return undefined;
  const world = worldAffine(level, id);
  const [x, y, z] = world.linear.map(length);
  return { id: object.id, world, stretch: [x, y, z], size, shape, span, openings: fields.openings };
}

/** The wall as it will be when it has a fitting. Openings go through z, so a plain block that is thin in x is turned. */
export function facingWall(level: Level, id: string): Wall | undefined {
  const wall = wallOf(level, id);
  if (!wall) return undefined;
  const { size, stretch, world } = wall;
  if (size[0] * stretch[0] >= size[2] * stretch[2]) return wall;
  const { kind, focus } = findObject(level, id)!;
  if (kind !== 'block' || wall.shape !== 'box' || wall.openings.length > 0 || focus) return wall;
  return {
    ...wall,
    world: composeAffines(world, QUARTER_TURN),
    size: [size[2], size[1], size[0]],
    stretch: [stretch[2], stretch[1], stretch[0]],
  };
}

/** Makes the object what `facingWall` gave. It fills the same space, and its children stay where they are. */
export function turnToFace(level: Level, wall: Wall): Level {
  if (wall.size === wallOf(level, wall.id)!.size) return level;
  const turned = changeObjects(level, (object) =>
    object.id === wall.id ? { ...placeUnder(level, object, object.parent, wall.world), size: wall.size } : undefined,
  );
  return changeObjects(turned, (object) =>
    object.parent === wall.id ? placeUnder(turned, object, wall.id, worldAffine(level, object.id)) : undefined,
  );
}

export function isSameGap(a: Gap, b: Gap & Pick<Opening, 'through'>): boolean {
  const fields = ['x', 'y', 'width', 'height'] as const;
  return b.through !== 'y' && !a.arched === !b.arched && fields.every((name) => Math.abs(a[name] - b[name]) < ROUNDING);
}

/** No larger than the wall could take, and large enough for its frame. */
export function withinSizes({ size, stretch }: Wall, gap: Gap): Gap {
  const [widest, tallest] = [size[0] - (2 * PIER) / stretch[0], size[1] - PIER / stretch[1]];
  const width = Math.max(Math.min(gap.width, widest), SMALLEST / stretch[0]);
  const lowest = (gap.arched ? width / 2 : 0) + SMALLEST / stretch[1];
  return { ...gap, width, height: Math.max(Math.min(gap.height, tallest - Math.max(gap.y, 0)), lowest) };
}

/** Where there is wall at a height, along x. */
function spanAt({ size: [width, height], shape, span }: Wall, y: number): [number, number] {
  if (span) return span;
  const lost = shape === 'box' ? 0 : (width * y) / height;
  return shape === 'gable' ? [(lost - width) / 2, (width - lost) / 2] : [lost - width / 2, width / 2];
}

/** The gap moved to the nearest place that is inside the wall and clear of `others`. Undefined where there is none. */
export function roomFor(wall: Wall, gap: Gap, others: readonly Opening[]): Gap | undefined {
  const [beside, above] = [PIER / wall.stretch[0], PIER / wall.stretch[1]];
  const { width, height } = gap;
  const highest = wall.size[1] - above - height;
  if (highest < -ROUNDING) return undefined;
  const y = clamp(gap.y, 0, Math.max(highest, 0));
  const [left, right] = spanAt(wall, y + height);
  const reach = width / 2 + beside;
  const barred = others
    .filter(
      (other) =>
        other.through === 'y' ||
        (other.y < y + height + above - ROUNDING && y < other.y + other.height + above - ROUNDING),
    )
    .map((other) => [other.x - other.width / 2 - reach, other.x + other.width / 2 + reach]);
  const isFree = (x: number): boolean =>
    x > left + reach - ROUNDING &&
    x < right - reach + ROUNDING &&
    barred.every(([from, to]) => x < from + ROUNDING || x > to - ROUNDING);
  // Of two places that are as near, the one towards +x is taken.
  const away = (x: number): number => Math.abs(x - gap.x - ROUNDING / 4);
  const [x] = isFree(gap.x)
    ? [gap.x]
    : [left + reach, right - reach, ...barred.flat()].filter(isFree).sort((a, b) => away(a) - away(b));
  if (x === undefined) return undefined;
  return { x: tidy(x), y: tidy(y), width: tidy(width), height: tidy(height), arched: gap.arched || undefined };
}
