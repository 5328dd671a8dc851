import { boundsOfPoints, boundsSize } from '../geometry/bounds.ts';
import { FaceTag, type Convex } from '../geometry/convex.ts';
import { mixSeed, Random } from '../geometry/random.ts';
import { addScaled, cross, normalize, perpendicular, type Vec3 } from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import { boundsOfParts, type Parts } from '../structure/parts.ts';

/** Metres: the concrete over a bar, the room between two, and the shortest side that has bars along it. */
const COVER = 0.055;
const SPACING = 0.3;
const SHORTEST = 0.8;
/** Along one side, however large the object. */
const MOST_BARS = 400;
/** Metres. Stouter than a real bar, which would be less than a pixel from across a street. */
export const BAR_RADIUS = 0.012;
/** The share of bars that have snapped off at the face. */
const SNAPPED = 0.38;
/** Points along a bar that sticks out. */
const KNOTS = 5;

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

export interface BentBar {
  readonly knots: readonly { readonly center: Vec3; readonly heading: Vec3 }[];
  /** Never along the bar. */
  readonly side: Vec3;
  readonly shade: number;
}

/** What sticks out at an exit, rooted `sunk` metres into the face. Undefined where it has snapped off. */
export function bentBar({ point, direction, seed }: BarExit, sunk: number, isFacing: boolean): BentBar | undefined {
  const random = new Random(mixSeed(seed, ...point.map((metres) => Math.round(20 * metres))));
  if (random.next() < SNAPPED) return undefined;
  const lean = random.direction();
  const side = normalize(addScaled(cross(lean, direction), perpendicular(direction), 1e-3));
  const bend = cross(side, direction);
  // One that may still run into the other side is kept straight enough to stay inside it.
  const curl = isFacing ? random.between(0.1, 0.3) : random.between(0.25, 0.75);
  const stretch = random.between(0.07, isFacing ? 0.13 : 0.2);
  let [center, heading] = [addScaled(point, direction, -sunk), direction];
  const knots = Array.from({ length: KNOTS }, (_, i) => {
    if (i > 0) center = addScaled(center, heading, i === 1 ? sunk + 0.02 : stretch);
    if (i > 0) heading = normalize(addScaled(addScaled(heading, bend, curl), side, random.between(-0.4, 0.4) * curl));
    return { center, heading };
  });
  return { knots, side, shade: random.between(0.7, 1.3) };
}
