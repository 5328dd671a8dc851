import type { Collider, Ray, World } from '@dimforge/rapier3d-compat';
import type { RayHit } from '../geometry/convex-queries.ts';
import { addScaled, distance, dot, length, scale, subtract, UP, type Vec3 } from '../geometry/vector.ts';
import { SPIN, VELOCITY, type Mover } from './body.ts';
import { vec3Of, xyz } from './coordinates.ts';
import type { GameHit, GamePort, GameTarget } from './game-port.ts';
import { SPALL_COLLIDERS, type GameRoster } from './game-roster.ts';
import type { Rapier } from './rapier.ts';

/** Stands in for a ray with no end, in metres. */
const FARTHEST = 1e9;
/** A point is on a surface if it is no deeper than the first, and a blast if it is no deeper than the second. In metres. */
const GRAZING = 0.001;
const SKIN_DEEP = 0.02;
/** Deeper than this in anything but a height field, a point is in a wall or a cave, and not under the ground. In metres. */
const DEEPEST = 2;

/** Answers the rules' questions about the game's colliders. */
export class GameColliders implements GamePort {
  private readonly rapier: Rapier;
  private readonly world: World;
  private readonly roster: GameRoster;
  private readonly guests: ReadonlyMap<number, Mover>;
  private readonly affects: ((collider: Collider) => boolean) | undefined;

  constructor(
    rapier: Rapier,
    world: World,
    roster: GameRoster,
    guests: ReadonlyMap<number, Mover>,
    affects: GameColliders['affects'],
  ) {
    this.rapier = rapier;
    this.world = world;
    this.roster = roster;
    this.guests = guests;
    this.affects = affects;
  }

  hitsAlong(origin: Vec3, direction: Vec3, reach: number): GameHit[] {
    if (!this.affects) return [];
    return this.crossings(origin, direction, reach, (collider) => !SPALL_COLLIDERS.has(collider))
      .filter((hit) => hit.distance > 0 && this.affects!(hit.collider))
      .sort((a, b) => a.distance - b.distance);
  }

  targetsNear(center: Vec3, reach: number): GameTarget[] {
    if (!this.affects) return [];
    const near = new Set(this.roster.newcomers());
    this.world.collidersWithAabbIntersectingAabb(xyz(center), xyz([reach, reach, reach]), (collider) => {
      near.add(collider);
      return true;
    });
    return [...near].filter(isGames).flatMap((collider) => {
      const nearest = collider.projectPoint(xyz(center), true);
      const point = nearest && vec3Of(nearest.point);
      if (!point || distance(point, center) > reach || !this.affects!(collider)) return [];
      const rigid = collider.parent();
      return {
        collider,
        body: rigid?.handle,
        mass: rigid?.isDynamic() ? rigid.mass() : Infinity,
        volume: collider.volume(),
        point,
        middle: vec3Of(collider.translation()),
        holdsCenter: this.depthIn(collider, center) > SKIN_DEEP,
      };
    });
  }

  isCovered(origin: Vec3, direction: Vec3, reach: number, isCover: (collider: Collider) => boolean): boolean {
    return this.crossings(origin, direction, reach, isCover).some(
      (hit) => hit.distance > 0 || this.depthIn(hit.collider, origin) > GRAZING,
    );
  }

  push(collider: Collider, point: Vec3, impulse: Vec3, fastest: number): void {
    const rigid = collider.parent();
    if (!rigid?.isDynamic() || length(impulse) === 0) return;
    const [velocity, spin] = [vec3Of(rigid.linvel()), vec3Of(rigid.angvel())];
    const share = Math.min((fastest * rigid.mass()) / length(impulse), 1);
    rigid.applyImpulseAtPoint(xyz(scale(impulse, share)), xyz(point), true);
    // Or the rules would take the gain for a collision, and a rebound in this tick would undo it.
    const state = this.guests.get(rigid.handle)?.body.state;
    const [faster, turning] = [subtract(vec3Of(rigid.linvel()), velocity), subtract(vec3Of(rigid.angvel()), spin)];
    for (let axis = 0; state && axis < 3; axis++) {
      state[VELOCITY + axis] += faster[axis];
      state[SPIN + axis] += turning[axis];
    }
  }

  groundHit(origin: Vec3, direction: Vec3, reach: number): RayHit | undefined {
    const hit = this.castAtGround(this.ray(origin, direction), reach, false);
    if (!hit) return undefined;
    const normal = vec3Of(hit.normal);
    return { distance: hit.timeOfImpact, normal: dot(normal, direction) > 0 ? scale(normal, -1) : normal };
  }

  unburied(point: Vec3, isBottomless: () => boolean): Vec3 {
    const ray = this.ray(point, UP);
    const hit = this.castAtGround(ray, FARTHEST, true);
    if (!hit) return point;
    const { collider, timeOfImpact: above } = hit;
    const isUnder = collider.shapeType() === this.rapier.ShapeType.HeightField || (above < DEEPEST && isBottomless());
    const depth = above === 0 ? collider.castRay(ray, DEEPEST, false) : isUnder ? above : 0;
    return depth > GRAZING ? addScaled(point, UP, depth) : point;
  }

  private castAtGround(ray: Ray, reach: number, isSolid: boolean) {
    const { grounds } = this.roster;
    if (grounds.size === 0) return null;
    const isGround = (collider: Collider): boolean => grounds.has(collider);
    // prettier-ignore
    return this.world.castRayAndGetNormal(
      ray, Math.min(reach, FARTHEST), isSolid, this.rapier.QueryFilterFlags.ONLY_FIXED, undefined, undefined, undefined, isGround,
    );
  }

  /** `affects` is asked afterwards: within Rapier's callback it could change nothing, and its errors would be lost. */
  private crossings(origin: Vec3, direction: Vec3, reach: number, test: (collider: Collider) => boolean): GameHit[] {
    const [ray, farthest] = [this.ray(origin, direction), Math.min(reach, FARTHEST)];
    const hits = new Map<Collider, GameHit>();
    const note = (collider: Collider, hit: ReturnType<Collider['castRayAndGetNormal']>): true => {
      if (hit) hits.set(collider, { collider, distance: hit.timeOfImpact, normal: vec3Of(hit.normal) });
      return true;
    };
    // prettier-ignore
    this.world.intersectionsWithRay(
      ray, farthest, true, (hit) => note(hit.collider, hit), undefined, undefined, undefined, undefined, test,
    );
    for (const collider of this.roster.newcomers(test))
      note(collider, collider.castRayAndGetNormal(ray, farthest, true));
    return [...hits.values()].filter(({ collider }) => isGames(collider));
  }

  private depthIn(collider: Collider, point: Vec3): number {
    const nearest = collider.projectPoint(xyz(point), false);
    const depth = nearest?.isInside ? distance(vec3Of(nearest.point), point) : 0;
    // The very centre of a ball has no nearest point.
    return Number.isNaN(depth) ? Infinity : depth;
  }

  private ray(origin: Vec3, direction: Vec3): Ray {
    return new this.rapier.Ray(xyz(origin), xyz(direction));
  }
}

/** And solid. Rapier gives null for one that was removed since the last step. */
function isGames(collider: Collider | null): boolean {
  if (!collider || SPALL_COLLIDERS.has(collider) || !collider.isValid()) return false;
  return collider.isEnabled() && !collider.isSensor() && (collider.parent()?.isEnabled() ?? true);
}
