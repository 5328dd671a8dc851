import RAPIER from '@dimforge/rapier3d-compat';
import type { Bounds } from 'spall';
import { BoxGeometry, Matrix4, Quaternion, Vector3 } from 'three';

/** Half of the chassis, which faces -z. */
export const HALF_SIZE = new Vector3(0.9, 0.45, 2.1);
export const WHEEL_RADIUS = 0.42;
/** Where each wheel hangs from the chassis, the front ones first. */
export const WHEELS = [-1.35, 1.35].flatMap((z) => [-0.85, 0.85].map((x) => new Vector3(x, -0.2, z)));
const MASS = 2200;
/** For each wheel, in N and in N·s a tick. */
const ENGINE = 3500;
const BRAKE = 60;

/** Rapier's ray-cast vehicle. It is a dynamic body, so Spall lets it break what it hits with no more code. */
export class Car {
  readonly body: RAPIER.RigidBody;
  readonly vehicle: RAPIER.DynamicRayCastVehicleController;
  readonly #physics: RAPIER.World;

  constructor(physics: RAPIER.World, { x, y, z }: Vector3) {
    this.#physics = physics;
    this.body = physics.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(x, y + 1, z)
        .setCanSleep(false),
    );
    const chassis = RAPIER.ColliderDesc.cuboid(...HALF_SIZE.toArray()).setMass(MASS);
    const cabin = RAPIER.ColliderDesc.cuboid(0.84, 0.16, 1.05).setTranslation(0, 0.61, 0.3);
    for (const shape of [chassis, cabin]) physics.createCollider(shape, this.body);
    this.vehicle = physics.createVehicleController(this.body);
    this.vehicle.setIndexForwardAxis = 2;
    WHEELS.forEach((mount, wheel) => {
      this.vehicle.addWheel(mount, { x: 0, y: -1, z: 0 }, { x: 1, y: 0, z: 0 }, 0.4, WHEEL_RADIUS);
      this.vehicle.setWheelSuspensionStiffness(wheel, 30);
      this.vehicle.setWheelSuspensionCompression(wheel, 3);
      this.vehicle.setWheelSuspensionRelaxation(wheel, 4);
      this.vehicle.setWheelMaxSuspensionForce(wheel, 10 * MASS);
      this.vehicle.setWheelFrictionSlip(wheel, 1.2);
    });
  }

  /** Along the ground. */
  get velocity(): Vector3 {
    return new Vector3().copy(this.body.linvel()).setY(0);
  }

  /** From the chassis to the world. */
  get matrix(): Matrix4 {
    const { x, y, z, w } = this.body.rotation();
    const position = new Vector3().copy(this.body.translation());
    return new Matrix4().makeRotationFromQuaternion(new Quaternion(x, y, z, w)).setPosition(position);
  }

  /** For one tick. Both run from -1 to 1, and with no throttle it brakes. */
  drive(throttle: number, steering: number): void {
    const { vehicle } = this;
    WHEELS.forEach((_, wheel) => {
      const angle = vehicle.wheelSteering(wheel)!;
      if (wheel < 2) vehicle.setWheelSteering(wheel, angle + 0.1 * (-0.5 * steering - angle));
      vehicle.setWheelEngineForce(wheel, ENGINE * throttle);
      vehicle.setWheelBrake(wheel, throttle === 0 ? BRAKE : 0);
    });
    vehicle.updateVehicle(this.#physics.timestep);
  }

  /** Whether a point is within this many metres of the chassis. */
  isNear(point: Vector3, margin: number): boolean {
    const local = point.clone().applyMatrix4(this.matrix.invert());
    return local.distanceTo(local.clone().clamp(HALF_SIZE.clone().negate(), HALF_SIZE)) < margin;
  }

  /** Where it stands now, as an obstacle for the navigation mesh. */
  obstacle(): { positions: ArrayLike<number>; indices: ArrayLike<number>; bounds: Bounds } {
    const box = new BoxGeometry(...HALF_SIZE.clone().multiplyScalar(2).toArray()).applyMatrix4(this.matrix);
    box.computeBoundingBox();
    const { min, max } = box.boundingBox!;
    return {
      positions: box.attributes.position.array,
      indices: box.index!.array,
      bounds: { min: min.toArray(), max: max.toArray() },
    };
  }
}
