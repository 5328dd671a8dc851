import { momentumOf, spinFrom, type MassProperties } from '../geometry/inertia.ts';
import {
  applyPose,
  conjugate,
  IDENTITY_POSE,
  multiplyRotations,
  normalizeRotation,
  rotate,
  type Pose,
  type Quat,
} from '../geometry/pose.ts';
import { add, addScaled, cross, dot, scale, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';

/** Where each quantity starts in a body's state. */
export const POSITION = 0;
export const ROTATION = 3;
export const VELOCITY = 7;
export const SPIN = 10;
export const STATE_SIZE = 13;

/** A body that stays within this (in metres, and half-radians) for this many seconds may sleep, however it jitters. */
export const QUIET_RANGE = 0.015;
const QUIET_SECONDS = 1;

/** A rigid body as the runtime sees it: plain data, kept up to date by `Physics`, so reading it costs no call into Rapier. */
export interface Body {
  /** Its number in the physics engine, once it has been added. */
  handle: number;
  /** The point of rest space that is the body's origin. */
  readonly pivot: Vec3;
  /** The centre of mass, from the pivot, in rest space. */
  center: Vec3;
  /** The origin's position, the rotation, the velocity of the centre of mass, and the spin. */
  readonly state: number[];
  /** The same, one step earlier. */
  readonly before: number[];
  awake: boolean;
  /** It is fixed in place, and costs nothing, until a rule wakes it. */
  frozen: boolean;
  /** A recent position and rotation, and the steps for which it has hardly moved from them. */
  readonly quietPose: number[];
  quietSteps: number;
}

export interface Motion {
  /** Rest space to world space. */
  readonly pose: Pose;
  /** Of the pivot. */
  readonly velocity: Vec3;
  readonly spin: Vec3;
}

/** A body that is no island: a thrown ball, or one of the game's own. */
export interface Mover {
  readonly body: Body;
  mass: number;
}

export const AT_REST: Motion = { pose: IDENTITY_POSE, velocity: ZERO, spin: ZERO };

/** Written out, since a joined or spread array may be of another make, and V8 would then compile all that reads bodies again. */
// prettier-ignore
function stateOf(position: Vec3, rotation: ArrayLike<number>, velocity: Vec3, spin: Vec3): number[] {
  return [
    position[0], position[1], position[2], rotation[0], rotation[1], rotation[2], rotation[3],
    velocity[0], velocity[1], velocity[2], spin[0], spin[1], spin[2],
  ];
}

/** The state that it would have at these velocities. */
export function stateWith({ state }: Body, velocity: Vec3, spin: Vec3): number[] {
  return stateOf(vectorOf(state, POSITION), state.slice(ROTATION, VELOCITY), velocity, spin);
}

/** With states of its own. */
export function copyBody(body: Body, state = body.state.slice(), before = body.before.slice()): Body {
  const { handle, pivot, center, quietPose, awake, frozen, quietSteps } = body;
  return { handle, pivot, center, state, before, quietPose, awake, frozen, quietSteps };
}

export function createBody(pivot: Vec3, { pose, velocity, spin }: Motion): Body {
  const state = stateOf(applyPose(pose, pivot), pose.rotation, velocity, spin);
  const quietPose = state.slice(0, VELOCITY);
  // Rapier's handles are floats. V8 boxes one anew for each call, unless its field has held something else.
  return {
    handle: undefined!,
    pivot,
    center: ZERO,
    state,
    before: state.slice(),
    quietPose,
    awake: true,
    frozen: false,
    quietSteps: 0,
  };
}

/** Wakes it. */
export function setMotion(body: Body, velocity: Vec3, spin: Vec3): void {
  for (let axis = 0; axis < 3; axis++) {
    body.state[VELOCITY + axis] = velocity[axis];
    body.state[SPIN + axis] = spin[axis];
  }
  body.awake = true;
  body.frozen = false;
  body.quietSteps = 0;
}

export function stopBody(body: Body): void {
  body.state.fill(0, VELOCITY);
  body.awake = false;
}

export function isQuiet(body: Body, timeStep: number): boolean {
  return !body.awake || body.quietSteps * timeStep >= QUIET_SECONDS;
}

export function vectorOf(state: readonly number[], at: number): Vec3 {
  return [state[at], state[at + 1], state[at + 2]];
}

export function rotationOf(state: readonly number[]): Quat {
  return normalizeRotation([state[ROTATION], state[ROTATION + 1], state[ROTATION + 2], state[ROTATION + 3]]);
}

/** Rest space to world space. */
export function poseOfBody({ state, pivot }: Body): Pose {
  const rotation = rotationOf(state);
  return { rotation, position: subtract(vectorOf(state, POSITION), rotate(rotation, pivot)) };
}

export function centerOfBody({ state, center }: Body): Vec3 {
  return add(vectorOf(state, POSITION), rotate(rotationOf(state), center));
}

/** v + ω × r at a point of world space, now or by another state's velocities. */
export function velocityAt(body: Body, point: Vec3, state: readonly number[] = body.state): Vec3 {
  return add(vectorOf(state, VELOCITY), cross(vectorOf(state, SPIN), subtract(point, centerOfBody(body))));
}

const blended: [number, number, number, number] = [0.5, 0.5, 0.5, 0.5];

/** Writes the id and the pose `blend` of the way through the last step: a row of a frame's poses. */
export function writePoseRow(
  rows: Float64Array,
  at: number,
  id: number,
  { state, before, pivot }: Body,
  blend: number,
): void {
  let alike = 0;
  for (let i = ROTATION; i < VELOCITY; i++) alike += state[i] * before[i];
  const back = 1 - blend;
  const turnBack = alike < 0 ? -back : back;
  for (let i = 0; i < 4; i++) blended[i] = before[ROTATION + i] * turnBack + state[ROTATION + i] * blend;
  const size = Math.sqrt(
    blended[0] * blended[0] + blended[1] * blended[1] + blended[2] * blended[2] + blended[3] * blended[3],
  );
  for (let i = 0; i < 4; i++) blended[i] /= size;
  const turned = rotate(blended, pivot);
  rows[at] = id;
  for (let i = 0; i < 3; i++) rows[at + 1 + i] = before[i] * back + state[i] * blend - turned[i];
  for (let i = 0; i < 4; i++) rows[at + 4 + i] = blended[i];
}

/** A copy that has coasted on for so many seconds: its last step led from where the body is. */
export function coasted(body: Body, seconds: number): Body {
  const { state } = body;
  const position = vectorOf(state, POSITION);
  const [x, y, z] = scale(vectorOf(state, SPIN), seconds / 2);
  const rotation = multiplyRotations([x, y, z, 1], rotationOf(state));
  return copyBody(body, stateOf(addScaled(position, velocityAt(body, position), seconds), rotation, ZERO, ZERO), state);
}

/** The motion that a body gains from an impulse at a point, both in world space. */
export function motionAfter(
  body: Body,
  inertia: MassProperties,
  point: Vec3,
  impulse: Vec3,
): [velocity: Vec3, spin: Vec3] {
  const rotation = rotationOf(body.state);
  const turning = rotate(conjugate(rotation), cross(subtract(point, centerOfBody(body)), impulse));
  return [
    addScaled(vectorOf(body.state, VELOCITY), impulse, 1 / inertia.mass),
    add(vectorOf(body.state, SPIN), rotate(rotation, spinFrom(inertia, turning))),
  ];
}

/** In joules, at this velocity and spin. */
export function kineticEnergy(body: Body, inertia: MassProperties, velocity: Vec3, spin: Vec3): number {
  const own = rotate(conjugate(rotationOf(body.state)), spin);
  return (inertia.mass * dot(velocity, velocity) + dot(own, momentumOf(inertia, own))) / 2;
}

/** A collider of a body that pressed on something in the last step. In world space. */
export interface Contact<Thing = number> {
  readonly own: Thing;
  readonly other: Thing;
  /** N·s along the normal, which is the way that the body was pushed. Friction cannot be read, and against triangles neither can this: it is 0. */
  readonly impulse: number;
  readonly normal: Vec3;
  /** x, y, z of each corner of the contact, and the point at which the impulse acts. */
  readonly points: readonly number[];
  readonly center: Vec3;
}
