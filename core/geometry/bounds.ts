import { movePoint, type Pose } from './pose.ts';
import { add, length, lerp, subtract, type Vec3 } from './vector.ts';

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

export const EMPTY_BOUNDS: Bounds = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };

export function isEmptyBounds(bounds: Bounds): boolean {
  return bounds.min[0] > bounds.max[0];
}

/** Of a flat x, y, z array. */
// prettier-ignore
export function boundsOfPoints(points: ArrayLike<number>): Bounds {
  let x0 = Infinity, y0 = Infinity, z0 = Infinity, x1 = -Infinity, y1 = -Infinity, z1 = -Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i], y = points[i + 1], z = points[i + 2];
    if (x < x0) x0 = x;
    if (y < y0) y0 = y;
    if (z < z0) z0 = z;
    if (x > x1) x1 = x;
    if (y > y1) y1 = y;
    if (z > z1) z1 = z;
  }
  return { min: [x0, y0, z0], max: [x1, y1, z1] };
}

/** Row `index` of a flat array of boxes, each its min and then its max. */
export function boundsAt(rows: ArrayLike<number>, index: number): Bounds {
  const at = 6 * index;
  return { min: [rows[at], rows[at + 1], rows[at + 2]], max: [rows[at + 3], rows[at + 4], rows[at + 5]] };
}

export function packBounds(boxes: readonly Bounds[]): Float64Array {
  const rows = new Float64Array(6 * boxes.length);
  boxes.forEach(({ min, max }, index) => {
    for (let axis = 0; axis < 3; axis++) {
      rows[6 * index + axis] = min[axis];
      rows[6 * index + 3 + axis] = max[axis];
    }
  });
  return rows;
}

/** The box of `size` whose base is centred on the origin, as objects are placed. */
export function baseCentredBounds([x, y, z]: Vec3): Bounds {
  return { min: [-x / 2, 0, -z / 2], max: [x / 2, y, z / 2] };
}

const least = (a: Vec3, b: Vec3): Vec3 => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.min(a[2], b[2])];
const most = (a: Vec3, b: Vec3): Vec3 => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2])];

export function unite(a: Bounds, b: Bounds): Bounds {
  return { min: least(a.min, b.min), max: most(a.max, b.max) };
}

export function intersect(a: Bounds, b: Bounds): Bounds {
  return { min: most(a.min, b.min), max: least(a.max, b.max) };
}

/** A negative margin shrinks. */
export function grow({ min, max }: Bounds, margin: number): Bounds {
  return { min: subtract(min, [margin, margin, margin]), max: add(max, [margin, margin, margin]) };
}

export function boundsAround(center: Vec3, radius: number): Bounds {
  return grow({ min: center, max: center }, radius);
}

/** Touching counts. */
export function overlaps(a: Bounds, b: Bounds): boolean {
  for (let axis = 0; axis < 3; axis++) if (a.min[axis] > b.max[axis] || b.min[axis] > a.max[axis]) return false;
  return true;
}

export function contains(outer: Bounds, inner: Bounds): boolean {
  for (let axis = 0; axis < 3; axis++)
    if (inner.min[axis] < outer.min[axis] || inner.max[axis] > outer.max[axis]) return false;
  return true;
}

/** The point itself, where it is inside. */
export function nearestInBounds({ min, max }: Bounds, point: Vec3): Vec3 {
  const along = (axis: number): number => Math.min(Math.max(point[axis], min[axis]), max[axis]);
  return [along(0), along(1), along(2)];
}

/** How far the farthest corner is from a point. */
export function radiusAbout(point: Vec3, { min, max }: Bounds): number {
  return length(most(subtract(max, point), subtract(point, min)));
}

export function boundsCenter({ min, max }: Bounds): Vec3 {
  return lerp(min, max, 0.5);
}

export function boundsSize({ min, max }: Bounds): Vec3 {
  return subtract(max, min);
}

export function boundsVolume(bounds: Bounds): number {
  return boundsSize(bounds).reduce((volume, side) => volume * Math.max(side, 0), 1);
}

/** Bit 0, 1 and 2 of a corner's index pick the high side in x, y and z. */
export function boundsCorners({ min, max }: Bounds): Vec3[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]]);
}

/** The box around a moved box. */
// prettier-ignore
export function poseBounds(pose: Pose, bounds: Bounds): Bounds {
  if (isEmptyBounds(bounds)) return bounds;
  const { min, max } = bounds, x = pose.rotation[0], y = pose.rotation[1], z = pose.rotation[2], w = pose.rotation[3];
  const a = max[0] - min[0], b = max[1] - min[1], c = max[2] - min[2];
  const dx = Math.abs(0.5 - y * y - z * z) * a + Math.abs(x * y - z * w) * b + Math.abs(x * z + y * w) * c;
  const dy = Math.abs(x * y + z * w) * a + Math.abs(0.5 - x * x - z * z) * b + Math.abs(y * z - x * w) * c;
  const dz = Math.abs(x * z - y * w) * a + Math.abs(y * z + x * w) * b + Math.abs(0.5 - x * x - y * y) * c;
  const center = movePoint(pose, min[0] + a * 0.5, min[1] + b * 0.5, min[2] + c * 0.5);
  return { min: [center[0] - dx, center[1] - dy, center[2] - dz], max: [center[0] + dx, center[1] + dy, center[2] + dz] };
}
