import type { EventQueue, RigidBody, World } from '@dimforge/rapier3d-compat';
import type { Bounds } from '../geometry/bounds.ts';
import type { MassProperties } from '../geometry/inertia.ts';
import { applyPose, IDENTITY_POSE, type Pose, type Quat } from '../geometry/pose.ts';
import { subtract, type Vec3 } from '../geometry/vector.ts';
import { GRAVITY } from '../structure/materials.ts';
import {
  POSITION,
  QUIET_RANGE,
  ROTATION,
  SPIN,
  STATE_SIZE,
  vectorOf,
  VELOCITY,
  type Body,
  type Contact,
} from './body.ts';
import type { Rapier } from './rapier.ts';
import { describeShape, type Shape } from './shapes.ts';

export interface ColliderOptions {
  /** Without one, the collider is fixed. */
  readonly body?: Body;
  /** Gives the body its mass, in kg/m³. Without it the collider weighs nothing. */
  readonly density?: number;
  readonly layer?: Layer;
  /** Its contacts are listed by `forEachContact`. */
  readonly reports?: boolean;
}

export interface PhysicsSnapshot {
  readonly bytes: Uint8Array;
  readonly spareBodies: readonly number[];
  readonly changed: boolean;
}

const FRICTION = 0.7;
/** In metres: thin shards would sink out of sight in Rapier's default of 5 mm. */
const ALLOWED_PENETRATION = 0.001;
/** In metres: keeps the corners of a thin piece of rubble above the ground. */
const RUBBLE_SKIN = 0.002;
/** The groups that a collider is in, then those that it meets. */
const LAYERS = {
  solid: 0x0001_ffff,
  /** Passes through its own kind. */
  rubble: 0x0002_fffd,
  terrain: 0x0004_ffff,
  /** Meets only terrain, until `solidify` finds it clear of all else. */
  ghost: 0x0002_0004,
};
const MEETS_SOLID = 0xffff_0001;
export type Layer = keyof typeof LAYERS;

export const xyz = ([x, y, z]: Vec3) => ({ x, y, z });
const xyzw = ([x, y, z, w]: Quat) => ({ x, y, z, w });

function ownWorld(rapier: Rapier, timeStep: number): World {
  const world = new rapier.World({ x: 0, y: -GRAVITY, z: 0 });
  world.timestep = timeStep;
  world.integrationParameters.normalizedAllowedLinearError = ALLOWED_PENETRATION;
  return world;
}

/** One Rapier world. It takes and gives world space, and keeps Rapier's 32-bit coordinates near `origin`. */
export class Physics {
  protected readonly rapier: Rapier;
  protected readonly origin: Vec3;
  private readonly timeStep: number;
  protected readonly events: EventQueue;
  protected world: World;
  /** A fixed body at the origin, for the fixed ends of ropes. */
  protected readonly post: number;
  /** Removing a body makes Rapier's bindings visit every collider, so bodies are switched off and used again. */
  private spareBodies: number[] = [];
  protected changed = false;
  private readonly scratch = { x: 0, y: 0, z: 0, w: 1 };
  private readonly numbers = new Float32Array(4);

  constructor(rapier: Rapier, timeStep: number, origin: Vec3, world = ownWorld(rapier, timeStep)) {
    this.rapier = rapier;
    this.origin = origin;
    this.timeStep = timeStep;
    this.events = new rapier.EventQueue(true);
    this.world = world;
    this.post = this.world.createRigidBody(rapier.RigidBodyDesc.fixed()).handle;
  }

  /** Whether anything was added, removed or pushed since the last step. */
  get isChanged(): boolean {
    return this.changed;
  }

  addBody(body: Body, { bullet = false, damping = 0 } = {}): void {
    const spare = this.spareBodies.pop();
    const rigid =
      spare === undefined
        ? this.world.createRigidBody(this.rapier.RigidBodyDesc.dynamic())
        : this.world.getRigidBody(spare);
    rigid.setEnabled(true);
    rigid.enableCcd(bullet);
    rigid.setAngularDamping(damping);
    body.handle = rigid.handle;
    const { state } = body;
    rigid.setTranslation(xyz(subtract(vectorOf(state, POSITION), this.origin)), false);
    rigid.setRotation(
      { x: state[ROTATION], y: state[ROTATION + 1], z: state[ROTATION + 2], w: state[ROTATION + 3] },
      false,
    );
    this.push(body);
  }

