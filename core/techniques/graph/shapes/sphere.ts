import { diagonal } from '../../../geometry/affine.ts';
import { transformConvex, type Convex } from '../../../geometry/convex.ts';
import { convexHull } from '../../../geometry/hull.ts';
import { convexVolume } from '../../../geometry/measure.ts';
import { cubeRoot } from '../../../geometry/portable-math.ts';
import { normalize, scale, type Vec3 } from '../../../geometry/vector.ts';

/** Along each quarter of its three great circles. */
const STEPS = 7;

/** Its six poles are 1 from its centre, and its other corners `radius`. */
function ball(radius: number): Convex {
  const points: number[] = [];
  // Points spread evenly over an octahedron would crowd at its corners once rounded.
  const eased = (steps: number): number => steps * (1 - (0.35 * steps * steps) / (STEPS * STEPS));
  for (let i = -STEPS; i <= STEPS; i++) {
    for (let j = Math.abs(i) - STEPS; j <= STEPS - Math.abs(i); j++) {
      const rest = STEPS - Math.abs(i) - Math.abs(j);
      for (const k of rest > 0 ? [-rest, rest] : [0]) {
        const isPole = Math.max(Math.abs(i), Math.abs(j), rest) === STEPS;
        points.push(...scale(normalize([eased(i), eased(j), eased(k)]), isPole ? 1 : radius));
      }
    }
  }
  return convexHull(points);
}

let unitBall: Convex | undefined;

/** A faceted ellipsoid that has the box and the volume of the true one, standing on the origin. */
export function sphereWithin(size: Vec3): Convex {
  // Each round leaves a twentieth of the error.
  for (let round = unitBall ? Infinity : 0, radius = 1; round < 6; round++) {
    unitBall = ball(radius);
    radius *= cubeRoot((4 * Math.PI) / 3 / convexVolume(unitBall));
  }
  return transformConvex(unitBall!, { linear: diagonal(scale(size, 0.5)), offset: [0, size[1] / 2, 0] });
}
