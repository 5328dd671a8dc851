import type { Collider, KinematicCharacterController } from '@dimforge/rapier3d-compat';
import type { Bounds } from '../geometry/bounds.ts';
import { add, length, subtract, type Vec3 } from '../geometry/vector.ts';
import { xyz } from './coordinates.ts';
import { Physics } from './physics.ts';
import type { Rapier } from './rapier.ts';

/** The gap kept round the character, and the highest step and narrowest tread that it takes, in metres. */
const CLEARANCE = 0.02;
const STEP_HEIGHT = 0.4;
const STEP_TREAD = 0.1;
/** Asked for no move at all, the controller pushes a capsule that is clear of everything upward. */
const LEAST_MOVE = 0.001;

/** A world of fixed colliders with one upright capsule in it, moved by Rapier's character controller. */
export class WalkingPhysics extends Physics {
  private readonly controller: KinematicCharacterController;
  private readonly capsule: Collider;
  private readonly radius: number;

  constructor(rapier: Rapier, origin: Vec3, radius: number) {
    super(rapier, 1 / 60, origin);
    this.radius = radius;
    this.capsule = this.world.createCollider(rapier.ColliderDesc.capsule(1, radius).setSensor(true));
    this.changed = true;
    this.controller = this.world.createCharacterController(CLEARANCE);
    this.controller.enableAutostep(STEP_HEIGHT, STEP_TREAD, false);
    this.controller.enableSnapToGround(STEP_HEIGHT);
  }

  /** A capsule is swept exactly against a half-space, and only roughly against a huge box. */
  override addGround({ max }: Bounds): number {
    const { ColliderDesc, HalfSpace } = this.rapier;
    const ground = new ColliderDesc(new HalfSpace({ x: 0, y: 1, z: 0 })).setTranslation(0, max[1] - this.origin[1], 0);
    return this.world.createCollider(ground).handle;
  }

  /** Whether there is room for a capsule of this height, less `inset` on every side. */
  fits(feet: Vec3, height: number, inset = 0): boolean {
    const { capsule } = this;
    this.place(feet, height);
    return !this.world.intersectionWithShape(
      capsule.translation(),
      capsule.rotation(),
      new this.rapier.Capsule(capsule.halfHeight(), this.radius - inset),
      this.rapier.QueryFilterFlags.EXCLUDE_SENSORS,
    );
  }

  /** Takes a capsule of this height, standing at `feet`, as far along `offset` as it can go. */
  slide(feet: Vec3, height: number, offset: Vec3): { feet: Vec3; grounded: boolean } {
    this.place(feet, height);
    this.controller.computeColliderMovement(
      this.capsule,
      xyz(length(offset) > LEAST_MOVE ? offset : [0, -LEAST_MOVE, 0]),
      this.rapier.QueryFilterFlags.EXCLUDE_SENSORS,
    );
    const { x, y, z } = this.controller.computedMovement();
    return { feet: add(feet, [x, y, z]), grounded: this.controller.computedGrounded() };
  }

  private place(feet: Vec3, height: number): void {
    // Queries see new colliders only after a step.
    if (this.isChanged) this.step();
    this.capsule.setHalfHeight(Math.max(height / 2 - this.radius, 0.01));
    this.capsule.setTranslation(xyz(subtract(add(feet, [0, height / 2 + CLEARANCE, 0]), this.origin)));
  }
}
