import { boundsCenter, boundsOfPoints, boundsSize, grow } from '../../geometry/bounds.ts';
import { unapplyPose } from '../../geometry/pose.ts';
import { add, addScaled, dot, length, normalize, scale, subtract, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { groupBy } from '../../group-by.ts';
import { velocityAt, type Body, type Contact } from '../../physics/body.ts';
import { heightOverPart } from '../../structure/parts.ts';
import type { Island } from '../state/islands.ts';
import type { Side } from '../state/port.ts';
import type { State } from '../state/state.ts';
import type { Rules } from './rules.ts';

/** One of the two things in a collision: an object's parts on one holder, a ball, or the ground. */
export interface Party {
  readonly owner?: Side;
  readonly body?: Body;
  readonly island?: Island;
  /** Of its body; 0 for what is fixed. */
  readonly mass: number;
}

export interface Touch {
  readonly points: readonly Vec3[];
  readonly point: Vec3;
  /** On the second side; the first takes its opposite. */
  readonly impulse: Vec3;
}

/** All the contacts of one step between two sides, in world space. */
export interface Collision {
  readonly sides: readonly [Party, Party];
  readonly touches: readonly Touch[];
  readonly point: Vec3;
  /** From the first side to the second. */
  readonly normal: Vec3;
  /** N·s. */
  readonly impulse: number;
  /** The fastest that the sides were closing, in m/s, and the energy that stopping them took, in joules. */
  readonly speed: number;
  readonly energy: number;
  /** The speed of the faster side there, before the step. */
  readonly fastest: number;
}

/** Parts this near a contact share it, in metres. It spans a tile, so that the cell behind takes its share. */
const CONTACT_REACH = 0.04;

/** The collisions of the last step in which at least one side is a watched body. */
export function gatherCollisions(
  state: State,
  contacts: readonly Contact<Side>[],
  watched: ReadonlySet<Body>,
): Collision[] {
  const sides = new Map<unknown, Party & { readonly index: number }>();
  const sideOf = (side: Side): Party & { readonly index: number } => {
    const { mover, holder } = side;
    const island = state.islands[holder];
    const party = {
      index: sides.size,
      owner: side,
      island,
      body: (island ?? mover)?.body,
      mass: (island?.inertia ?? mover)?.mass ?? 0,
    };
    if (!sides.has(mover ?? side)) sides.set(mover ?? side, party);
    return sides.get(mover ?? side)!;
  };
  const found = contacts.flatMap((contact) => {
    const [a, b] = [sideOf(contact.first), sideOf(contact.second)];
    if (!(a.body && watched.has(a.body)) && !(b.body && watched.has(b.body))) return [];
    const [first, second] = a.index < b.index ? [a, b] : [b, a];
    return [{ first, second, key: first.index * 0x100_0000 + second.index, contact, sign: first === a ? 1 : -1 }];
  });

  return [...groupBy(found, ({ key }) => key).values()].flatMap((group) => {
    const { first, second } = group[0];
    const before = ({ body }: Party, point: Vec3): Vec3 => (body ? velocityAt(body, point, body.before) : ZERO);
    const touches: Touch[] = [];
    // prettier-ignore
    let impulse = 0, energy = 0, speed = 0, fastest = 0, weighted = ZERO;
    for (const { contact, sign } of group) {
      const points = contact.points();
      if (points.length === 0 || !(contact.impulse > 0)) continue;
      const point = scale(points.reduce(add), 1 / points.length);
      const closing = Math.max(sign * dot(subtract(before(first, point), before(second, point)), contact.normal), 0);
      touches.push({ points, point, impulse: scale(contact.normal, sign * contact.impulse) });
      impulse += contact.impulse;
      energy += (contact.impulse * closing) / 2;
      speed = Math.max(speed, closing);
      fastest = Math.max(fastest, length(before(first, point)), length(before(second, point)));
      weighted = addScaled(weighted, point, contact.impulse);
    }
    if (touches.length === 0) return [];
    const normal = normalize(touches.map((touch) => touch.impulse).reduce(add));
    return [
      {
        sides: [first, second] as const,
        touches,
        point: scale(weighted, 1 / impulse),
        normal,
        impulse,
        speed,
        energy,
        fastest,
      },
    ];
  });
}

/** The side's unbroken parts at a touch. `sunk` is how far the sides may have passed into each other. */
export function partsAt(rules: Rules, { owner }: Party, touch: Touch, sunk: number): number[] {
  if (!owner || owner.object < 0) return [];
  const { structure, queries } = rules;
  const pose = queries.placeOf(owner.object, owner.holder);
  const coordinates: number[] = [];
  for (const point of touch.points) coordinates.push(...unapplyPose(pose, point));
  const zone = boundsOfPoints(coordinates);
  const reach = CONTACT_REACH + sunk / 2;
  const near = queries.partsIn(owner.object, owner.holder, grow(zone, reach));
  if (near.length < 2) return near;
  const [center, radius] = [boundsCenter(zone), length(boundsSize(zone)) / 2 + reach];
  return near.filter((part) => heightOverPart(structure.assetOf(part), structure.rowOf(part), center) <= radius);
}
