import type { Vec3 } from '../../../geometry/vector.ts';
import { POSITION, type Body } from '../../../physics/body.ts';
import { GRAVITY } from '../../../structure/materials.ts';
import { SLOWEST_LANDING } from '../landings.ts';

/** A piece whose velocity changes by more than this in a step, gravity aside, has hit something, in m/s. */
const JOLT = 0.5;
/** One hit lasts a few steps, so no other is looked for in this many seconds. */
const HIT_SECONDS = 0.08;

/** How a piece moved in its last step. Plain data, for checkpoints. */
export interface Course {
  x: number;
  y: number;
  z: number;
  /** Seconds until it can land again. */
  wait: number;
}

export function courseOf([x, y, z]: Vec3): Course {
  return { x, y, z, wait: 0 };
}

/** After a step: the speed at which the piece has hit something, or 0. It reads poses, since contacts would cost calls into Rapier. */
export function touchdownSpeed({ state, before }: Body, course: Course, seconds: number): number {
  const wasX = course.x;
  const wasY = course.y - GRAVITY * seconds;
  const wasZ = course.z;
  course.x = (state[POSITION] - before[POSITION]) / seconds;
  course.y = (state[POSITION + 1] - before[POSITION + 1]) / seconds;
  course.z = (state[POSITION + 2] - before[POSITION + 2]) / seconds;
  course.wait -= seconds;
  // prettier-ignore
  const x = wasX - course.x, y = wasY - course.y, z = wasZ - course.z;
  const jolt = Math.sqrt(x * x + y * y + z * z);
  if (jolt < JOLT || course.wait > 0) return 0;
  // Friction tilts a jolt, so one that is mostly upward is taken to come from a floor.
  const speed = Math.max((wasX * x + wasY * y + wasZ * z) / jolt, y < -jolt / 2 ? -wasY : 0);
  if (speed < SLOWEST_LANDING) return 0;
  course.wait = HIT_SECONDS;
  return speed;
}
