import {
  addScaled,
  applyAffine,
  applyMatrix,
  dot,
  invertAffine,
  normalize,
  normalMatrix,
  subtract,
  type Vec3,
} from '../../core/authoring.ts';
import { onAxis, type Box } from './box.ts';

export interface Ray {
  readonly origin: Vec3;
  /** A unit vector. */
  readonly direction: Vec3;
}

/** Rays that skim a plane more flatly than this would meet it absurdly far away. */
const LEAST_SLOPE = 0.01;

export function rayMeetsPlane({ origin, direction }: Ray, point: Vec3, normal: Vec3): Vec3 | undefined {
  const slope = dot(direction, normal);
  const distance = dot(subtract(point, origin), normal) / slope;
  return Math.abs(slope) > LEAST_SLOPE && distance > 0 ? addScaled(origin, direction, distance) : undefined;
}

/** How far along the unit `axis` from `point` the ray passes nearest. Undefined where it looks along it. */
export function rayAlongAxis({ origin, direction }: Ray, point: Vec3, axis: Vec3): number | undefined {
  const slant = dot(direction, axis);
  const across = 1 - slant * slant;
  const apart = subtract(origin, point);
  const along = (dot(apart, axis) - slant * dot(apart, direction)) / across;
  const isAhead = along * slant - dot(apart, direction) > 0;
  return across > LEAST_SLOPE * LEAST_SLOPE && isAhead ? along : undefined;
}

/** Distances along the ray, and the normal where it enters. `enters` is negative from inside. */
export function rayThroughBox(
  ray: Ray,
  { world, bounds }: Box,
): { enters: number; leaves: number; normal: Vec3 } | undefined {
  const inverse = invertAffine(world);
  const origin = applyAffine(inverse, ray.origin);
  const direction = applyMatrix(inverse.linear, ray.direction);
  let [enters, leaves, face] = [-Infinity, Infinity, 0];
  for (let axis = 0; axis < 3; axis++) {
    const low = (bounds.min[axis] - origin[axis]) / direction[axis];
    const high = (bounds.max[axis] - origin[axis]) / direction[axis];
    if (Math.min(low, high) > enters) [enters, face] = [Math.min(low, high), axis];
    leaves = Math.min(leaves, Math.max(low, high));
  }
  if (!(enters <= leaves && leaves > 0)) return undefined;
  const normal = normalize(applyMatrix(normalMatrix(world.linear), onAxis(face, -Math.sign(direction[face]))));
  return { enters, leaves, normal };
}
