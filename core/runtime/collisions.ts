import { boundsCenter, boundsOfPoints, boundsSize, grow } from '../geometry/bounds.ts';
import { unapplyPose } from '../geometry/pose.ts';
import { add, addScaled, dot, length, normalize, scale, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import { velocityAt, type Body } from '../physics/body.ts';
import type { Contact } from '../physics/physics.ts';
import { heightOverPart } from '../structure/parts.ts';
import type { Owner } from './cover.ts';
import type { Island } from './islands.ts';
import type { Simulation } from './simulation.ts';

/** One of the two things in a collision: an object's parts on one holder, a ball, or the ground. */
export interface Side {
  readonly owner?: Owner;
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
  readonly sides: readonly [Side, Side];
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
export function gatherCollisions(simulation: Simulation, watched: ReadonlySet<Body>): Collision[] {
  const { physics, coverer, islands } = simulation.bodies;
  const sides = new Map<unknown, Side & { readonly index: number }>();
  const sideOf = (collider: number): Side & { readonly index: number } => {
    const owner = coverer.owners.get(collider);
    const projectile = owner ? undefined : simulation.bodies.projectileWith(collider);
    const key = owner ?? projectile;
    if (!sides.has(key)) {
      const island = owner && owner.holder >= 0 ? islands.all[owner.holder] : undefined;
      sides.set(key, {
        index: sides.size,
        owner,
        island,
        body: island?.body ?? projectile?.body,
        mass: island?.inertia.mass ?? projectile?.mass ?? 0,
      });
    }
    return sides.get(key)!;
  };

  const found: { first: Side; second: Side; key: number; contact: Contact; sign: number }[] = [];
  physics.forEachContact(watched, (contact) => {
    const [a, b] = [sideOf(contact.first), sideOf(contact.second)];
    if (!(a.body && watched.has(a.body)) && !(b.body && watched.has(b.body))) return;
    const [first, second] = a.index < b.index ? [a, b] : [b, a];
    found.push({ first, second, key: first.index * 0x100_0000 + second.index, contact, sign: first === a ? 1 : -1 });
  });

  return [...groupBy(found, ({ key }) => key).values()].flatMap((group) => {
    const { first, second } = group[0];
    const before = ({ body }: Side, point: Vec3): Vec3 => (body ? velocityAt(body, point, body.before) : ZERO);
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
export function partsAt(simulation: Simulation, { owner }: Side, touch: Touch, sunk: number): number[] {
  if (!owner || owner.object < 0) return [];
  const { structure, queries } = simulation;
  const pose = queries.poseOf(owner.object, owner.holder);
  const coordinates: number[] = [];
  for (const point of touch.points) coordinates.push(...unapplyPose(pose, point));
  const zone = boundsOfPoints(coordinates);
  const reach = CONTACT_REACH + sunk / 2;
  const near = queries.partsIn(owner.object, owner.holder, grow(zone, reach));
  if (near.length < 2) return near;
  const [center, radius] = [boundsCenter(zone), length(boundsSize(zone)) / 2 + reach];
  return near.filter((part) => heightOverPart(structure.assetOf(part), structure.rowOf(part), center) <= radius);
}
