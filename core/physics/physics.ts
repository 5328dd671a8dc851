import type { EventQueue, RigidBody, World } from '@dimforge/rapier3d-compat';
import type { Bounds } from '../geometry/bounds.ts';
import type { MassProperties } from '../geometry/inertia.ts';
import { applyPose, IDENTITY_POSE, type Pose, type Quat } from '../geometry/pose.ts';
import { subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
import { GRAVITY } from '../structure/materials.ts';
import { POSITION, ROTATION, SPIN, STATE_SIZE, VELOCITY, vectorOf, type Body, type Motion } from './body.ts';
import type { Rapier } from './rapier.ts';
import { describeShape, type Shape } from './shapes.ts';

export interface ColliderOptions {
  /** Without one, the collider is fixed. */
  readonly body?: Body;
  /** Gives the body its mass, in kg/m³. Without it the collider weighs nothing. */
  readonly density?: number;
  /** Colliders with this set pass through each other. */
  readonly aloof?: boolean;
  /** A `ghost` meets only `terrain`, until `solidify` finds it clear of all else. */
  readonly ghost?: boolean;
  readonly terrain?: boolean;
  /** Its contacts are listed by `forEachContact`. */
  readonly reports?: boolean;
}

/** Two colliders that pressed on each other in the last step. */
export interface Contact {
  readonly first: number;
  readonly second: number;
  /** N·s, along the normal, which points from the first to the second. */
  readonly impulse: number;
  readonly normal: Vec3;
  /** Looked up only when asked for. In world space. */
  points(): Vec3[];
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
const LOOSE_SKIN = 0.002;
/** The groups that a collider is in, then those that it meets. 1 is solid, 2 aloof and 4 terrain. */
const GROUPS = {
  solid: 0x0001_ffff,
  aloof: 0x0002_fffd,
  terrain: 0x0004_ffff,
  ghost: 0x0002_0004,
  meetSolid: 0xffff_0001,
};
/** A body that stays within this (in metres, and half-radians) for this many seconds may sleep, however it jitters. */
const QUIET_RANGE = 0.015;
const QUIET_SECONDS = 1;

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

  addBody(pivot: Vec3, { pose, velocity, spin }: Motion, { bullet = false, damping = 0 } = {}): Body {
    const state = applyPose(pose, pivot).concat(pose.rotation, velocity, spin);
    const spare = this.spareBodies.pop();
    const rigid =
      spare === undefined
        ? this.world.createRigidBody(this.rapier.RigidBodyDesc.dynamic())
        : this.world.getRigidBody(spare);
    rigid.setEnabled(true);
    rigid.enableCcd(bullet);
    rigid.setAngularDamping(damping);
    const body: Body = {
      handle: undefined!,
      pivot,
      center: ZERO,
      state,
      before: state.slice(),
      landmark: state.slice(0, VELOCITY),
      awake: true,
      quietSteps: 0,
    };
    // Rapier's handles are floats. V8 boxes one anew for each call, unless its field has held something else.
    body.handle = rigid.handle;
    this.setState(body, state);
    return body;
  }

  /** With its colliders. Remove its ropes first. */
  removeBody(body: Pick<Body, 'handle'>): void {
    const rigid = this.rigid(body);
    for (let i = rigid.numColliders() - 1; i >= 0; i--) this.world.removeCollider(rigid.collider(i), false);
    rigid.setEnabled(false);
    this.spareBodies.push(body.handle);
    this.changed = true;
  }

  setState(body: Body, state: readonly number[]): void {
    for (let i = 0; i < STATE_SIZE; i++) body.state[i] = body.before[i] = state[i];
    const rigid = this.rigid(body);
    rigid.setTranslation(xyz(subtract(vectorOf(state, POSITION), this.origin)), false);
    rigid.setRotation(
      { x: state[ROTATION], y: state[ROTATION + 1], z: state[ROTATION + 2], w: state[ROTATION + 3] },
      false,
    );
    this.setVelocity(body, vectorOf(state, VELOCITY), vectorOf(state, SPIN));
  }

  setMass(body: Body, { mass, center, moments, axes }: MassProperties): void {
    body.center = subtract(center, body.pivot);
    this.rigid(body).setAdditionalMassProperties(mass, xyz(body.center), xyz(moments), xyzw(axes), true);
  }

  /** Wakes it. */
  setVelocity(body: Body, velocity: Vec3, spin: Vec3): void {
    for (let axis = 0; axis < 3; axis++) {
      body.state[VELOCITY + axis] = velocity[axis];
      body.state[SPIN + axis] = spin[axis];
    }
    const rigid = this.rigid(body);
    rigid.setLinvel(xyz(velocity), false);
    rigid.setAngvel(xyz(spin), false);
    rigid.wakeUp();
    body.awake = this.changed = true;
    body.quietSteps = 0;
  }

  sleep(body: Body): void {
    this.rigid(body).sleep();
    body.state.fill(0, VELOCITY);
    body.awake = false;
  }

  /** `pose` takes the shape's space to rest space. Undefined where the shape is too thin to collide. */
  addCollider(
    shape: Shape,
    pose: Pose,
    { body, density = 0, aloof, ghost, terrain, reports }: ColliderOptions = {},
  ): number | undefined {
    const described = describeShape(this.rapier, shape);
    if (!described) return undefined;
    const [description, center] = described;
    const [x, y, z] = subtract(applyPose(pose, center), body?.pivot ?? this.origin);
    description.setTranslation(x, y, z).setRotation(xyzw(pose.rotation)).setDensity(density).setFriction(FRICTION);
    description.setCollisionGroups(GROUPS[ghost ? 'ghost' : aloof ? 'aloof' : terrain ? 'terrain' : 'solid']);
    if (density > 0) description.setContactSkin(LOOSE_SKIN);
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
  solidify(body: Body, aloof: boolean): boolean {
    const rigid = this.rigid(body);
    const colliders = Array.from({ length: rigid.numColliders() }, (_, index) => rigid.collider(index));
    const overlapping = colliders.some((collider) =>
      this.world.intersectionWithShape(
        collider.translation(),
        collider.rotation(),
        collider.shape,
        undefined,
        GROUPS.meetSolid,
      ),
    );
    if (!overlapping) for (const collider of colliders) collider.setCollisionGroups(GROUPS[aloof ? 'aloof' : 'solid']);
    return !overlapping;
  }

  /** A box, because hulls sink into Rapier's half-space: it tests only the face that points down most. */
  addGround(box: Bounds): number {
    return this.addCollider({ box }, IDENTITY_POSE, { terrain: true })!;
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
    const { state, before, landmark } = body;
    const sleeping = raw.rbIsSleeping(body.handle);
    if (sleeping && !body.awake) return false;
    for (let i = 0; i < STATE_SIZE; i++) before[i] = state[i];
    raw.rbTranslation(body.handle, numbers);
    for (let i = 0; i < 3; i++) state[POSITION + i] = numbers[i] + origin[i];
    raw.rbRotation(body.handle, numbers);
    for (let i = 0; i < 4; i++) state[ROTATION + i] = numbers[i];
    let strayed = !body.awake;
    for (let i = 0; i < VELOCITY; i++) strayed ||= Math.abs(state[i] - landmark[i]) > QUIET_RANGE;
    if (strayed) for (let i = 0; i < VELOCITY; i++) landmark[i] = state[i];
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

  /** Sleep is all or nothing, since a body that sleeps against one that does not is woken at once. */
  isQuiet(body: Body): boolean {
    return !body.awake || body.quietSteps * this.timeStep >= QUIET_SECONDS;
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
