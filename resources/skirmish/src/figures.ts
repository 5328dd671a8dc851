import {
  BoxGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Object3D,
  SphereGeometry,
  Vector3,
  type BufferGeometry,
} from 'three';
import { HALF_SIZE, WHEEL_RADIUS, WHEELS } from './car.ts';
import type { Skirmish } from './skirmish.ts';

/** The ticks for which a shot's streak shows. */
const TRACER_TICKS = 4;
const STREAK = new BoxGeometry(0.015, 0.015, 1).translate(0, 0, 0.5);
const GLOW = new MeshBasicMaterial({ color: '#ffe9a0' });

function piece(geometry: BufferGeometry, color: string, x = 0, y = 0, z = 0): Mesh {
  const mesh = new Mesh(geometry.translate(x, y, z), new MeshStandardMaterial({ color, roughness: 0.6 }));
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

/** About the middle of their capsule, facing -z. */
function soldier(): Group {
  return new Group().add(
    ...[-0.11, 0.11].map((x) => piece(new CapsuleGeometry(0.1, 0.7), '#2c2f36', x, -0.47)),
    piece(new CapsuleGeometry(0.24, 0.3), '#b8322a', 0, 0.22),
    piece(new SphereGeometry(0.15), '#2c2f36', 0, 0.74),
    piece(new BoxGeometry(0.06, 0.1, 0.7), '#16181c', 0.2, 0.4, -0.35),
  );
}

/** Draws the game's own things. Spall's view draws the level. */
export class Figures extends Group {
  readonly #game: Skirmish;
  readonly #soldiers: Group[];
  readonly #wheels = WHEELS.map(() =>
    piece(new CylinderGeometry(WHEEL_RADIUS, WHEEL_RADIUS, 0.3).rotateZ(Math.PI / 2), '#16181c'),
  );
  readonly #car = new Group().add(
    piece(new BoxGeometry(2 * HALF_SIZE.x, 0.65, 2 * HALF_SIZE.z), '#d9a521', 0, -0.12),
    piece(new BoxGeometry(1.6, 0.5, 2), '#22303c', 0, 0.45, 0.3),
    piece(new BoxGeometry(1.68, 0.07, 2.1), '#d9a521', 0, 0.73, 0.3),
    ...[-0.65, 0.65].map((x) => piece(new BoxGeometry(0.3, 0.14, 0.04), '#c01810', x, 0.03, HALF_SIZE.z)),
    ...this.#wheels,
  );
  readonly #tracers: Object3D[][] = [];

  constructor(game: Skirmish) {
    super();
    this.#game = game;
    this.#soldiers = game.enemies.map(soldier);
    this.add(this.#car, ...this.#soldiers);
  }

  /** After each tick. */
  follow(): void {
    const { enemies, car, tracers } = this.#game;
    enemies.forEach(({ body, heading }, index) => {
      const { x, y, z, w } = body.rotation();
      this.#soldiers[index].position.copy(body.translation());
      this.#soldiers[index].quaternion.set(x, y, z, w);
      this.#soldiers[index].rotateY(heading);
    });
    car.matrix.decompose(this.#car.position, this.#car.quaternion, this.#car.scale);
    this.#wheels.forEach((mesh, wheel) => {
      mesh.position.copy(WHEELS[wheel]).y -= car.vehicle.wheelSuspensionLength(wheel)!;
      mesh.rotation.y = car.vehicle.wheelSteering(wheel)!;
    });

    this.#tracers.push(tracers.map(([from, to]) => this.#streak(from, to)));
    if (this.#tracers.length > TRACER_TICKS) for (const old of this.#tracers.shift()!) this.remove(old);
  }

  #streak(from: Vector3, to: Vector3): Mesh {
    const streak = new Mesh(STREAK, GLOW);
    this.add(streak);
    streak.position.copy(from).y -= 0.15;
    streak.scale.z = streak.position.distanceTo(to);
    streak.lookAt(to);
    return streak;
  }
}
