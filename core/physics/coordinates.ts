import type { Rotation, Vector } from '@dimforge/rapier3d-compat';
import type { Quat } from '../geometry/pose.ts';
import type { Vec3 } from '../geometry/vector.ts';

// To Rapier's vectors and rotations, and back.

export const xyz = ([x, y, z]: Vec3): Vector => ({ x, y, z });
export const xyzw = ([x, y, z, w]: Quat): Rotation => ({ x, y, z, w });
export const vec3Of = ({ x, y, z }: Vector): Vec3 => [x, y, z];
export const quatOf = ({ x, y, z, w }: Rotation): Quat => [x, y, z, w];
