import type { RigidBody } from '@dimforge/rapier3d-compat';
import type { World } from 'spall';
import type { Navigation } from 'spall/navigation';
import { MathUtils, Vector3 } from 'three';
import { Character } from './character.ts';

/** In m/s, and in metres. */
const SPEED = 2.2;
const RANGE = 9;
/** In ticks. */
const PLANNING = 30;
const RELOADING = 75;

export interface Target {
  readonly point: Vector3;
  readonly body: RigidBody;
}

/** Walks towards its target until it has a clear shot. */
export class Enemy extends Character {
  /** The way that it faces, in radians. */
  heading = 0;
  /** The corners that it has yet to pass. */
  #path: Vector3[] = [];
  /** Each starts its count somewhere else, so that they do not all plan and fire at once. */
  #ticks = Math.floor(RELOADING * MathUtils.seededRandom());
  /** The metres that it has tried to walk since it stood at `#plannedAt`. */
  #tried = 0;
  #plannedAt = new Vector3();
  /** Off its path, in radians. */
  #swerve = 0;

  get muzzle(): Vector3 {
    return this.at(1.35);
  }

  /** For one tick. Gives the point that it wants to shoot at, if any. */
  think(world: World, navigation: Navigation, target: Target): Vector3 | undefined {
    const [feet, muzzle] = [this.at(0), this.muzzle];
    const along = (point: Vector3): Vector3 => point.clone().sub(feet).setY(0);
    // The mesh follows the damage, so a new path takes any breach, and avoids any wreckage, that there is by now.
    if (this.#ticks++ % PLANNING === 0) {
      const points = navigation.findPath(feet.toArray(), target.point.toArray())?.points ?? [];
      this.#path = points.map((point) => new Vector3(...point));
      // A comrade or a ragged edge may stop it, and the mesh knows of neither. Then it jumps aside.
      const isStuck = along(this.#plannedAt).length() < this.#tried / 4;
      this.#swerve = isStuck ? 4 * MathUtils.seededRandom() - 2 : 0;
      [this.#tried, this.#plannedAt] = [0, feet];
    }
    while (this.#path.length > 0 && along(this.#path[0]).length() < 0.15) this.#path.shift();

    const seen = world.raycast(muzzle.toArray(), target.point.toArray(), { maxDistance: RANGE });
    const canShoot = seen?.collider?.parent() === target.body;
    const way = along(canShoot ? target.point : (this.#path[0] ?? feet));
    if (way.length() > 0) this.heading = Math.atan2(-way.x, -way.z);
    const velocity = way.setLength(canShoot ? 0 : SPEED).applyAxisAngle(new Vector3(0, 1, 0), this.#swerve);
    this.walk(velocity, this.#swerve !== 0);
    this.#tried += velocity.length() / world.scene.settings.tickRate;
    return canShoot && this.#ticks % RELOADING === 0 ? target.point : undefined;
  }
}
