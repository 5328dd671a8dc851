import {
  add,
  addScaled,
  clamp,
  cross,
  dot,
  length,
  normalize,
  scale,
  subtract,
  UP,
  ZERO,
  type Vec3,
} from '../../../geometry/vector.ts';
import { centerOfBody, SPIN, vectorOf, VELOCITY, type Body, type Contact, type Mover } from '../../../physics/body.ts';
import { GRAVITY } from '../../../structure/materials.ts';
import type { Island } from '../../state/islands.ts';
import type { Joint } from '../../state/joints.ts';
import type { Side } from '../../state/port.ts';
import type { State } from '../../state/state.ts';

/** All the contacts of one step between a body and one other thing, that push it much the same way. In world space. */
export interface Bearing {
  readonly contacts: Contact<Side>[];
  /** What it is with: a body, standing parts, or else something inert such as the ground. */
  readonly partner: Island | Mover | undefined;
  readonly isOnParts: boolean;
  /** The way that the body is pushed, where, and by how many N·s. */
  normal: Vec3;
  point: Vec3;
  pressed: number;
  /** The same with friction, on the body, and what turns the body about that point. */
  impulse: Vec3;
  turning: Vec3;
  /** The fastest that the two were closing, in m/s, and how the partner was moving where it was fastest. */
  closing: number;
  theirs: Vec3;
  /** What stopping them took, in joules. */
  energy: number;
}

/** What a joint did to a body in one step. In world space, in N·s and N·m·s. */
export interface Pull {
  readonly joint: Joint;
  /** The body's own part, and the one at the other end. */
  readonly part: number;
  readonly other: number;
  readonly point: Vec3;
  impulse: Vec3;
  turning: Vec3;
}

/** All that acted on one body in the last step. */
export interface Reading {
  readonly owner: Island | Mover;
  readonly island: Island | undefined;
  readonly bearings: readonly Bearing[];
  readonly pulls: Pull[];
  /** It touches one of the game's kinematic bodies, whose forces know no limit. */
  readonly isForced: boolean;
}

/** Contacts are one bearing while the cosine between their normals is above this. */
const ALIKE = 0.7;

export function massOfMoving(moving: Island | Mover): number {
  return 'inertia' in moving ? moving.inertia.mass : moving.mass;
}

export function asIsland(moving: Island | Mover | undefined): Island | undefined {
  return moving && 'inertia' in moving ? moving : undefined;
}

export function gatherBearings(state: State, owner: Island | Mover, contacts: readonly Contact<Side>[]): Reading {
  const bearings: Bearing[] = [];
  const own = pointSpeeds(owner.body);
  const others = new Map<Body, ReturnType<typeof pointSpeeds>>();
  for (const contact of withGuesses(state, owner, contacts)) {
    const { other, normal, center, impulse } = contact;
    const partner = other.holder >= 0 ? state.islands[other.holder] : other.mover;
    const isOnParts = !partner && other.object >= 0 && state.structure.standingCounts[other.object] > 0;
    let bearing = bearings.find(
      (each) =>
        each.partner === partner && each.isOnParts === isOnParts && dot(each.contacts[0].normal, normal) > ALIKE,
    );
    if (!bearing)
      bearings.push(
        (bearing = {
          contacts: [],
          partner,
          isOnParts,
          normal,
          point: ZERO,
          pressed: 0,
          impulse: ZERO,
          turning: ZERO,
          closing: 0,
          theirs: ZERO,
          energy: 0,
        }),
      );
    if (partner?.body.awake && !others.has(partner.body)) others.set(partner.body, pointSpeeds(partner.body));
    const [before, after] = own(center);
    const [theirsBefore, theirsAfter] = (partner && others.get(partner.body)?.(center)) ?? STILL;
    const closing = Math.max(dot(subtract(theirsBefore, before), normal), 0);
    bearing.contacts.push(contact);
    bearing.pressed += impulse;
    bearing.point = addScaled(bearing.point, center, impulse);
    bearing.impulse = addScaled(bearing.impulse, normal, impulse);
    bearing.closing = Math.max(bearing.closing, closing);
    if (length(theirsBefore) > length(bearing.theirs)) bearing.theirs = theirsBefore;
    // A contact that is seen ahead takes two steps to stop a body.
    bearing.energy += (impulse * (closing + clamp(dot(subtract(theirsAfter, after), normal), 0, closing))) / 2;
  }
  for (const bearing of bearings) {
    bearing.point = scale(bearing.point, 1 / bearing.pressed);
    bearing.normal = normalize(bearing.impulse);
  }
  return {
    owner,
    island: asIsland(owner),
    bearings,
    pulls: [],
    isForced: contacts.some(({ other }) => other.kinematic),
  };
}

/** Contacts that could not be measured share what the others leave unexplained of the body's change of momentum. */
function withGuesses(
  { pace }: State,
  owner: Island | Mover,
  contacts: readonly Contact<Side>[],
): readonly Contact<Side>[] {
  const unmeasured = contacts.filter(({ impulse }) => impulse === 0).length;
  if (unmeasured === 0) return contacts;
  const { state, before } = owner.body;
  const gained = addScaled(
    subtract(vectorOf(state, VELOCITY), vectorOf(before, VELOCITY)),
    UP,
    GRAVITY * pace.stepSeconds,
  );
  const left = contacts.reduce(
    (sum, { normal, impulse }) => addScaled(sum, normal, -impulse),
    scale(gained, massOfMoving(owner)),
  );
  return contacts
    .map((contact) => (contact.impulse > 0 ? contact : { ...contact, impulse: dot(left, contact.normal) / unmeasured }))
    .filter(({ impulse }) => impulse > 0);
}

const STILL = [ZERO, ZERO];

/** Gives a point's velocity before the step and after it. */
function pointSpeeds(body: Body): (point: Vec3) => Vec3[] {
  const center = centerOfBody(body);
  return (point) =>
    [body.before, body.state].map((state) =>
      add(vectorOf(state, VELOCITY), cross(vectorOf(state, SPIN), subtract(point, center))),
    );
}
