import type { Body, Contact, Mover } from '../../physics/body.ts';
import { STANDING } from '../../structure/holders.ts';

/** One of the two things in a contact: an object's parts on one holder, a mover, or the ground. */
export interface Side {
  /** -1 for the ground plane, heaps and movers. */
  readonly object: number;
  readonly holder: number;
  readonly mover?: Mover;
}

export const NO_OBJECT: Side = { object: -1, holder: STANDING };

/** All that the rules know of physics, beside the poses that it leaves in the state's bodies. */
export interface PhysicsPort {
  /** Thrown balls, and the game's own bodies. */
  movers(): readonly Mover[];
  /** Those of the last step: of these bodies, and perhaps of others. Equal sides are the same value. */
  contactsOf(bodies: ReadonlySet<Body>): Contact<Side>[];
}
