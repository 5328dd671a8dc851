import type { RigidBody, World } from '@dimforge/rapier3d-compat';
import type { Bounds } from '../geometry/bounds.ts';
import type { MassProperties } from '../geometry/inertia.ts';
import { applyPose, IDENTITY_POSE, type Pose } from '../geometry/pose.ts';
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
import { readContacts } from './contacts.ts';
import { xyz, xyzw } from './coordinates.ts';
import type { Rapier } from './rapier.ts';
import { describeShape, type Shape } from './shapes.ts';

export interface ColliderOptions {
  /** Without one, the collider is fixed. */
  readonly body?: Body;
  /** Gives the body its mass, in kg/m³. Without it the collider weighs nothing. */
  readonly density?: number;
  readonly layer?: Layer;
  /** It stands for a jagged shape, which would interlock where a box slides. */
  readonly isRough?: boolean;
}

export interface PhysicsSnapshot {
  readonly bytes: Uint8Array;
  readonly ownBodies: ReadonlySet<number>;
  readonly spareBodies: readonly number[];
  readonly changed: boolean;
  readonly leaving: { readonly bodies: number[]; readonly colliders: number[] };
}

/** Its ends are in rest space. An end with no body is fixed. */
export interface JointDraft {
  readonly a: Body | undefined;
  readonly b: Body | undefined;
  readonly from: Vec3;
  readonly to: Vec3;
  /** For a rope. With `moment`, in N·m, it also resists turning, as a bent bar does. */
  readonly length: number;
  readonly moment?: number;
  /** For a hinge. Limits are in radians. */
  readonly axis?: Vec3;
  readonly limits?: readonly [number, number];
}

export const FRICTION = 0.7;
const ROUGH_FRICTION = 1.3;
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
  heap: 0x0004_ffff,
  /** Meets only terrain, until `solidify` finds it clear of all else. */
  ghost: 0x0002_0004,
};
const MEETS_SOLID = 0xffff_0001;
export type Layer = keyof typeof LAYERS;

/** Rapier's numbers for a joint's three axes of turning, and a damping that stops one within a step. */
const TURNS = [3, 4, 5];
const GRIP = 1e4;
/** A hinge loses about this share of its speed in a second, or a door would swing for ever. */
const HINGE_DRAG = 0.5;

function ownWorld(rapier: Rapier, timeStep: number): World {
  const world = new rapier.World({ x: 0, y: -GRAVITY, z: 0 });
  world.timestep = timeStep;
  // Sweeping fast bodies would cost more than all else together. They look ahead for contacts instead.
  world.integrationParameters.maxCcdSubsteps = 0;
  world.integrationParameters.normalizedAllowedLinearError = ALLOWED_PENETRATION;
  return world;
}

/** One Rapier world. It takes and gives world space, and keeps Rapier's 32-bit coordinates near `origin`. */
export class Physics {
  protected readonly rapier: Rapier;
  protected readonly origin: Vec3;
  protected world: World;
  /** A fixed body at the origin, for the fixed ends of ropes. */
  private readonly post: number;
  protected ownBodies = new Set<number>();
  /** Removing a body makes Rapier's bindings visit every collider, so bodies are switched off and used again. */
  private spareBodies: number[] = [];
  protected changed = false;
  /**
   * These go just before the next step. Where a new collider takes the slot of one that was removed since the last
   * step, Rapier's broad phase keeps the old one's pairs for ever.
   */
  private leaving: PhysicsSnapshot['leaving'] = { bodies: [], colliders: [] };
  private readonly numbers = new Float32Array(4);

  constructor(rapier: Rapier, timeStep: number, origin: Vec3, world = ownWorld(rapier, timeStep)) {
    this.rapier = rapier;
    this.origin = origin;
    this.world = world;
    this.post = this.world.createRigidBody(rapier.RigidBodyDesc.fixed()).handle;
    this.ownBodies.add(this.post);
  }

  /** Whether anything was added, removed or pushed since the last step. */
  get isChanged(): boolean {
    return this.changed;
  }

