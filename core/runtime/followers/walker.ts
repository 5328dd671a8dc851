import { boundsAround, boundsAt, overlaps, type Bounds } from '../../geometry/bounds.ts';
import { applyPose, IDENTITY_POSE, NO_ROTATION } from '../../geometry/pose.ts';
import { add, distance, DOWN, length, scale, type Vec3 } from '../../geometry/vector.ts';
import type { Rapier } from '../../physics/rapier.ts';
import { WalkingPhysics } from '../../physics/walking-physics.ts';
import { objectTree } from '../../structure/asset-trees.ts';
import { unburied } from '../../structure/height-field.ts';
import { GRAVITY } from '../../structure/materials.ts';
import { isVeneer } from '../../structure/parts.ts';
import type { Action } from '../actions.ts';
import type { Queries } from '../state/queries.ts';
import { physicsOrigin } from './colliders/ground-colliders.ts';
import { PartColliders } from './colliders/part-colliders.ts';
import { StandingColliders } from './colliders/standing-colliders.ts';
import { DoorPusher } from './walker-push.ts';
import { Enclosures, placesAround } from './walker-room.ts';

export interface WalkerInput {
  /** Along the ground, in m/s. Its y is ignored. */
  readonly velocity: Vec3;
  readonly jump?: boolean;
  readonly crouch?: boolean;
}

/** In metres. */
const RADIUS = 0.3;
const STANDING_HEIGHT = 1.8;
const CROUCHING_HEIGHT = 1;
const EYES_FROM_TOP = 0.15;
/** The character controller gets out of anything that reaches less deep. */
const BURIED_DEPTH = 0.1;
/** In m/s. */
const JUMP_SPEED = 4.2;
const CROUCH_SPEED = 5;
const FASTEST_FALL = 50;
/** A longer move is cut short, in seconds. */
const LONGEST_MOVE = 0.25;

/**
 * A person on foot, stopped by what stands, by scenery, wreckage and heaps, but not by rubble. It has a physics world
 * of its own, so by itself it pushes nothing and never changes the hash. One who is buried or walled in is moved clear.
 */
export class Walker {
  /** Of the feet. Set it to teleport. */
  position: Vec3;
  /** What the last move does to a door in its way. Give it to the world's `act`, and the door opens. */
  push: Action | undefined;
  readonly #queries: Queries;
  readonly #pusher: DoorPusher;
  readonly #physics: WalkingPhysics;
  readonly #standing: StandingColliders;
  /** The collider of each heap nearby. */
  readonly #heaps = new Map<object, number>();
  readonly #enclosures: Enclosures;
  /** The fallen parts nearby: where each one's colliders were put. */
  readonly #wreckage = new Map<number, { at: Vec3; colliders: number[] }>();
  #height = STANDING_HEIGHT;
  #rise = 0;
  #grounded = false;

