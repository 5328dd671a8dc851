import { addScaled, length, subtract, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { vectorOf, VELOCITY, type Mover } from '../../../physics/body.ts';
import type { Island } from '../../state/islands.ts';
import type { Rules } from '../rules.ts';
import { asIsland, massOfMoving, type Reading } from './bearings.ts';

/** Counts the momentum that the blows of one step give back. Bodies that met only each other must end with none gained. */
export class MomentumLedger {
  private readonly rules: Rules;
  private readonly members = new Set<Island | Mover>();
  private given = ZERO;
  /** Something that does not move took part, and can answer for any momentum. */
  private isHeld = false;

  constructor(rules: Rules) {
    this.rules = rules;
  }

  open({ owner, bearings, pulls }: Reading): void {
    this.include([owner, ...bearings.flatMap(({ partner }) => partner ?? [])]);
    this.isHeld ||= pulls.length > 0 || bearings.some(({ partner }) => !partner?.body.awake);
  }

  include(bodies: Iterable<Island | Mover>): void {
    for (const moving of bodies) this.members.add(moving);
  }

  push(moving: Island | Mover, velocity: Vec3, spin: Vec3): void {
    this.given = addScaled(this.given, subtract(velocity, vectorOf(moving.body.state, VELOCITY)), massOfMoving(moving));
    this.rules.state.push(moving, velocity, spin);
  }

  /** Takes what was gained from all alike, which leaves their motion against each other as it is. */
  close(): void {
    const { state } = this.rules;
    if (!this.isHeld && length(this.given) > 0) {
      const left = [...this.members].filter((each) => !asIsland(each) || state.islands[asIsland(each)!.id] === each);
      const mass = left.reduce((sum, each) => sum + massOfMoving(each), 0);
      for (const each of left) state.push(each, addScaled(vectorOf(each.body.state, VELOCITY), this.given, -1 / mass));
    }
    this.members.clear();
    this.given = ZERO;
    this.isHeld = false;
  }
}
