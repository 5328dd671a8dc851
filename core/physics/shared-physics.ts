import type { RigidBody, World } from '@dimforge/rapier3d-compat';
import { ZERO, type Vec3 } from '../geometry/vector.ts';
import { InputError } from '../input-error.ts';
import { AT_REST, createBody, type Body, type Contact, type Mover } from './body.ts';
import { Physics, type PhysicsSnapshot } from './physics.ts';
import type { Rapier } from './rapier.ts';

/** A game's own Rapier world, which the game steps. Its settings and its event queue are left alone. */
export class SharedPhysics extends Physics {
  /** Those that were awake in the last step, by handle. */
  guests = new Map<number, Mover>();
  private readonly ownBodies = new Set<number>();
  private readonly ownColliders = new Set<number>();

  constructor(rapier: Rapier, timeStep: number, world: World) {
    if (!(Math.abs(world.timestep / timeStep - 1) < 1e-3)) {
      const rate = Math.round(1 / timeStep);
      throw new InputError(
        `the shared Rapier world must step at the level's tickRate. Set its timestep to 1 / ${rate}.`,
      );
    }
    super(rapier, timeStep, ZERO, world);
    this.ownBodies.add(this.post);
  }

  override addBody(...parameters: Parameters<Physics['addBody']>): void {
    super.addBody(...parameters);
    this.ownBodies.add(parameters[0].handle);
  }

  override addCollider(...parameters: Parameters<Physics['addCollider']>): number | undefined {
    const collider = super.addCollider(...parameters);
    if (collider !== undefined && !parameters[2]?.body) this.ownColliders.add(collider);
    return collider;
  }

  override removeCollider(handle: number): void {
    super.removeCollider(handle);
    this.ownColliders.delete(handle);
  }

  /** The game has stepped the world: this notes what its bodies did. */
  override step(): void {
    const known = this.guests;
    this.guests = new Map();
    const awake: RigidBody[] = [];
    this.world.forEachActiveRigidBody((rigid) => awake.push(rigid));
    for (const rigid of awake.filter((each) => each.isDynamic() && !this.ownBodies.has(each.handle))) {
      const { handle } = rigid;
      const body = known.get(handle)?.body ?? { ...createBody(ZERO, AT_REST), handle };
      const { x, y, z } = rigid.localCom();
      body.center = [x, y, z];
      // Read twice, a body that is new here has the same state before and after, and so has hit nothing.
      for (let reads = known.has(handle) ? 1 : 2; reads > 0; reads--) this.read(body);
      this.guests.set(handle, { body, mass: rigid.mass() });
    }
  }

  guestWith(collider: number): Mover | undefined {
    return this.guests.get(this.world.getCollider(collider)?.parent()?.handle ?? NaN);
  }

  override forEachContact(bodies: Iterable<Body>, visit: (contact: Contact) => void): void {
    const { narrowPhase } = this.world;
    const done = new Set<number>();
    for (const body of bodies) {
      const rigid = this.rigid(body);
      for (let index = 0; index < rigid.numColliders(); index++) {
        const first = rigid.collider(index).handle;
        const others: number[] = [];
        narrowPhase.contactPairsWith(first, (other) => others.push(other));
        done.add(first);
        for (const second of others.filter((other) => !done.has(other))) {
          let impulse = 0;
          let normal: Vec3 = ZERO;
          narrowPhase.contactPair(first, second, this.world.bodies, (manifold, flipped) => {
            const before = impulse;
            for (let point = 0; point < manifold.numContacts(); point++) impulse += manifold.contactImpulse(point);
            const { x, y, z } = manifold.normal();
            if (impulse > 2 * before) normal = flipped ? [-x, -y, -z] : [x, y, z];
          });
          if (impulse > 0) visit({ first, second, impulse, normal, points: () => this.contactPoints(first, second) });
        }
      }
    }
  }

  override snapshot(): PhysicsSnapshot {
    throw noCheckpoints();
  }

  override restore(): void {
    throw noCheckpoints();
  }

  /** Takes out all that Spall put in. */
  override dispose(): void {
    for (const collider of this.ownColliders) this.removeCollider(collider);
    for (const handle of this.ownBodies) this.world.removeRigidBody(this.world.getRigidBody(handle));
    this.events.free();
  }
}

export function noCheckpoints(): InputError {
  return new InputError("a world that shares the game's physics has no checkpoints. Use saveDamage and restoreDamage.");
}
