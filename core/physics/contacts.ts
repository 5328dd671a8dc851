import type { World } from '@dimforge/rapier3d-compat';
import { applyPose, type Pose } from '../geometry/pose.ts';
import { add, addScaled, length, normalize, scale, vectorAt, ZERO, type Vec3 } from '../geometry/vector.ts';
import { vectorOf, VELOCITY, type Body, type Contact } from './body.ts';

/** A corner this far from touching, in metres, still bounds the contact. */
const NEAR = 0.02;
/** Against triangles, so does one this much farther than the nearest. */
const BUMPS = 0.06;
const numbers = new Float32Array(4);

/** One corner of a contact, in the space of a collider. */
interface Corner {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly gap: number;
  readonly impulse: number;
}

/**
 * Reads Rapier's raw pairs, since its wrappers would cost twice as much. Points are taken from the body's own colliders
 * if `isSimple`, and else from the others, since those of a game's compound shape lie in the space of a piece of it.
 */
export function readContacts(
  world: World,
  origin: Vec3,
  { handle, before }: Pick<Body, 'handle' | 'before'>,
  isSimple: boolean,
): { contacts: Contact[]; pairs: number } {
  const [bodies, colliders, narrowPhase] = [world.bodies.raw, world.colliders.raw, world.narrowPhase.raw];
  const contacts: Contact[] = [];
  const others: number[] = [];
  const list = (other: number): void => void others.push(other);
  const count = bodies.rbNumColliders(handle);
  const travel = NEAR + 2 * length(vectorOf(before, VELOCITY)) * world.timestep;
  let pairs = 1 + count / 4;
  for (let index = 0; index < count; index++) {
    const own = bodies.rbCollider(handle, index);
    others.length = 0;
    narrowPhase.contact_pairs_with(own, list);
    for (const other of others) {
      const pair = colliders.coParent(other) === handle ? undefined : narrowPhase.contact_pair(own, other);
      if (!pair) continue;
      const isFirst = pair.collider1() === own;
      const manifolds = pair.numContactManifolds();
      const corners: Corner[] = [];
      for (let at = 0; at < manifolds; at++) {
        const manifold = pair.contactManifold(at)!;
        let normal: Vec3 | undefined;
        // Where there are several, Rapier solves a copy of them, and leaves these with no impulses.
        for (
          let corner = manifolds > 1 || manifold.num_solver_contacts() > 0 ? manifold.num_contacts() : 0;
          corner-- > 0;
        ) {
          const [gap, impulse] = [manifold.contact_dist(corner), manifolds > 1 ? 0 : manifold.contact_impulse(corner)];
          if (impulse === 0 && gap > (manifolds > 1 ? travel : NEAR)) continue;
          if (!normal) manifold.normal(numbers);
          normal ??= scale(vectorAt(numbers, 0), isFirst ? -1 : 1);
          if (isFirst === isSimple) manifold.contact_local_p1(corner, numbers);
          else manifold.contact_local_p2(corner, numbers);
          corners.push({ point: vectorAt(numbers, 0), normal, gap, impulse });
        }
        manifold.free();
      }
      pair.free();
      pairs += 0.5 + manifolds / 4 + corners.length / 8;
      if (manifolds > 1 ? corners.length > 0 : corners.some(({ impulse }) => impulse > 0))
        contacts.push(contactOf(own, other, corners, poseOfCollider(world, origin, isSimple ? own : other)));
    }
  }
  return { contacts, pairs };
}

function contactOf(own: number, other: number, corners: readonly Corner[], pose: Pose): Contact {
  const points: number[] = [];
  // prettier-ignore
  let impulse = 0, nearest = Infinity, total = 0, center = ZERO, normal = ZERO;
  for (const corner of corners) {
    impulse += corner.impulse;
    nearest = Math.min(nearest, corner.gap);
  }
  for (const corner of corners) {
    const weight = impulse > 0 ? corner.impulse : nearest + BUMPS - corner.gap;
    if (weight < 0) continue;
    const point = applyPose(pose, corner.point);
    points.push(point[0], point[1], point[2]);
    total += weight;
    center = addScaled(center, point, weight);
    normal = addScaled(normal, corner.normal, weight);
  }
  return { own, other, impulse, normal: normalize(normal), points, center: scale(center, 1 / total) };
}

function poseOfCollider({ colliders: { raw } }: World, origin: Vec3, collider: number): Pose {
  raw.coTranslation(collider, numbers);
  const position = add(vectorAt(numbers, 0), origin);
  raw.coRotation(collider, numbers);
  return { position, rotation: [numbers[0], numbers[1], numbers[2], numbers[3]] };
}
