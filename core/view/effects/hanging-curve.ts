import { distance, type Vec3 } from '../../geometry/vector.ts';

const SEGMENTS = 32;
/** A rope with less than this share of its length to spare is drawn straight. */
const LEAST_SLACK = 1e-3;

/** The root of sinh(z) / z = ratio, for a ratio above 1. */
function halfSpan(ratio: number): number {
  let [low, high] = [0, 40];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (Math.sinh(middle) / middle < ratio) low = middle;
    else high = middle;
  }
  return high;
}

/** Points along a rope at rest under its own weight: a catenary, or the two ends of one that is taut. */
export function hangingCurve(from: Vec3, to: Vec3, length: number): Vec3[] {
  if (distance(from, to) >= length * (1 - LEAST_SLACK)) return [from, to];
  const [dx, rise, dz] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  // With one end right above the other, the curve closes to a narrow loop.
  const run = Math.max(Math.hypot(dx, dz), 1e-4 * length);
  const half = halfSpan(Math.sqrt(length * length - rise * rise) / run);
  const start = Math.atanh(rise / length) - half;
  return Array.from({ length: SEGMENTS + 1 }, (_, step): Vec3 => {
    const share = step / SEGMENTS;
    const drop = (run / (2 * half)) * (Math.cosh(start + 2 * half * share) - Math.cosh(start));
    return [from[0] + dx * share, from[1] + drop, from[2] + dz * share];
  });
}
