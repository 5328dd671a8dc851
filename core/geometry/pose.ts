import { cosDegrees, sinDegrees } from './portable-math.ts';
import { scale, subtract, vectorAt, ZERO, type Vec3 } from './vector.ts';

/** x, y, z, w. */
export type Quat = readonly [number, number, number, number];

/** A rigid motion: turn about the origin, then move. */
export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
}

export const NO_ROTATION: Quat = [0, 0, 0, 1];
export const IDENTITY_POSE: Pose = { position: ZERO, rotation: NO_ROTATION };

export function rotate(q: Quat, v: Vec3): Vec3 {
  const x = 2 * (q[1] * v[2] - q[2] * v[1]);
  const y = 2 * (q[2] * v[0] - q[0] * v[2]);
  const z = 2 * (q[0] * v[1] - q[1] * v[0]);
  return [
    v[0] + q[3] * x + q[1] * z - q[2] * y,
    v[1] + q[3] * y + q[2] * x - q[0] * z,
    v[2] + q[3] * z + q[0] * y - q[1] * x,
  ];
}

export function conjugate(q: Quat): Quat {
  return [-q[0], -q[1], -q[2], q[3]];
}

/** Turns by `b`, then by `a`. */
export function multiplyRotations(a: Quat, b: Quat): Quat {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
    a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

export function normalizeRotation(q: Quat): Quat {
  const size = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  return [q[0] / size, q[1] / size, q[2] / size, q[3] / size];
}

export function rotationAbout(axis: Vec3, degrees: number): Quat {
  return [...scale(axis, sinDegrees(degrees / 2)), cosDegrees(degrees / 2)];
}

/** Euler XYZ in degrees, as three.js reads it. */
export function rotationFromEuler([x, y, z]: Vec3): Quat {
  const turned = multiplyRotations(rotationAbout([1, 0, 0], x), rotationAbout([0, 1, 0], y));
  return multiplyRotations(turned, rotationAbout([0, 0, 1], z));
}

export function applyPose(pose: Pose, point: Vec3): Vec3 {
  return movePoint(pose, point[0], point[1], point[2]);
}

// prettier-ignore
export function movePoint({ rotation: q, position }: Pose, px: number, py: number, pz: number): Vec3 {
  const x = 2 * (q[1] * pz - q[2] * py), y = 2 * (q[2] * px - q[0] * pz), z = 2 * (q[0] * py - q[1] * px);
  return [
    px + q[3] * x + q[1] * z - q[2] * y + position[0],
    py + q[3] * y + q[2] * x - q[0] * z + position[1],
    pz + q[3] * z + q[0] * y - q[1] * x + position[2],
  ];
}

/** Of a flat x, y, z array. */
export function posePoints(pose: Pose, points: ArrayLike<number>): Float64Array {
  const moved = new Float64Array(points.length);
  for (let row = 0; 3 * row < points.length; row++) {
    [moved[3 * row], moved[3 * row + 1], moved[3 * row + 2]] = applyPose(pose, vectorAt(points, row));
  }
  return moved;
}

export function unapplyPose(pose: Pose, point: Vec3): Vec3 {
  return rotate(conjugate(pose.rotation), subtract(point, pose.position));
}

/** Moves by `inner`, then by `outer`. */
export function composePoses(outer: Pose, inner: Pose): Pose {
  return { position: applyPose(outer, inner.position), rotation: multiplyRotations(outer.rotation, inner.rotation) };
}

export function invertPose(pose: Pose): Pose {
  return { position: unapplyPose(pose, ZERO), rotation: conjugate(pose.rotation) };
}