  /** Only the rules put a body to rest: Rapier would stop one that is slowly toppling. It looks for contacts `lookAhead` metres along its path at most. */
  addBody(body: Body, { lookAhead = 0, damping = 0 } = {}): void {
    const spare = this.spareBodies.pop();
    const rigid =
      spare === undefined
        ? this.world.createRigidBody(this.rapier.RigidBodyDesc.dynamic().setCanSleep(false))
        : this.world.getRigidBody(spare);
    rigid.setEnabled(true);
    rigid.setSoftCcdPrediction(lookAhead);
    rigid.setAngularDamping(damping);
    rigid.setLinearDamping(0);
    body.handle = rigid.handle;
    this.ownBodies.add(body.handle);
    const { state } = body;
    rigid.setTranslation(xyz(subtract(vectorOf(state, POSITION), this.origin)), false);
    rigid.setRotation(
      { x: state[ROTATION], y: state[ROTATION + 1], z: state[ROTATION + 2], w: state[ROTATION + 3] },
      false,
    );
    this.match(body);
  }

  /** Rapier's solver groups: a collider pushes another only if each is in a group that the other answers. */
  setSolverGroups(collider: number, groups: number): void {
    this.world.colliders.raw.coSetSolverGroups(collider, groups);
  }

  /** With its colliders. Remove its joints first. */
  removeBody({ handle }: Body): void {
    this.leaving.bodies.push(handle);
    this.changed = true;
  }

  /** Takes out what is to be removed. */
  flush(): void {
    const { world } = this;
    const { bodies, colliders } = this.leaving;
    while (colliders.length > 0) world.removeCollider(world.getCollider(colliders.pop()!), true);
    while (bodies.length > 0) {
      const rigid = world.getRigidBody(bodies.pop()!);
      for (let i = rigid.numColliders() - 1; i >= 0; i--) world.removeCollider(rigid.collider(i), true);
      rigid.setEnabled(false);
      this.spareBodies.push(rigid.handle);
    }
  }

  setMass(body: Body, { mass, moments, axes }: MassProperties): void {
    this.rigid(body).setAdditionalMassProperties(mass, xyz(body.center), xyz(moments), xyzw(axes), false);
  }

  /** Makes it frozen, asleep or moving at the velocities of its state, as the body says. */
  match(body: Body): void {
    const rigid = this.rigid(body);
    const { Dynamic, Fixed } = this.rapier.RigidBodyType;
    if (rigid.isFixed() !== body.frozen) rigid.setBodyType(body.frozen ? Fixed : Dynamic, false);
    if (body.frozen) return;
    rigid.setLinvel(xyz(vectorOf(body.state, VELOCITY)), false);
    rigid.setAngvel(xyz(vectorOf(body.state, SPIN)), false);
    if (body.awake) rigid.wakeUp();
    else rigid.sleep();
    this.changed ||= body.awake;
  }

  /** A body that is not present keeps its colliders, but nothing meets them. */
  setPresent(body: Body, isPresent: boolean): void {
    this.rigid(body).setEnabled(isPresent);
  }

  /** In shares of its speed and spin, each second. */
  setDrag({ handle }: Body, drag: number): void {
    this.world.bodies.raw.rbSetLinearDamping(handle, drag);
    this.world.bodies.raw.rbSetAngularDamping(handle, drag);
  }

  /** The length of the next steps, and into how many the solver cuts each. */
  setStep(seconds: number, substeps: number): void {
    this.world.timestep = seconds;
    this.world.integrationParameters.numSolverIterations = substeps;
  }

  /** More passes of the solver over the contacts of this body, and of all that it touches. */
  setPasses({ handle }: Body, extra: number): void {
    this.world.bodies.raw.rbSetAdditionalPgsIterations(handle, extra);
  }

