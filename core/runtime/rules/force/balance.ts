import { momentumOf } from '../../../geometry/inertia.ts';
import { conjugate, rotate } from '../../../geometry/pose.ts';
import {
  add,
  addScaled,
  clamp,
  cross,
  dot,
  length,
  normalize,
  perpendicular,
  scale,
  subtract,
  UP,
  vectorAt,
  ZERO,
  type Vec3,
} from '../../../geometry/vector.ts';
import { centerOfBody, rotationOf } from '../../../physics/body.ts';
import { GRAVITY } from '../../../structure/materials.ts';
import { applyLower, applyUpper, invertFactor } from '../../../structure/stress/blocks.ts';
import type { Joint } from '../../state/joints.ts';
import type { State } from '../../state/state.ts';
import type { Bearing, Pull, Reading } from './bearings.ts';

/** One way in which something could have pushed or turned a body, and how readily. */
interface Channel {
  readonly force: Vec3;
  readonly turn: Vec3;
  readonly weight: number;
  give(amount: number): void;
}

const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** Where a joint could have done it, friction is this much less likely to have. */
const BESIDE_A_JOINT = 0.05;
/** Friction is no more than this share of the force that presses. */
const MOST_FRICTION = 1.3;
/** A rope that is this much short of its length is slack, in metres. */
const SLACK = 0.01;
const DAMPING = 1e-5;

const matrix = new Float64Array(36);
const answer = new Float64Array(6);

/**
 * Rapier tells neither friction nor the force in a joint. They are whatever the body's change of momentum leaves
 * unexplained, shared as evenly as will explain it. `known` has the force on each joint's `a` end, for those that the
 * body at their other end tells better. `gained` is its change of velocity and of spin in a step: the mean of several is
 * far steadier than any one step's contacts, which chatter.
 */
export function balance(
  state: State,
  { island, bearings, pulls }: Reading,
  joints: readonly Joint[],
  known: (joint: Joint) => Vec3 | undefined,
  gained: readonly number[],
): void {
  const { body, inertia, reach, id } = island!;
  const [center, rotation] = [centerOfBody(body), rotationOf(body.state)];
  let force = scale(addScaled(vectorAt(gained, 0), UP, GRAVITY * state.pace.stepSeconds), inertia.mass);
  let turn = rotate(rotation, momentumOf(inertia, rotate(conjugate(rotation), vectorAt(gained, 1))));
  const explain = (point: Vec3, impulse: Vec3): void => {
    force = subtract(force, impulse);
    turn = subtract(turn, cross(subtract(point, center), impulse));
  };
  const channels: Channel[] = [];
  const pushing = (
    point: Vec3,
    way: Vec3,
    weight: number,
    onto: { impulse: Vec3 },
    least = -Infinity,
    most = Infinity,
  ): void => {
    const give = (amount: number): void =>
      void (onto.impulse = addScaled(onto.impulse, way, clamp(amount, least, most)));
    channels.push({ force: way, turn: scale(cross(subtract(point, center), way), 1 / reach), weight, give });
  };

  for (const joint of joints) {
    const isA = state.structure.holders[joint.a] === id;
    const [part, other] = isA ? [joint.a, joint.b] : [joint.b, joint.a];
    const point = state.placeOf(part, isA ? joint.from : joint.to);
    const span = subtract(state.placeOf(other, isA ? joint.to : joint.from), point);
    if (!joint.axis && !joint.moment && length(span) < joint.length - SLACK) continue;
    const told = known(joint);
    const pull: Pull = {
      joint,
      part,
      other,
      point,
      impulse: told ? scale(told, isA ? state.pace.stepSeconds : -state.pace.stepSeconds) : ZERO,
      turning: ZERO,
    };
    pulls.push(pull);
    if (told) explain(point, pull.impulse);
    else if (joint.axis) for (const way of AXES) pushing(point, way, 1, pull);
    else if (length(span) >= joint.length - SLACK) pushing(point, normalize(span), 1, pull, 0);
    const most = joint.moment === undefined ? Infinity : joint.moment * state.pace.stepSeconds;
    for (const way of told || !(joint.axis || joint.moment) ? [] : AXES) {
      const give = (amount: number): void =>
        void (pull.turning = addScaled(pull.turning, way, clamp(amount * reach, -most, most)));
      channels.push({ force: ZERO, turn: way, weight: BESIDE_A_JOINT, give });
    }
  }
  const readiness =
    (channels.length > 0 ? BESIDE_A_JOINT : 1) / bearings.reduce((sum, { pressed }) => sum + pressed, 0);
  for (const bearing of bearings) {
    const { point, normal, pressed } = bearing;
    for (const { center: at, normal: way, impulse } of bearing.contacts) explain(at, scale(way, impulse));
    for (const way of [perpendicular(normal), cross(normal, perpendicular(normal))])
      pushing(point, way, readiness * pressed, bearing, -MOST_FRICTION * pressed, MOST_FRICTION * pressed);
    for (const corner of cornersOf(bearing)) {
      const give = (amount: number): void => {
        bearing.impulse = addScaled(bearing.impulse, normal, amount);
        bearing.turning = addScaled(bearing.turning, cross(subtract(corner, point), normal), amount);
      };
      channels.push({
        force: normal,
        turn: scale(cross(subtract(corner, center), normal), 1 / reach),
        weight: (readiness * pressed) / 4,
        give,
      });
    }
  }
  share(channels, force, scale(turn, 1 / reach));
  for (const bearing of bearings) {
    const pressed = dot(bearing.impulse, bearing.normal);
    // A contact never pulls.
    if (pressed <= 0) bearing.impulse = bearing.turning = ZERO;
    bearing.energy *= clamp(pressed / bearing.pressed, 0, 2);
    bearing.pressed = Math.max(pressed, 1e-9);
  }
}

/** Its outermost points, in four directions. */
function cornersOf({ contacts, normal }: Bearing): Vec3[] {
  const [u, v] = [perpendicular(normal), cross(normal, perpendicular(normal))];
  return [add(u, v), subtract(u, v), subtract(v, u), scale(add(u, v), -1)].map(([x, y, z]) => {
    let [corner, most] = [ZERO, -Infinity];
    for (const { points } of contacts) {
      for (let at = 0; at < points.length; at += 3) {
        const out = x * points[at] + y * points[at + 1] + z * points[at + 2];
        if (out > most) [corner, most] = [vectorAt(points, at / 3), out];
      }
    }
    return corner;
  });
}

/** The least weighted sum of squares that gives this force and turn. */
function share(channels: readonly Channel[], force: Vec3, turn: Vec3): void {
  const columns = channels.map((channel) => [...channel.force, ...channel.turn]);
  matrix.fill(0);
  columns.forEach((column, at) => {
    for (let i = 0; i < 6; i++)
      for (let j = 0; j < 6; j++) matrix[6 * i + j] += channels[at].weight * column[i] * column[j];
  });
  for (let i = 0; i < 6; i++) answer[i] = matrix[7 * i] += DAMPING;
  invertFactor(matrix, 0, answer);
  answer.set(force);
  answer.set(turn, 3);
  applyLower(matrix, 0, answer, 0);
  applyUpper(matrix, 0, answer, 0);
  channels.forEach(({ weight, give }, at) =>
    give(weight * columns[at].reduce((sum, value, i) => sum + value * answer[i], 0)),
  );
}
