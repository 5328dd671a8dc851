import { applyPose, rotate, type Pose } from '../../geometry/pose.ts';
import { length, scale, subtract, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import type { DeformableData } from './data.ts';
import type { Collide } from './denting.ts';

/** What lies around an object, in world space. */
export interface Surroundings {
  /** Asset space to world space. */
  readonly pose: Pose;
  /** The planes of convex bodies, already in asset space. */
  readonly bodies: readonly (readonly number[])[];
  groundDistance(origin: Vec3, direction: Vec3, reach: number): number;
}

/**
 * Keeps moving vertices `thickness` away from the object's safety shells and its surroundings. One that is already
 * nearer only comes no closer, so that what an object rests on or against does not dent it.
 */
export function collisionsOf(
  { metal: { thickness }, shells }: DeformableData,
  around?: Surroundings,
): Collide | undefined {
  if (thickness === 0) return undefined;
  const bodies = [...shells, ...(around?.bodies ?? [])];
  return (from, to, at) => {
    for (const planes of bodies) keepOutside(planes, thickness, from, to, at);
    if (around) stopAtGround(around, thickness, from, to, at);
  };
}

function keepOutside(
  planes: readonly number[],
  thickness: number,
  from: Float64Array,
  to: Float64Array,
  at: number,
): void {
  // The face that the vertex comes from: judged by where it ends, it could pass right through a thin body.
  let face = 0;
  let before = -Infinity;
  for (let plane = 0; plane < planes.length; plane += 4) {
    const height = heightOver(planes, plane, from, at);
    if (height >= thickness && heightOver(planes, plane, to, at) >= thickness) return;
    if (height <= before) continue;
    before = height;
    face = plane;
  }
  const short = Math.min(thickness, before) - heightOver(planes, face, to, at);
  // A vertex that starts deep inside has no side to be kept on.
  if (before < -thickness || short <= 0) return;
  for (let axis = 0; axis < 3; axis++) to[at + axis] += short * planes[face + axis];
}

function heightOver(planes: readonly number[], plane: number, points: Float64Array, at: number): number {
  return (
    planes[plane] * points[at] +
    planes[plane + 1] * points[at + 1] +
    planes[plane + 2] * points[at + 2] -
    planes[plane + 3]
  );
}

function stopAtGround(around: Surroundings, thickness: number, from: Float64Array, to: Float64Array, at: number): void {
  const start = vectorAt(from, at / 3);
  const move = subtract(vectorAt(to, at / 3), start);
  const moved = length(move);
  if (moved === 0) return;
  const direction = rotate(around.pose.rotation, scale(move, 1 / moved));
  const free = around.groundDistance(applyPose(around.pose, start), direction, moved + thickness) - thickness;
  if (free >= moved) return;
  for (let axis = 0; axis < 3; axis++) to[at + axis] = start[axis] + (move[axis] * Math.max(free, 0)) / moved;
}
