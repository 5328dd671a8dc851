import type { Vec2 } from './plane-figures.ts';
import { cosDegrees, sinDegrees } from './portable-math.ts';

/**
 * A polygon that has both the area and the box of the unit circle. Corner i lies at i + `phase` steps round it, and
 * `count` is even and at least 12. The corners at the box's sides lie on them, and the others make up the area.
 */
export function circleCorners(count: number, phase: 0 | 0.5): Vec2[] {
  const step = 360 / count;
  const angles = Array.from({ length: count }, (_, i) => ((i + phase) * 360) / count);
  const pinned = angles.map((angle) => {
    const off = Math.abs(angle - 90 * Math.round(angle / 90));
    return off < 0.75 * step ? 1 / cosDegrees(off) : 0;
  });
  // The area is a quadratic in the radius of the free corners.
  let [squares, singles, rest] = [0, 0, (-2 * Math.PI) / sinDegrees(step)];
  pinned.forEach((own, i) => {
    const next = pinned[(i + 1) % count];
    if (own && next) rest += own * next;
    else if (own || next) singles += own + next;
    else squares++;
  });
  const free = (-2 * rest) / (singles + Math.sqrt(singles * singles - 4 * squares * rest));
  return angles.map((angle, i) => [(pinned[i] || free) * cosDegrees(angle), (pinned[i] || free) * sinDegrees(angle)]);
}
