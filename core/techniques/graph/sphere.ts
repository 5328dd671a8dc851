import type { Convex } from '../../geometry/convex.ts';
import { convexHull } from '../../geometry/hull.ts';
import { normalize, type Vec3 } from '../../geometry/vector.ts';

/** Along each quarter of its three great circles. */
const STEPS = 7;

/** The faceted ellipsoid that fills a box of this size, standing on the origin. */
export function sphereWithin([width, height, depth]: Vec3): Convex {
  const points: number[] = [];
  // Points spread evenly over an octahedron would crowd at its corners once rounded.
  const eased = (steps: number): number => steps * (1 - (0.35 * steps * steps) / (STEPS * STEPS));
  for (let i = -STEPS; i <= STEPS; i++) {
    for (let j = Math.abs(i) - STEPS; j <= STEPS - Math.abs(i); j++) {
      const rest = STEPS - Math.abs(i) - Math.abs(j);
      for (const k of rest > 0 ? [-rest, rest] : [0]) {
        const [x, y, z] = normalize([eased(i), eased(j), eased(k)]);
        points.push((x * width) / 2, ((y + 1) * height) / 2, (z * depth) / 2);
      }
    }
  }
  return convexHull(points);
}
