import type { Body } from '../physics/body.ts';
import type { Physics } from '../physics/physics.ts';
import type { Tether } from '../techniques/behaviour.ts';

/** The joints that stand for each object's tethers. */
export class Ropes {
  /** By object. */
  joints = new Map<number, number[]>();
  /** Objects whose ropes are out of date. */
  stale = new Set<number>();
  private readonly physics: Physics;

  constructor(physics: Physics) {
    this.physics = physics;
  }

  /** Takes the object's ropes away until the next `tie`. */
  untie(object: number): void {
    for (const joint of this.joints.get(object) ?? []) this.physics.removeRope(joint);
    this.joints.delete(object);
    this.stale.add(object);
  }

  tie(tethersOf: (object: number) => readonly Tether[], bodyOf: (part: number) => Body | undefined): void {
    for (const object of this.stale) {
      const joints = tethersOf(object).flatMap(({ a, b, from, to, length }) =>
        bodyOf(a) === bodyOf(b) ? [] : [this.physics.addRope(bodyOf(a), from, bodyOf(b), to, length)],
      );
      if (joints.length > 0) this.joints.set(object, joints);
    }
    this.stale.clear();
  }
}