  /** With its colliders. Remove its ropes first. */
  removeBody(body: Pick<Body, 'handle'>): void {
    const rigid = this.rigid(body);
    for (let i = rigid.numColliders() - 1; i >= 0; i--) this.world.removeCollider(rigid.collider(i), false);
    rigid.setEnabled(false);
    this.spareBodies.push(body.handle);
    this.changed = true;
  }

  setMass(body: Body, { mass, moments, axes }: MassProperties): void {
    this.rigid(body).setAdditionalMassProperties(mass, xyz(body.center), xyz(moments), xyzw(axes), true);
  }

  /** Gives it the velocities that its state holds, and wakes it. */
  push(body: Body): void {
    const rigid = this.rigid(body);
    rigid.setLinvel(xyz(vectorOf(body.state, VELOCITY)), false);
    rigid.setAngvel(xyz(vectorOf(body.state, SPIN)), false);
    rigid.wakeUp();
    this.changed = true;
  }

  sleep(body: Body): void {
    this.rigid(body).sleep();
  }

  /** `pose` takes the shape's space to rest space. Undefined where the shape is too thin to collide. */
  addCollider(
    shape: Shape,
    pose: Pose,
    { body, density = 0, layer = 'solid', reports }: ColliderOptions = {},
  ): number | undefined {
    const described = describeShape(this.rapier, shape);
    if (!described) return undefined;
    const [description, center] = described;
    const [x, y, z] = subtract(applyPose(pose, center), body?.pivot ?? this.origin);
    description.setTranslation(x, y, z).setRotation(xyzw(pose.rotation)).setDensity(density).setFriction(FRICTION);
    description.setCollisionGroups(LAYERS[layer]);
    if (density > 0) description.setContactSkin(RUBBLE_SKIN);
    if (reports) description.setActiveEvents(this.rapier.ActiveEvents.CONTACT_FORCE_EVENTS);
    this.changed = true;
    try {
      return this.world.createCollider(description, body && this.rigid(body)).handle;
    } catch {
      // Rapier throws where it can find no hull.
      return undefined;
    }
  }

  /** Makes a ghost collide as usual, unless it still overlaps something solid. Says whether it did. */
  solidify(body: Body, layer: Layer): boolean {
    const rigid = this.rigid(body);
    const colliders = Array.from({ length: rigid.numColliders() }, (_, index) => rigid.collider(index));
    const overlapping = colliders.some((collider) =>
      this.world.intersectionWithShape(
        collider.translation(),
        collider.rotation(),
        collider.shape,
        undefined,
        MEETS_SOLID,
      ),
    );
    if (!overlapping) for (const collider of colliders) collider.setCollisionGroups(LAYERS[layer]);
    return !overlapping;
  }

  /** A box, because hulls sink into Rapier's half-space: it tests only the face that points down most. */
  addGround(box: Bounds): number {
    return this.addCollider({ box }, IDENTITY_POSE, { layer: 'terrain' })!;
  }

  removeCollider(handle: number): void {
    this.world.removeCollider(this.world.getCollider(handle), true);
    this.changed = true;
  }

  /** Its ends are in rest space. An end with no body is fixed. */
  addRope(a: Body | undefined, from: Vec3, b: Body | undefined, to: Vec3, length: number): number {
    const end = (body: Body | undefined, point: Vec3) => xyz(subtract(point, body?.pivot ?? this.origin));
    const holder = (body: Body | undefined) => this.world.getRigidBody(body?.handle ?? this.post);
    const rope = this.rapier.JointData.rope(length, end(a, from), end(b, to));
    const joint = this.world.createImpulseJoint(rope, holder(a), holder(b), true);
    this.changed = true;
    return joint.handle;
  }

  removeRope(joint: number): void {
    this.world.removeImpulseJoint(this.world.getImpulseJoint(joint), true);
    this.changed = true;
  }

