import { addScaled, clamp, cross, distance, dot, lerp, subtract, type Vec3 } from './vector.ts';

/** The side of a convex polygon where n·p ≤ d. */
export function clipPolygon(polygon: readonly Vec3[], normal: Vec3, d: number): Vec3[] {
  const kept: Vec3[] = [];
  let previous = polygon[polygon.length - 1];
  for (const point of polygon) {
    const before = dot(normal, previous) - d;
    const height = dot(normal, point) - d;
    if (before * height < 0) kept.push(lerp(previous, point, before / (before - height)));
    if (height <= 0) kept.push(point);
    previous = point;
  }
  return kept;
}

/** The area times the normal from which the polygon runs anticlockwise. */
// prettier-ignore
export function areaVector(polygon: readonly Vec3[]): Vec3 {
  let x = 0, y = 0, z = 0;
  for (let i = 2; i < polygon.length; i++) {
    const first = polygon[0], a = polygon[i - 1], b = polygon[i];
    const ax = a[0] - first[0], ay = a[1] - first[1], az = a[2] - first[2];
    const bx = b[0] - first[0], by = b[1] - first[1], bz = b[2] - first[2];
    x += (ay * bz - az * by) / 2;
    y += (az * bx - ax * bz) / 2;
    z += (ax * by - ay * bx) / 2;
  }
  return [x, y, z];
}

/** For a convex polygon that runs anticlockwise about its unit normal. */
export function nearestOnPolygon(polygon: readonly Vec3[], normal: Vec3, point: Vec3): Vec3 {
  let nearest = addScaled(point, normal, dot(normal, subtract(polygon[0], point)));
  let least = Infinity;
  let start = polygon[polygon.length - 1];
  for (const end of polygon) {
    const edge = subtract(end, start);
    const offset = subtract(point, start);
    if (dot(cross(edge, normal), offset) > 0) {
      const onEdge = addScaled(start, edge, clamp(dot(offset, edge) / dot(edge, edge), 0, 1));
      if (distance(onEdge, point) < least) {
        least = distance(onEdge, point);
        nearest = onEdge;
      }
    }
    start = end;
  }
  return nearest;
}