  /** @internal */
  constructor(queries: Queries, rapier: Rapier, position: Vec3) {
    const { structure } = queries;
    this.position = position;
    this.#queries = queries;
    this.#pusher = new DoorPusher(queries);
    this.#enclosures = new Enclosures(queries);
    this.#physics = new WalkingPhysics(rapier, physicsOrigin(structure.scene), RADIUS);
    this.#standing = new StandingColliders(structure, this.#physics, new PartColliders(structure, this.#physics), {
      isAlwaysExact: true,
    });
  }

  get eyes(): Vec3 {
    return add(this.position, [0, this.#height - EYES_FROM_TOP, 0]);
  }

  get grounded(): boolean {
    return this.#grounded;
  }

  move({ velocity, jump = false, crouch = false }: WalkerInput, elapsed: number): void {
    const seconds = Math.min(elapsed, LONGEST_MOVE);
    this.push = undefined;
    if (!(seconds > 0)) return;
    // Pressing down on the floor would now and then snag on it.
    if (this.#grounded) this.#rise = jump ? JUMP_SPEED : 0;
    else this.#rise = Math.max(this.#rise - GRAVITY * seconds, -FASTEST_FALL);
    const offset = scale([velocity[0], this.#rise, velocity[2]], seconds);
    this.#leaveTerrain();
    this.#updateSurroundings(STANDING_HEIGHT + length(offset));
    this.#getClear();
    this.#height = crouch
      ? Math.max(this.#height - CROUCH_SPEED * seconds, CROUCHING_HEIGHT)
      : this.#heightAfterRising(seconds);

    const { feet, grounded } = this.#physics.slide(this.position, this.#height, offset);
    const bumped = this.#rise > 0 && feet[1] - this.position[1] < offset[1] / 2;
    if (bumped || (grounded && this.#rise < 0)) this.#rise = 0;
    this.position = feet;
    this.#grounded = grounded && this.#rise <= 0;
    this.push = this.#pusher.next(feet, velocity);
  }

  dispose(): void {
    this.#standing.dispose();
    this.#physics.dispose();
  }

  /** Terrain has no inside for physics, so someone who was put into a hill would find room there. */
  #leaveTerrain(): void {
    const ankle = add(this.position, [0, BURIED_DEPTH, 0]);
    const over = unburied(this.#queries.structure.scene, ankle);
    if (over !== ankle) this.position = add(over, [0, BURIED_DEPTH, 0]);
  }

  #getClear(): void {
    const isWalledIn = this.#enclosures.update(this.position);
    if (this.#physics.fits(this.position, this.#height, BURIED_DEPTH) && !isWalledIn?.(this.position)) return;
    let known = 0;
    for (const { place, reach } of placesAround(this.position)) {
      if (reach > known) this.#updateSurroundings(STANDING_HEIGHT + (known = 2 * reach));
      if (!this.#physics.fits(place, this.#height) || isWalledIn?.(place)) continue;
      this.position = place;
      return;
    }
  }

  /** As far as there is headroom. */
  #heightAfterRising(seconds: number): number {
    const wanted = Math.min(this.#height + CROUCH_SPEED * seconds, STANDING_HEIGHT);
    return wanted > this.#height && this.#physics.fits(this.position, wanted) ? wanted : this.#height;
  }

  /** A heap that grows under the feet lifts them. */
  #updateHeaps(around: Bounds): void {
    const { heaps } = this.#queries.state;
    const near = new Set<object>();
    for (const surface of heaps.allSurfaces()) {
      if (!overlaps(boundsAt(surface.box, 0), around)) continue;
      near.add(surface);
      if (this.#heaps.has(surface)) continue;
      // Given whole, the surface would be taken for the box that it also has.
      const { positions, indices, origin } = surface;
      const pose = { position: origin, rotation: NO_ROTATION };
      this.#heaps.set(surface, this.#physics.addCollider({ positions, indices }, pose)!);
      const above = heaps.field.heightAt(add(this.position, [0, RADIUS, 0])) + RADIUS - this.position[1];
      const top = above > 0 ? heaps.raycast(add(this.position, [0, above, 0]), DOWN, above) : undefined;
      if (top && top.distance < above) this.position = add(this.position, [0, above - top.distance, 0]);
    }
    for (const [surface, collider] of this.#heaps) {
      if (near.has(surface)) continue;
      this.#physics.removeCollider(collider);
      this.#heaps.delete(surface);
    }
  }

  #updateSurroundings(reach: number): void {
    const queries = this.#queries;
    const { structure } = queries;
    const around = boundsAround(add(this.position, [0, STANDING_HEIGHT / 2, 0]), reach);
    this.#standing.zones.set(this, around);
    this.#standing.update();
    for (const object of objectTree(structure.scene).overlapping(around)) {
      this.#standing.ground.setScenery(object, !queries.shapeOf(object).razed);
    }

    this.#updateHeaps(around);

    const near = new Set(queries.fallenPartsNear(around).filter((part) => !isVeneer(structure.traits[part])));
    const whereIs = (part: number): Vec3 => applyPose(queries.poseOf(part), structure.boxOf(part).min);
    for (const [part, { at, colliders }] of this.#wreckage) {
      if (near.has(part) && distance(at, whereIs(part)) < 0.01) continue;
      for (const collider of colliders) this.#physics.removeCollider(collider);
      this.#wreckage.delete(part);
    }
    for (const part of near) {
      if (this.#wreckage.has(part)) continue;
      const colliders = queries
        .hullsOf(part)
        .flatMap((convex) => this.#physics.addCollider({ convex }, IDENTITY_POSE) ?? []);
      this.#wreckage.set(part, { at: whereIs(part), colliders });
    }
  }
}
