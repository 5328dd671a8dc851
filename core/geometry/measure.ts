import type { Convex } from './convex.ts';
import type { Vec3 } from './vector.ts';

/** A symmetric 3 × 3 matrix: xx, yy, zz, xy, xz, yz. */
export type Symmetric = readonly [number, number, number, number, number, number];

export interface Solid {
  readonly volume: number;
  readonly centroid: Vec3;
  /** The mean of r rᵀ about the centroid. */
  readonly spread: Symmetric;
}

/** Of hulls that do not overlap, taken together. Sums tetrahedra from one vertex, so distance from the origin costs no precision. */
export function measureConvexes(convexes: readonly Convex[]): Solid {
  const [ox, oy, oz] = convexes[0].vertices;
  // prettier-ignore
  let six = 0, x = 0, y = 0, z = 0, xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0;
  for (const { vertices: v, corners, faceStarts } of convexes) {
    for (let face = 0; face + 1 < faceStarts.length; face++) {
      const a = 3 * corners[faceStarts[face]];
      // prettier-ignore
      for (let i = faceStarts[face] + 2; i < faceStarts[face + 1]; i++) {
        const b = 3 * corners[i - 1], c = 3 * corners[i];
        const ax = v[a] - ox, ay = v[a + 1] - oy, az = v[a + 2] - oz;
        const bx = v[b] - ox, by = v[b + 1] - oy, bz = v[b + 2] - oz;
        const cx = v[c] - ox, cy = v[c + 1] - oy, cz = v[c + 2] - oz;
        const sx = ax + bx + cx, sy = ay + by + cy, sz = az + bz + cz;
        const weight = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
        six += weight;
        x += weight * sx;
        y += weight * sy;
        z += weight * sz;
        xx += weight * (sx * sx + ax * ax + bx * bx + cx * cx);
        yy += weight * (sy * sy + ay * ay + by * by + cy * cy);
        zz += weight * (sz * sz + az * az + bz * bz + cz * cz);
        xy += weight * (sx * sy + ax * ay + bx * by + cx * cy);
        xz += weight * (sx * sz + ax * az + bx * bz + cx * cz);
        yz += weight * (sy * sz + ay * az + by * bz + cy * cz);
      }
    }
  }
  if (!(six > 0)) return { volume: 0, centroid: [ox, oy, oz], spread: [0, 0, 0, 0, 0, 0] };
  x /= 4 * six;
  y /= 4 * six;
  z /= 4 * six;
  const k = 1 / (20 * six);
  return {
    volume: six / 6,
    centroid: [ox + x, oy + y, oz + z],
    spread: [k * xx - x * x, k * yy - y * y, k * zz - z * z, k * xy - x * y, k * xz - x * z, k * yz - y * z],
  };
}

export function convexVolume(convex: Convex): number {
  return measureConvexes([convex]).volume;
}
