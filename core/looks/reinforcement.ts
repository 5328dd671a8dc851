import { boundsOfPoints, boundsSize } from '../geometry/bounds.ts';
import { FaceTag, type Convex } from '../geometry/convex.ts';
import { mixSeed } from '../geometry/random.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import { boundsOfParts, type Parts } from '../structure/parts.ts';

/** Metres: the concrete over a bar, the room between two, and the shortest side that has bars along it. */
const COVER = 0.055;
const SPACING = 0.3;
const SHORTEST = 0.8;
/** Along one side, however large the object. */
const MOST_BARS = 400;

/** Where a bar leaves a hull through a face that is not outer. */
export interface BarExit {
  readonly point: Vec3;
  /** Along the bar, out of the hull. */
  readonly direction: Vec3;
  /** The same for the whole bar. */
  readonly seed: number;
}

/** For each axis, the places at which bars may lie. Those under the object's faces make a cage. */
const cageOf = memoize((parts: Parts) => {
  const bounds = boundsOfParts(parts);
  const sides = boundsSize(bounds);
  const places = sides.map((side, axis) => {
    const inside = side - 2 * COVER;
    if (inside < COVER) return [bounds.min[axis] + side / 2];
    const gaps = Math.min(Math.ceil(inside / SPACING), MOST_BARS);
    return Array.from({ length: gaps + 1 }, (_, i) => bounds.min[axis] + COVER + (inside * i) / gaps);
  });
  return { places, axes: [0, 1, 2].filter((axis) => sides[axis] >= Math.min(SHORTEST, Math.max(...sides))) };
});

/** Of the bars that are drawn in an object of reinforced concrete. */
export function barExits(parts: Parts, hull: Convex): BarExit[] {
  const { places, axes } = cageOf(parts);
  const { min, max } = boundsOfPoints(hull.vertices);
  const within = places.map((list, axis) => [...list.keys()].filter((i) => list[i] > min[axis] && list[i] < max[axis]));
  const isOutermost = (axis: number, i: number): boolean => i === 0 || i === places[axis].length - 1;
  const exits: BarExit[] = [];
  for (const axis of axes) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (const i of within[u]) {
      for (const j of within[v]) {
        if (!isOutermost(u, i) && !isOutermost(v, j)) continue;
        const origin: [number, number, number] = [0, 0, 0];
        [origin[u], origin[v]] = [places[u][i], places[v][j]];
        exits.push(...crossings(hull, origin, axis, mixSeed(axis, i, j)));
      }
    }
  }
  return exits;
}

function crossings({ planes, tags }: Convex, [x, y, z]: Vec3, axis: number, seed: number): BarExit[] {
  const ends = [-1, 1].map((way) => ({ way, at: way * Infinity, face: 0 }));
  for (let face = 0; face < tags.length; face++) {
    const slope = planes[4 * face + axis];
    const depth = planes[4 * face + 3] - planes[4 * face] * x - planes[4 * face + 1] * y - planes[4 * face + 2] * z;
    const end = ends[Number(slope > 0)];
    if (Math.abs(slope) < 1e-9) {
      if (depth < 0) return [];
    } else if (end.way * (depth / slope - end.at) < 0) [end.at, end.face] = [depth / slope, face];
  }
  if (ends[0].at >= ends[1].at) return [];
  const put = (at: number, others: Vec3): Vec3 => others.with(axis, at) as unknown as Vec3;
  return ends
    .filter(({ face }) => tags[face] !== FaceTag.outer)
    .map(({ way, at }) => ({ point: put(at, [x, y, z]), direction: put(way, [0, 0, 0]), seed }));
}
