import type { Symmetric } from './measure.ts';
import type { Quat } from './pose.ts';
import { scale, subtract, type Vec3 } from './vector.ts';

/** A weight, such as a mass or an area; the sum of weight × r; and that of weight × r rᵀ as xx, yy, zz, xy, xz, yz. */
export const MOMENTS = 10;

/** Adds a weight at x, y, z to the moments at `at`. */
// prettier-ignore
export function addPoint(sums: Float64Array, at: number, weight: number, x: number, y: number, z: number): void {
  sums[at] += weight; sums[at + 1] += weight * x; sums[at + 2] += weight * y; sums[at + 3] += weight * z;
  addSpread(sums, at, weight, x, y, z);
}

/** Adds only the second moments: of a weight that lies as far to one side as to the other. */
// prettier-ignore
export function addSpread(sums: Float64Array, at: number, weight: number, x: number, y: number, z: number): void {
  sums[at + 4] += weight * x * x; sums[at + 5] += weight * y * y; sums[at + 6] += weight * z * z;
  sums[at + 7] += weight * x * y; sums[at + 8] += weight * x * z; sums[at + 9] += weight * y * z;
}

/** Adds `sign` times the moments `own`, turned and then shifted, to those at `at`. */
// prettier-ignore
export function addMoved(sums: Float64Array, at: number, own: Float64Array, from: number, rotation: Quat, shift: Vec3, sign = 1): void {
  const weight = own[from], qx = rotation[0], qy = rotation[1], qz = rotation[2], qw = rotation[3];
  const cx = own[from + 1] / weight, cy = own[from + 2] / weight, cz = own[from + 3] / weight;
  const xx = own[from + 4] - weight * cx * cx, yy = own[from + 5] - weight * cy * cy, zz = own[from + 6] - weight * cz * cz;
  const xy = own[from + 7] - weight * cx * cy, xz = own[from + 8] - weight * cx * cz, yz = own[from + 9] - weight * cy * cz;
  const a = 1 - 2 * (qy * qy + qz * qz), b = 2 * (qx * qy - qz * qw), c = 2 * (qx * qz + qy * qw);
  const d = 2 * (qx * qy + qz * qw), e = 1 - 2 * (qx * qx + qz * qz), f = 2 * (qy * qz - qx * qw);
  const g = 2 * (qx * qz - qy * qw), h = 2 * (qy * qz + qx * qw), i = 1 - 2 * (qx * qx + qy * qy);
  addPoint(sums, at, sign * weight, a * cx + b * cy + c * cz + shift[0], d * cx + e * cy + f * cz + shift[1], g * cx + h * cy + i * cz + shift[2]);
  const ux = xx * a + xy * b + xz * c, uy = xy * a + yy * b + yz * c, uz = xz * a + yz * b + zz * c;
  const vx = xx * d + xy * e + xz * f, vy = xy * d + yy * e + yz * f, vz = xz * d + yz * e + zz * f;
  sums[at + 4] += sign * (ux * a + uy * b + uz * c); sums[at + 5] += sign * (vx * d + vy * e + vz * f);
  sums[at + 6] += sign * (xx * g * g + yy * h * h + zz * i * i + 2 * (xy * g * h + xz * g * i + yz * h * i));
  sums[at + 7] += sign * (ux * d + uy * e + uz * f); sums[at + 8] += sign * (ux * g + uy * h + uz * i); sums[at + 9] += sign * (vx * g + vy * h + vz * i);
}

export function meanOf(sums: Float64Array, at = 0): Vec3 {
  return [sums[at + 1] / sums[at], sums[at + 2] / sums[at], sums[at + 3] / sums[at]];
}

/** The second moments about the mean. */
// prettier-ignore
export function spreadOf(sums: Float64Array, at = 0): Symmetric {
  const x = sums[at + 1], y = sums[at + 2], z = sums[at + 3], weight = sums[at];
  return [
    sums[at + 4] - (x * x) / weight, sums[at + 5] - (y * y) / weight, sums[at + 6] - (z * z) / weight,
    sums[at + 7] - (x * y) / weight, sums[at + 8] - (x * z) / weight, sums[at + 9] - (y * z) / weight,
  ];
}

export function applySymmetric(m: Symmetric, v: Vec3): Vec3 {
  return [
    m[0] * v[0] + m[3] * v[1] + m[4] * v[2],
    m[3] * v[0] + m[1] * v[1] + m[5] * v[2],
    m[4] * v[0] + m[5] * v[1] + m[2] * v[2],
  ];
}

/** The angular momentum of a body with this spread and spin. */
export function turningOf(spread: Symmetric, spin: Vec3): Vec3 {
  return subtract(scale(spin, spread[0] + spread[1] + spread[2]), applySymmetric(spread, spin));
}

/** The spin that gives it this angular momentum. `least` is added to each moment of inertia. */
// prettier-ignore
export function spinOf(spread: Symmetric, turning: Vec3, least = 0): Vec3 {
  const trace = spread[0] + spread[1] + spread[2] + least;
  const a = trace - spread[0], b = trace - spread[1], c = trace - spread[2], d = -spread[3], e = -spread[4], f = -spread[5];
  const adjugate: Symmetric = [b * c - f * f, a * c - e * e, a * b - d * d, e * f - d * c, d * f - e * b, d * e - a * f];
  return scale(applySymmetric(adjugate, turning), 1 / (a * adjugate[0] + d * adjugate[3] + e * adjugate[4]));
}