  /** `pose` takes the shape's space to rest space. Undefined where the shape is too thin to collide. */
  addCollider(
    shape: Shape,
    pose: Pose,
    { body, density = 0, layer = 'solid', isRough }: ColliderOptions = {},
  ): number | undefined {
    const described = describeShape(this.rapier, shape, density > 0);
    if (!described) return undefined;
    const [description, center] = described;
    const [x, y, z] = subtract(applyPose(pose, center), body?.pivot ?? this.origin);
    description
      .setTranslation(x, y, z)
      .setRotation(xyzw(pose.rotation))
      .setDensity(density)
      .setFriction(isRough ? ROUGH_FRICTION : FRICTION);
    description.setCollisionGroups(this.groupsOf(layer, body));
    if (density > 0) description.setContactSkin(RUBBLE_SKIN);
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
    this.leaving.colliders.push(handle);
    this.changed = true;
  }

  addJoint({ a, b, from, to, length, moment, axis, limits }: JointDraft): number {
    const { world, rapier } = this;
    const end = (body: Body | undefined, point: Vec3) => xyz(subtract(point, body?.pivot ?? this.origin));
    const holder = (body: Body | undefined) => world.getRigidBody(body?.handle ?? this.post);
    const data = axis
      ? rapier.JointData.revolute(end(b, to), end(a, from), xyz(axis))
      : rapier.JointData.rope(length, end(b, to), end(a, from));
    const joint = world.createImpulseJoint(data, holder(b), holder(a), true);
    const { raw } = world.impulseJoints;
    if (axis) raw.jointConfigureMotorVelocity(joint.handle, TURNS[0], 0, HINGE_DRAG);
    if (limits) raw.jointSetLimits(joint.handle, TURNS[0], ...limits);
    // A motor that aims for no speed, with a limit on its force, is friction.
    for (const turn of moment ? TURNS : []) {
      raw.jointConfigureMotorVelocity(joint.handle, turn, 0, GRIP);
      raw.jointSetMotorMaxForce(joint.handle, turn, moment!);
    }
    this.changed = true;
    return joint.handle;
  }

  removeJoint(joint: number): void {
    this.world.removeImpulseJoint(this.world.getImpulseJoint(joint), true);
    this.changed = true;
  }

  step(): void {
    const { world } = this;
    this.flush();
    // World.step would also visit every body and collider in JavaScript, to look for soft bodies.
    // prettier-ignore
    world.physicsPipeline.step(
      world.gravity, world.integrationParameters, world.islands, world.broadPhase, world.narrowPhase, world.bodies,
      world.colliders, world.softBodies, world.impulseJoints, world.multibodyJoints, world.ccdSolver,
    );
    this.changed = false;
  }

  /** Brings a body's state up to date after a step. Says whether it has moved in this step or the one before. */
  read(body: Body): boolean {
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
    raw.rbLinvel(body.handle, numbers);
    for (let i = 0; i < 3; i++) state[VELOCITY + i] = numbers[i];
    raw.rbAngvel(body.handle, numbers);
    for (let i = 0; i < 3; i++) state[SPIN + i] = numbers[i];
    if (sleeping) for (let i = 0; i < STATE_SIZE; i++) before[i] = state[i];
    return true;
  }

  /** With the number of pairs of colliders that it had to look at. */
  contactsOf(body: Body): { contacts: Contact[]; pairs: number } {
    return readContacts(this.world, this.origin, body, this.ownBodies.has(body.handle));
  }

  snapshot(): PhysicsSnapshot {
    return {
      bytes: this.world.takeSnapshot(),
      ownBodies: this.ownBodies,
      spareBodies: [...this.spareBodies],
      changed: this.changed,
      leaving: this.leaving,
    };
  }

  restore({ bytes, ownBodies, spareBodies, changed, leaving }: PhysicsSnapshot): void {
    this.world.free();
    this.world = this.rapier.World.restoreSnapshot(bytes);
    this.ownBodies = new Set(ownBodies);
    this.spareBodies = [...spareBodies];
    this.changed = changed;
    this.leaving = leaving;
  }

  dispose(): void {
    this.world.free();
  }

  protected groupsOf(layer: Layer, _body?: Body): number {
    return LAYERS[layer];
  }

  protected rigid(body: Pick<Body, 'handle'>): RigidBody {
    return this.world.getRigidBody(body.handle);
  }
}
