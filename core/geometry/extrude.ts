import type { Mat3 } from './affine.ts';
import { FaceTag, transformConvex, type Convex } from './convex.ts';
import { normalize, ZERO } from './vector.ts';

export type Vec2 = readonly [number, number];

const SWAP_Y_AND_Z: Mat3 = [
  [1, 0, 0],
  [0, 0, 1],
  [0, 1, 0],
];
/** Corners nearer each other than this are one, in metres; so are edges that differ by this many radians. */
const SAME = 1e-10;

/** Twice the area of the triangle: positive where it turns from the first axis towards the second. */
export function turn(a: Vec2, b: Vec2, c: Vec2): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

export function signedArea(polygon: readonly Vec2[]): number {
  let sum = 0;
  for (let i = 2; i < polygon.length; i++) sum += turn(polygon[0], polygon[i - 1], polygon[i]);
  return sum / 2;
}

export function apart(a: Vec2, b: Vec2): number {
  return Math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

/** The sine of the angle by which a way through the three points bends. */
export function bend(a: Vec2, b: Vec2, c: Vec2): number {
  return turn(a, b, c) / (apart(a, b) * apart(b, c));
}

/**
 * A convex polygon, which may run either way round, drawn out along an axis. Its corners are x and z for the axis 1,
 * and x and y for the axis 2. Undefined where it has no area.
 */
export function extrude(polygon: readonly Vec2[], axis: 1 | 2, low: number, high: number): Convex | undefined {
  const points = (signedArea(polygon) < 0 ? polygon.toReversed() : polygon)
    .filter((point, i, all) => apart(point, all.at(i - 1)!) > SAME)
    .filter((point, i, all) => bend(all.at(i - 1)!, point, all[(i + 1) % all.length]) > SAME);
  const count = points.length;
  if (count < 3) return undefined;
  const corners = [...points.map((_, i) => count - 1 - i), ...points.map((_, i) => count + i)];
  const faceStarts = [0, count, 2 * count];
  const planes = [0, 0, -1, -low, 0, 0, 1, high];
  points.forEach(([u, v], i) => {
    const next = (i + 1) % count;
    const [x, y] = normalize([points[next][1] - v, u - points[next][0], 0]);
    faceStarts.push(corners.push(i, next, count + next, count + i));
    planes.push(x, y, 0, x * u + y * v);
  });
  const vertices = [low, high].flatMap((w) => points.flatMap(([u, v]) => [u, v, w]));
  const convex = { vertices, corners, faceStarts, planes, tags: Array<number>(count + 2).fill(FaceTag.outer) };
  return axis === 2 ? convex : transformConvex(convex, { linear: SWAP_Y_AND_Z, offset: ZERO });
}
