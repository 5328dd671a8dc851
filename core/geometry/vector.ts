export type Vec3 = readonly [number, number, number];

export const ZERO: Vec3 = [0, 0, 0];
export const UP: Vec3 = [0, 1, 0];
export const DOWN: Vec3 = [0, -1, 0];

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(a: Vec3, factor: number): Vec3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function lerp(a: Vec3, b: Vec3, t: number): Vec3 {
  return addScaled(a, subtract(b, a), t);
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

// Not Math.hypot: engines round it differently.
export function length(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

export function distance(a: Vec3, b: Vec3): number {
  return length(subtract(a, b));
}

/** A vector with no length points up, so that callers never meet NaN. */
export function normalize(a: Vec3): Vec3 {
  const size = length(a);
  return size > 0 ? [a[0] / size, a[1] / size, a[2] / size] : UP;
}

/** Some unit vector at right angles to `a`. */
export function perpendicular(a: Vec3): Vec3 {
  return normalize(Math.abs(a[0]) > Math.abs(a[2]) ? [-a[1], a[0], 0] : [0, -a[2], a[1]]);
}

/** Row `index` of a flat x, y, z array. */
export function vectorAt(rows: ArrayLike<number>, index: number): Vec3 {
  return [rows[3 * index], rows[3 * index + 1], rows[3 * index + 2]];
}

/** The other way round. `Array.flat` takes ten times as long. */
export function flatten(points: readonly Vec3[]): number[] {
  const rows: number[] = [];
  for (const point of points) rows.push(point[0], point[1], point[2]);
  return rows;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** 0 up to 0, 1 from 1 on, and an S-curve between. */
export function eased(share: number): number {
  const t = clamp(share, 0, 1);
  return t * t * (3 - 2 * t);
}
