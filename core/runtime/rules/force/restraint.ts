import { distance, length, scale, type Vec3 } from '../../../geometry/vector.ts';
import { SPIN, vectorOf, VELOCITY } from '../../../physics/body.ts';
import type { Island } from '../../state/islands.ts';
import type { State } from '../../state/state.ts';
import { GENTLE_SPEED } from './impacts.ts';

/** The share of a body's speed that a collision may turn in another direction. */
const TURNED_SHARE = 0.25;
/** A body may rise this fast out of an overlap, in m/s. */
const LEAST_RISE = 0.1;

const level = ([x, , z]: Vec3): number => length([x, 0, z]);
const capped = (vector: Vec3, size: number): Vec3 => scale(vector, Math.min(size / length(vector), 1) || 0);

/**
 * The solver squeezes a light piece out from between heavy ones like a pip, and tips a flat landing onto one corner.
 * Nothing leaves faster than what hit it, and little of a fall turns sideways: a real piece is crushed first. `others`
 * are the velocities of what it met.
 */
export function restrain(state: State, island: Island, others: readonly Vec3[]): void {
  const { body, reach } = island;
  const was = vectorOf(body.before, VELOCITY);
  // prettier-ignore
  let fastestOther = 0, fastestAlong = level(was), fastestUp = Math.max(was[1], 0);
  for (const other of others) {
    fastestOther = Math.max(fastestOther, length(other));
    fastestAlong = Math.max(fastestAlong, level(other));
    fastestUp = Math.max(fastestUp, other[1]);
  }
  const [velocity, spin] = [vectorOf(body.state, VELOCITY), vectorOf(body.state, SPIN)];
  const tumble = length(vectorOf(body.before, SPIN));
  const limit = Math.max(length(was), fastestOther) + GENTLE_SPEED / 2;
  // Nothing bounces, so a body's own fall cannot lift it. Where it seems to, the turn that came with that is false too.
  const lever = fastestAlong + tumble * reach + fastestOther;
  const rise = Math.min(velocity[1], fastestUp + TURNED_SHARE * lever + LEAST_RISE);
  const real = rise < velocity[1] ? rise / velocity[1] : 1;
  const turned = GENTLE_SPEED / 2 + TURNED_SHARE * (limit + tumble * reach);
  const sideways = fastestAlong + real * Math.min(turned, level(velocity));
  const [x, , z] = capped([velocity[0], 0, velocity[2]], sideways);
  const held = capped([x, rise, z], limit);
  const spinLimit = Math.max(tumble, real * Math.min((2 * limit) / reach, length(spin)));
  if (distance(held, velocity) > 0 || length(spin) > spinLimit) state.push(island, held, capped(spin, spinLimit));
}
