import { normalizeRotation, rotate, rotationFromEuler, type Pose, type Quat } from './pose.ts';
import { add, addScaled, cross, dot, normalize, scale, ZERO, type Vec3 } from './vector.ts';

/** A 3 × 3 matrix, by columns: where it takes the x, y and z axes. */
export type Mat3 = readonly [Vec3, Vec3, Vec3];

export interface Affine {
  readonly linear: Mat3;
  readonly offset: Vec3;
}

export const IDENTITY_MATRIX: Mat3 = diagonal([1, 1, 1]);
export const IDENTITY_AFFINE: Affine = { linear: IDENTITY_MATRIX, offset: ZERO };

export function diagonal([x, y, z]: Vec3): Mat3 {
  return [
    [x, 0, 0],
    [0, y, 0],
    [0, 0, z],
  ];
}

export function isDiagonal([x, y, z]: Mat3): boolean {
  return !(x[1] || x[2] || y[0] || y[2] || z[0] || z[1]);
}

export function applyMatrix(m: Mat3, v: Vec3): Vec3 {
  return [
    m[0][0] * v[0] + m[1][0] * v[1] + m[2][0] * v[2],
    m[0][1] * v[0] + m[1][1] * v[1] + m[2][1] * v[2],
    m[0][2] * v[0] + m[1][2] * v[1] + m[2][2] * v[2],
  ];
}

export function multiplyMatrices(a: Mat3, b: Mat3): Mat3 {
  return [applyMatrix(a, b[0]), applyMatrix(a, b[1]), applyMatrix(a, b[2])];
}

export function transpose([x, y, z]: Mat3): Mat3 {
  return [
    [x[0], y[0], z[0]],
    [x[1], y[1], z[1]],
    [x[2], y[2], z[2]],
  ];
}

export function determinant([x, y, z]: Mat3): number {
  return dot(x, cross(y, z));
}

/** The inverse transpose: what `m` does to normals. */
export function normalMatrix(m: Mat3): Mat3 {
  const [x, y, z] = m;
  const factor = 1 / determinant(m);
  return [scale(cross(y, z), factor), scale(cross(z, x), factor), scale(cross(x, y), factor)];
}

export function matrixFromRotation(q: Quat): Mat3 {
  return [rotate(q, [1, 0, 0]), rotate(q, [0, 1, 0]), rotate(q, [0, 0, 1])];
}

export function rotationFromMatrix([x, y, z]: Mat3): Quat {
  // Each candidate is the rotation times one of its own components; the largest is the best conditioned.
  const candidates: Quat[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  let best = 3;
  for (let i = 0; i < 3; i++) if (candidates[i][i] > candidates[best][best]) best = i;
  return normalizeRotation(candidates[best]);
}

export function affineFrom(position: Vec3, eulerDegrees: Vec3, factors: Vec3): Affine {
  const turn = matrixFromRotation(rotationFromEuler(eulerDegrees));
  return { linear: multiplyMatrices(turn, diagonal(factors)), offset: position };
}

export function applyAffine(affine: Affine, point: Vec3): Vec3 {
  return add(applyMatrix(affine.linear, point), affine.offset);
}

/** Maps by `inner`, then by `outer`. */
export function composeAffines(outer: Affine, inner: Affine): Affine {
  return { linear: multiplyMatrices(outer.linear, inner.linear), offset: applyAffine(outer, inner.offset) };
}

export function invertAffine(affine: Affine): Affine {
  const linear = transpose(normalMatrix(affine.linear));
  return { linear, offset: scale(applyMatrix(linear, affine.offset), -1) };
}

/**
 * Splits a transform into a stretch (scale, shear, and any mirror, put on x) and the rigid pose that follows it.
 * The stretch is rounded, so that turning an object leaves it the same to the last bit and its bake can be shared.
 */
export function splitAffine({ linear, offset }: Affine): { pose: Pose; stretch: Mat3 } {
  const x = scale(normalize(linear[0]), determinant(linear) < 0 ? -1 : 1);
  const y = normalize(addScaled(linear[1], x, -dot(linear[1], x)));
  const axes: Mat3 = [x, y, cross(x, y)];
  const [a, b, c] = multiplyMatrices(transpose(axes), linear).map((column, axis): Vec3 => {
    const tidy = (value: number): number => (Math.abs(value / column[axis]) < 1e-10 ? 0 : +value.toPrecision(12));
    return [tidy(column[0]), tidy(column[1]), tidy(column[2])];
  });
  return { pose: { position: offset, rotation: rotationFromMatrix(axes) }, stretch: [a, b, c] };
}
