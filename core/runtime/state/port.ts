import type { Body, Contact, Mover } from '../../physics/body.ts';
import { STANDING } from '../../structure/holders.ts';
import type { Island } from './islands.ts';

/** One of the two things in a contact: an object's parts on one holder, a mover, or something inert. */
export interface Side {
  /** -1 for all but parts and scenery. */
  readonly object: number;
  readonly holder: number;
  readonly mover?: Mover;
  /** One of the game's bodies that nothing can stop, and which therefore breaks nothing. */
  readonly kinematic?: boolean;
}

export const NO_OBJECT: Side = { object: -1, holder: STANDING };

/** All that the rules know of physics, beside the poses that it leaves in the state's bodies. */
export interface PhysicsPort {
  /** Thrown balls, and the game's own dynamic bodies. */
  movers(): readonly Mover[];
  /** Those of the last step, and the number of pairs of colliders that reading them took. */
  contactsOf(body: Body): { contacts: readonly Contact<Side>[]; pairs: number };
  collidersOf(island: Island): number;
}