  step(): void {
    const { world } = this;
    // World.step would also visit every body and collider in JavaScript, to look for soft bodies.
    // prettier-ignore
    world.physicsPipeline.step(
      world.gravity, world.integrationParameters, world.islands, world.broadPhase, world.narrowPhase, world.bodies,
      world.colliders, world.softBodies, world.impulseJoints, world.multibodyJoints, world.ccdSolver, this.events,
    );
    this.changed = false;
  }

  /** Brings a body's state up to date after a step. Says whether it has moved in this step or the one before. */
  read(body: Body): boolean {
    if (!this.readPose(body)) return false;
    this.readVelocity(body);
    if (!body.awake) for (let i = VELOCITY; i < STATE_SIZE; i++) body.before[i] = body.state[i];
    return true;
  }

  /** The same, but it leaves the velocities as they were. */
  readPose(body: Body): boolean {
    const { raw } = this.world.bodies;
    const { origin, numbers } = this;
    const { state, before, quietPose } = body;
    const sleeping = raw.rbIsSleeping(body.handle);
    if (sleeping && !body.awake) return false;
    for (let i = 0; i < STATE_SIZE; i++) before[i] = state[i];
    raw.rbTranslation(body.handle, numbers);
    for (let i = 0; i < 3; i++) state[POSITION + i] = numbers[i] + origin[i];
    raw.rbRotation(body.handle, numbers);
    for (let i = 0; i < 4; i++) state[ROTATION + i] = numbers[i];
    let strayed = !body.awake;
    for (let i = 0; i < VELOCITY; i++) strayed ||= Math.abs(state[i] - quietPose[i]) > QUIET_RANGE;
    if (strayed) for (let i = 0; i < VELOCITY; i++) quietPose[i] = state[i];
    body.quietSteps = strayed ? 0 : body.quietSteps + 1;
    body.awake = !sleeping;
    if (sleeping) for (let i = 0; i < VELOCITY; i++) before[i] = state[i];
    return true;
  }

  readVelocity({ handle, state }: Body): void {
    const { raw } = this.world.bodies;
    const { numbers } = this;
    raw.rbLinvel(handle, numbers);
    for (let i = 0; i < 3; i++) state[VELOCITY + i] = numbers[i];
    raw.rbAngvel(handle, numbers);
    for (let i = 0; i < 3; i++) state[SPIN + i] = numbers[i];
  }

  /** Those of the given bodies, and perhaps others. Once for each step at most. */
  forEachContact(_bodies: Iterable<Body>, visit: (contact: Contact) => void): void {
    const contacts: Contact[] = [];
    this.events.drainContactForceEvents((event) => {
      const [first, second] = [event.collider1(), event.collider2()];
      const { x, y, z } = event.maxForceDirection(this.scratch);
      const impulse = event.totalForceMagnitude() * this.timeStep;
      contacts.push({ first, second, impulse, normal: [x, y, z], points: () => this.contactPoints(first, second) });
    });
    contacts.forEach(visit);
  }

  snapshot(): PhysicsSnapshot {
    return { bytes: this.world.takeSnapshot(), spareBodies: [...this.spareBodies], changed: this.changed };
  }

  restore({ bytes, spareBodies, changed }: PhysicsSnapshot): void {
    this.world.free();
    this.events.clear();
    this.world = this.rapier.World.restoreSnapshot(bytes);
    this.spareBodies = [...spareBodies];
    this.changed = changed;
  }

  dispose(): void {
    this.world.free();
    this.events.free();
  }

  protected contactPoints(first: number, second: number): Vec3[] {
    const { origin, scratch } = this;
    const points: Vec3[] = [];
    this.world.narrowPhase.contactPair(first, second, this.world.bodies, (manifold) => {
      for (let i = manifold.numSolverContacts() - 1; i >= 0; i--) {
        const point = manifold.solverContactPoint(i, scratch);
        if (point) points.push([point.x + origin[0], point.y + origin[1], point.z + origin[2]]);
      }
    });
    return points;
  }

  protected rigid(body: Pick<Body, 'handle'>): RigidBody {
    return this.world.getRigidBody(body.handle);
  }
}
