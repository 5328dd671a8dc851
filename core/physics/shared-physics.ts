import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat';
import { boundsCenter, boundsSize, type Bounds } from '../geometry/bounds.ts';
import { distance, ZERO, type Vec3 } from '../geometry/vector.ts';
import { InputError } from '../input-error.ts';
import { AT_REST, centerOfBody, createBody, velocityAt, type Body, type Contact, type Mover } from './body.ts';
import { chooseGroups, type CollisionGroups } from './collision-groups.ts';
import { readContacts } from './contacts.ts';
import { vec3Of, xyz } from './coordinates.ts';
import { GameColliders } from './game-colliders.ts';
import { GameRoster, SPALL_COLLIDERS } from './game-roster.ts';
import { Physics, type Layer, type PhysicsSnapshot } from './physics.ts';
import type { Rapier } from './rapier.ts';

/** A body of the game's is not looked for farther than this from its centre of mass, in metres. */
const LONGEST_GUEST = 10;

/** What a game has said of the world that it shares. */
export interface Sharing {
  readonly world: World;
  readonly affects?: (collider: Collider) => boolean;
  readonly groups?: Partial<CollisionGroups>;
}

/** A game's own Rapier world, which the game steps. Its settings and its event queue are left alone. */
export class SharedPhysics extends Physics {
  /** The game's dynamic bodies, from when they first move until they are removed. By handle. */
  readonly guests = new Map<number, Mover>();
  readonly roster: GameRoster;
  readonly game: GameColliders;
  private readonly groups: CollisionGroups;
  private readonly ownColliders = new Set<number>();

  constructor(rapier: Rapier, timeStep: number, { world, affects, groups }: Sharing) {
    if (!(world instanceof rapier.World))
      throw new InputError(
        `the shared world was not made by the Rapier that Spall is running. Pass the module that made it as "rapier". It must be a -compat build of version ${rapier.version()}.`,
      );
    if (affects !== undefined && typeof affects !== 'function')
      throw new InputError('affects: give a function that takes a collider, and returns whether shots stop at it.');
    const chosen = chooseGroups(groups);
    if (!(Math.abs(world.timestep / timeStep - 1) < 1e-3)) {
      const rate = Math.round(1 / timeStep);
      throw new InputError(
        `the shared Rapier world must step at the level's tickRate. Set its timestep to 1 / ${rate}.`,
      );
    }
    super(rapier, timeStep, ZERO, world);
    this.groups = chosen;
    this.roster = new GameRoster(rapier, world, chosen.wreckage);
    this.game = new GameColliders(rapier, world, this.roster, this.guests, affects);
  }

  override addCollider(...parameters: Parameters<Physics['addCollider']>): number | undefined {
    const collider = super.addCollider(...parameters);
    if (collider === undefined) return undefined;
    SPALL_COLLIDERS.add(this.world.getCollider(collider));
    if (!parameters[2]?.body) this.ownColliders.add(collider);
    return collider;
  }

  override removeCollider(handle: number): void {
    super.removeCollider(handle);
    this.ownColliders.delete(handle);
  }

  /** The game has stepped the world: this notes what its bodies did. */
  override step(): void {
    const { guests, world } = this;
    this.roster.update();
    const newcomers: RigidBody[] = [];
    world.forEachActiveRigidBody((rigid) => {
      if (!this.ownBodies.has(rigid.handle) && !guests.has(rigid.handle) && rigid.isDynamic()) newcomers.push(rigid);
    });
    for (const rigid of newcomers) {
      const body = { ...createBody(ZERO, AT_REST), handle: rigid.handle };
      // Read twice, it has the same state before and after, and so has hit nothing.
      this.read(body);
      guests.set(rigid.handle, { body, mass: 0 });
    }
    for (const [handle, guest] of guests) {
      const rigid = world.bodies.raw.contains(handle) ? world.getRigidBody(handle) : undefined;
      if (!rigid?.isDynamic() || !rigid.isEnabled()) guests.delete(handle);
      else if (this.read(guest.body)) {
        const { x, y, z } = rigid.localCom();
        guest.body.center = [x, y, z];
        guest.mass = rigid.mass();
      }
    }
  }

  /** Whose one of the game's colliders is: a dynamic body's, a kinematic one's, or else nobody's. */
  ownerOf(collider: number): Mover | 'kinematic' | undefined {
    const rigid = this.world.getCollider(collider)?.parent();
    return rigid?.isKinematic() ? 'kinematic' : this.guests.get(rigid?.handle ?? NaN);
  }

  /** By the handle of each of the game's moving bodies, those colliders that pass the test and that it may touch. */
  gameBodiesNear(test: (collider: number) => boolean): Map<number, number[]> {
    const found = new Map<number, number[]>();
    for (const collider of this.roster.moving) {
      if (!collider.isValid()) continue;
      const { handle } = collider.parent()!;
      this.world.narrowPhase.raw.contact_pairs_with(collider.handle, (other: number) => {
        if (test(other) && !found.get(handle)?.push(other)) found.set(handle, [other]);
      });
    }
    return found;
  }

  /** Those of one of the game's bodies, as far ahead as a body at the striker's speed finds them. */
  contactsWith(handle: number, { before }: Body): Contact[] {
    return readContacts(this.world, ZERO, { handle, before }, false).contacts;
  }

  /** Of a point of one of the game's bodies, before the last step's collisions. */
  velocityBefore(handle: number, point: Vec3): Vec3 {
    const body = this.guests.get(handle)?.body;
    return body ? velocityAt(body, point, body.before) : vec3Of(this.rigid({ handle }).velocityAtPoint(xyz(point)));
  }

  /** Whether one of the game's dynamic bodies reaches into the box. */
  hasGuestIn(box: Bounds): boolean {
    const [x, y, z] = boundsSize(box);
    const [shape, center] = [new this.rapier.Cuboid(x / 2, y / 2, z / 2), boundsCenter(box)];
    for (const [handle, { body }] of this.guests) {
      const isNear = distance(centerOfBody(body), center) < LONGEST_GUEST && this.world.bodies.raw.contains(handle);
      const rigid = isNear ? this.rigid(body) : undefined;
      for (let at = 0; rigid && at < rigid.numColliders(); at++)
        if (rigid.collider(at).intersectsShape(shape, xyz(center), { x: 0, y: 0, z: 0, w: 1 })) return true;
    }
    return false;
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
    this.flush();
    for (const handle of this.ownBodies) this.world.removeRigidBody(this.world.getRigidBody(handle));
  }

  protected override groupsOf(layer: Layer, body?: Body): number {
    const { ground, heaps, wreckage, standing } = this.groups;
    return layer === 'terrain' ? ground : layer === 'heap' ? heaps : body ? wreckage : standing;
  }
}

export function noCheckpoints(): InputError {
  return new InputError("a world that shares the game's physics has no checkpoints. Use saveDamage and restoreDamage.");
}
