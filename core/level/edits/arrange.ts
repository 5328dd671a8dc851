import { boundsCenter, boundsSize, grow, unite, type Bounds } from '../../geometry/bounds.ts';
import { add, ZERO, type Vec3 } from '../../geometry/vector.ts';
import type { Level } from '../level.ts';
import { topmost } from './hierarchy.ts';
import { transformObjects, translation } from './transform.ts';

/** The box, in world space, around an object and all it holds. A level has no geometry, so the caller measures. */
export type BoundsOf = (id: string) => Bounds | undefined;

export type Side = 'min' | 'center' | 'max';

interface Boxed {
  readonly id: string;
  readonly bounds: Bounds;
}

function boxed(level: Level, ids: readonly string[], boundsOf: BoundsOf): Boxed[] {
  return topmost(level, ids).flatMap(({ id, kind }) => {
    const bounds = kind === 'weld' ? undefined : boundsOf(id);
    return bounds ? [{ id, bounds }] : [];
  });
}

function along(axis: number, distance: number): Vec3 {
  return [axis === 0 ? distance : 0, axis === 1 ? distance : 0, axis === 2 ? distance : 0];
}

function shift(level: Level, offsets: ReadonlyMap<string, Vec3>): Level {
  return transformObjects(level, [...offsets.keys()], ({ id }) => translation(offsets.get(id) ?? ZERO));
}

/** Lines up one side of each object with that side of the box around them all. `axis` is 0, 1 or 2 for x, y or z. */
export function alignObjects(
  level: Level,
  ids: readonly string[],
  boundsOf: BoundsOf,
  axis: number,
  side: Side,
): Level {
  const objects = boxed(level, ids, boundsOf);
  if (objects.length < 2) return level;
  const edge = (bounds: Bounds): number => (side === 'center' ? boundsCenter(bounds) : bounds[side])[axis];
  const line = edge(objects.map(({ bounds }) => bounds).reduce(unite));
  return shift(level, new Map(objects.map(({ id, bounds }) => [id, along(axis, line - edge(bounds))])));
}

/** Makes the gaps between the objects equal. The two at the ends stay. */
export function distributeObjects(level: Level, ids: readonly string[], boundsOf: BoundsOf, axis: number): Level {
  const middle = ({ bounds }: Boxed): number => boundsCenter(bounds)[axis];
  const row = boxed(level, ids, boundsOf).sort((a, b) => middle(a) - middle(b));
  if (row.length < 3) return level;
  let next = row[0].bounds.min[axis];
  const filled = row.reduce((sum, { bounds }) => sum + boundsSize(bounds)[axis], 0);
  const gap = (row[row.length - 1].bounds.max[axis] - next - filled) / (row.length - 1);
  const offsets = new Map<string, Vec3>();
  for (const { id, bounds } of row) {
    offsets.set(id, along(axis, next - bounds.min[axis]));
    next += boundsSize(bounds)[axis] + gap;
  }
  return shift(level, offsets);
}

/** Faces that merely touch, to within this many metres, slide past each other. */
const CLEARANCE = 0.002;

function isOver(a: Bounds, b: Bounds): boolean {
  const { min, max } = grow(a, -CLEARANCE);
  return [0, 2].every((axis) => min[axis] < b.max[axis] && b.min[axis] < max[axis]);
}

/**
 * Stands each object on what lies under it, lowest first, so that they stack. `floorUnder` gives the height of the
 * rest of the level under a box, if there is any.
 */
export function dropToFloor(
  level: Level,
  ids: readonly string[],
  boundsOf: BoundsOf,
  floorUnder: (bounds: Bounds) => number | undefined,
): Level {
  const landed: Bounds[] = [];
  const offsets = new Map<string, Vec3>();
  for (const { id, bounds } of boxed(level, ids, boundsOf).sort((a, b) => a.bounds.min[1] - b.bounds.min[1])) {
    const floor = landed.reduce(
      (highest, other) => (isOver(bounds, other) ? Math.max(highest, other.max[1]) : highest),
      floorUnder(bounds) ?? -Infinity,
    );
    const offset = along(1, floor === -Infinity ? 0 : floor - bounds.min[1]);
    offsets.set(id, offset);
    landed.push({ min: add(bounds.min, offset), max: add(bounds.max, offset) });
  }
  return shift(level, offsets);
}
