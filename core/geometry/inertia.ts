import { IDENTITY_MATRIX, rotationFromMatrix } from './affine.ts';
import type { Symmetric } from './measure.ts';
import { conjugate, rotate, type Quat } from './pose.ts';
import { addScaled, cross, scale, type Vec3 } from './vector.ts';

export interface MassProperties {
  readonly mass: number;
  readonly center: Vec3;
  /** The principal moments of inertia about the centre, and the rotation of their axes. */
  readonly moments: Vec3;
  readonly axes: Quat;
}

const JACOBI_SWEEPS = 12;
/** No moment is less than this share of the largest, which keeps a needle from spinning up without bound. */
const LEAST_MOMENT = 1e-4;

/** From the sum of m r rᵀ about the centre. */
export function massProperties(mass: number, center: Vec3, [xx, yy, zz, xy, xz, yz]: Symmetric): MassProperties {
  const m = [
    [yy + zz, -xy, -xz],
    [-xy, xx + zz, -yz],
    [-xz, -yz, xx + yy],
  ];
  const axes: Vec3[] = [...IDENTITY_MATRIX];
  for (let turn = 0; turn < 3 * JACOBI_SWEEPS; turn++) {
    const [p, q, r] = [turn % 3, (turn + 1) % 3, (turn + 2) % 3];
    if (Math.abs(m[p][q]) <= 1e-14 * (xx + yy + zz)) continue;
    const theta = (m[q][q] - m[p][p]) / (2 * m[p][q]);
    const tan = (theta < 0 ? -1 : 1) / (Math.abs(theta) + Math.sqrt(theta * theta + 1));
    const cos = 1 / Math.sqrt(tan * tan + 1);
    const sin = tan * cos;
    m[p][p] -= tan * m[p][q];
    m[q][q] += tan * m[p][q];
    m[p][q] = m[q][p] = 0;
    [m[r][p], m[r][q]] = [cos * m[r][p] - sin * m[r][q], sin * m[r][p] + cos * m[r][q]];
    [m[p][r], m[q][r]] = [m[r][p], m[r][q]];
    [axes[p], axes[q]] = [addScaled(scale(axes[p], cos), axes[q], -sin), addScaled(scale(axes[q], cos), axes[p], sin)];
  }
  const least = LEAST_MOMENT * Math.max(m[0][0], m[1][1], m[2][2]);
  const moments: Vec3 = [Math.max(m[0][0], least), Math.max(m[1][1], least), Math.max(m[2][2], least)];
  return { mass, center, moments, axes: rotationFromMatrix([axes[0], axes[1], cross(axes[0], axes[1])]) };
}

/** The change of spin that an angular impulse about the centre gives. */
export function spinFrom({ moments, axes }: MassProperties, angularImpulse: Vec3): Vec3 {
  const [x, y, z] = rotate(conjugate(axes), angularImpulse);
  return rotate(axes, [x / moments[0], y / moments[1], z / moments[2]]);
}

/** The angular momentum of a spin. */
export function momentumOf({ moments, axes }: MassProperties, spin: Vec3): Vec3 {
  const [x, y, z] = rotate(conjugate(axes), spin);
  return rotate(axes, [x * moments[0], y * moments[1], z * moments[2]]);
}
