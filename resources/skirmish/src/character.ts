import RAPIER from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';

export const RADIUS = 0.3;
export const HEIGHT = 1.8;
export const MASS = 80;
/** In m/s. */
const JUMP = 4.2;
/** The joules that take one point of health. A rifle's shot has 2,000. */
const JOULES_A_POINT = 50;

/** A person: a capsule that Rapier's character controller moves while they live, and that physics takes over afterwards. */
export class Character {
  readonly body: RAPIER.RigidBody;
  health = 100;
  /** What last hurt them. */
  hurtBy = '';
  readonly #physics: RAPIER.World;
  readonly #collider: RAPIER.Collider;
  readonly #controller: RAPIER.KinematicCharacterController;
  #rising = 0;

  constructor(physics: RAPIER.World, feet: Vector3) {
    this.#physics = physics;
    this.body = physics.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicPositionBased()
        .setTranslation(feet.x, feet.y + HEIGHT / 2 + 0.05, feet.z)
        .setAngularDamping(8),
    );
    const capsule = RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS).setMass(MASS);
    this.#collider = physics.createCollider(capsule, this.body);
    // It climbs a little more than the navigation mesh allows, so that it can walk every path.
    this.#controller = physics.createCharacterController(0.02);
    this.#controller.enableAutostep(0.5, 0.05, true);
    this.#controller.setMaxSlopeClimbAngle(1);
  }

  get isAlive(): boolean {
    return this.health > 0;
  }

  /** The point at this height over their feet. */
  at(height: number): Vector3 {
    const middle = new Vector3().copy(this.body.translation());
    return middle.setY(middle.y - HEIGHT / 2 + height);
  }

  get eyes(): Vector3 {
    return this.at(1.6);
  }

  /** For one tick. */
  walk(velocity: Vector3, jumps: boolean): void {
    const { timestep, gravity } = this.#physics;
    if (this.#controller.computedGrounded() && this.#rising <= 0) this.#rising = jumps ? JUMP : 0;
    else this.#rising += gravity.y * timestep;
    this.#controller.computeColliderMovement(
      this.#collider,
      velocity.clone().setY(this.#rising).multiplyScalar(timestep),
    );
    this.body.setNextKinematicTranslation(this.at(HEIGHT / 2).add(this.#controller.computedMovement()));
  }

  /** `impulse` is in N·s. */
  hurt(cause: string, energy: number, impulse: Vector3): void {
    if (!this.isAlive || energy === 0) return;
    this.health = Math.max(this.health - energy / JOULES_A_POINT, 0);
    this.hurtBy = cause;
    if (this.isAlive) return;
    // A kinematic body would hold up a falling building. As a dynamic one it topples, and blasts throw it.
    this.body.setBodyType(RAPIER.RigidBodyType.Dynamic, true);
    const velocity = impulse.clone().divideScalar(MASS).clampLength(1, 10);
    this.body.setLinvel(velocity, true);
    this.body.setAngvel(new Vector3(velocity.z, 0, -velocity.x).setLength(10), true);
  }
}
