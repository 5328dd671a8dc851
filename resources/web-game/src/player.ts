import type { Walker } from 'spall';
import type { WorkerWalker } from 'spall/worker';
import { MathUtils, Vector3, type Camera } from 'three';
import type { Controls } from './controls.ts';
import type { Start } from './start.ts';

/** In m/s. */
const SPEEDS = { crouching: 2, walking: 4, running: 7.5 };
/** How much of the gap to the wanted velocity closes in a second, as a rate. */
const GRIP = 14;
const STEEPEST_LOOK = MathUtils.degToRad(89);
/** Whoever falls this many metres below the level is put back at the start. */
const LOST_DEPTH = 30;

/** Turns the controls into a walker's moves, and carries the camera. */
export class Player {
  readonly walker: Walker | WorkerWalker;
  readonly #camera: Camera;
  readonly #start: Start;
  readonly #lostBelow: number;
  readonly #velocity = new Vector3();

  constructor(walker: Walker | WorkerWalker, camera: Camera, start: Start, levelBase: number) {
    this.walker = walker;
    this.#camera = camera;
    this.#start = start;
    this.#lostBelow = Math.min(levelBase, start.feet[1], 0) - LOST_DEPTH;
    this.#goToStart();
  }

  look(controls: Controls, seconds: number): void {
    const { rotation } = this.#camera;
    const { yaw, pitch } = controls.turn(seconds);
    rotation.y += yaw;
    rotation.x = MathUtils.clamp(rotation.x + pitch, -STEEPEST_LOOK, STEEPEST_LOOK);
  }

  async move(controls: Controls, seconds: number): Promise<void> {
    const { walker } = this;
    const { rotation, position, up } = this.#camera;
    const crouch = controls.isDown('KeyC');
    const speed = SPEEDS[crouch ? 'crouching' : controls.isDown('ShiftLeft', 'ShiftRight') ? 'running' : 'walking'];
    const wanted = new Vector3(controls.axis('KeyA', 'KeyD'), 0, controls.axis('KeyW', 'KeyS'));
    this.#velocity.lerp(wanted.setLength(speed).applyAxisAngle(up, rotation.y), 1 - Math.exp(-GRIP * seconds));
    await walker.move({ velocity: this.#velocity.toArray(), jump: controls.isDown('Space'), crouch }, seconds);
    if (walker.position[1] < this.#lostBelow) this.#goToStart();
    position.fromArray(walker.eyes);
  }

  #goToStart(): void {
    this.walker.position = this.#start.feet;
    this.#camera.position.fromArray(this.walker.eyes);
    this.#camera.rotation.set(this.#start.pitch ?? 0, this.#start.yaw, 0, 'YXZ');
  }
}
