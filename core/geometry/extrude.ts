import type { Mat3 } from './affine.ts';
import { FaceTag, transformConvex, type Convex } from './convex.ts';
import { apart, bend, signedArea, type Vec2 } from './plane-figures.ts';
import { normalize, ZERO } from './vector.ts';

const SWAP_Y_AND_Z: Mat3 = [
  [1, 0, 0],
  [0, 0, 1],
  [0, 1, 0],
];
/** Corners nearer each other than this are one, in metres; so are edges that differ by this many radians. */
const SAME = 1e-10;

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
