import { distance, lerp, type Vec3 } from '../../../core/authoring.ts';
import { formatMetres } from '../../ui/number-text.ts';
import { COLORS } from '../../viewport/colors.ts';
import type { Sketch } from '../../viewport/sketch.ts';

/** With the length of each side beside it. */
export function drawMeasured(sketch: Sketch, points: readonly Vec3[]): void {
  sketch.path(points, { color: COLORS.hot, width: 2 });
  points.slice(1).forEach((end, index) => {
    const metres = distance(points[index], end);
    if (metres) sketch.label(lerp(points[index], end, 0.5), formatMetres(metres), 6);
  });
  for (const point of points) sketch.dot(point, COLORS.hot);
}
