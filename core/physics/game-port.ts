import type { Collider } from '@dimforge/rapier3d-compat';
import type { RayHit } from '../geometry/convex-queries.ts';
import type { Vec3 } from '../geometry/vector.ts';

export type GameCollider = Collider;

/** @internal */
export interface GameHit extends RayHit {
  readonly collider: GameCollider;
}

/** @internal One of the game's colliders, as a blast sees it. */
export interface GameTarget {
  readonly collider: GameCollider;
  /** The handle and the mass of its body, if it has one. */
  readonly body?: number;
  readonly mass: number;
  readonly volume: number;
  /** Its nearest point, and its middle. */
  readonly point: Vec3;
  readonly middle: Vec3;
  /** The blast is well inside it, as it is in a grenade's own shell. */
  readonly holdsCenter: boolean;
}

/** @internal All that the rules know of the colliders of a game that shares its world. */
export interface GamePort {
  /** Of those that `affects` picks, nearest first. One that the ray starts in is left out. */
  hitsAlong(origin: Vec3, direction: Vec3, reach: number): GameHit[];
  /** Of those that `affects` picks. */
  targetsNear(center: Vec3, reach: number): GameTarget[];
  /** Whether one of these lies on the way. */
  isCovered(origin: Vec3, direction: Vec3, reach: number, isCover: (collider: GameCollider) => boolean): boolean;
  /** Only a dynamic body moves, and gains no more than that speed. */
  push(collider: GameCollider, point: Vec3, impulse: Vec3, fastest: number): void;
  /** On the fixed colliders that wreckage meets, whatever `affects` says. */
  groundHit(origin: Vec3, direction: Vec3, reach: number): RayHit | undefined;
  /** The point itself, or if it is buried in that ground, the place on the surface over it. */
  unburied(point: Vec3, isBottomless: () => boolean): Vec3;
}
