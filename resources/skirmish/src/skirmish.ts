import RAPIER from '@dimforge/rapier3d-compat';
import { createWorld, type BakedScene, type BodyHit, type Frame, type World } from 'spall';
import { createNavigation, type Navigation } from 'spall/navigation';
import { Vector3 } from 'three';
import { Car } from './car.ts';
import { Character, MASS, RADIUS } from './character.ts';
import type { Controls } from './controls.ts';
import { Enemy } from './enemy.ts';

/** In m/s. */
const WALKING = 4.5;
const RAMMING = 3;
/** In joules. */
const RIFLE = 2000;
const PISTOL = 250;
/** The share of a hit on the car that reaches its driver. */
const THROUGH_ARMOUR = 0.1;

/** The rules of the game, with no drawing. */
export class Skirmish {
  readonly player: Character;
  readonly enemies: Enemy[];
  readonly car: Car;
  isDriving = false;
  /** The shots of the last tick, to be drawn. */
  tracers: [from: Vector3, to: Vector3][] = [];
  world!: World;
  navigation!: Navigation;
  readonly #physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  #parked: ReturnType<Car['obstacle']> | undefined;

  static async start(level: BakedScene): Promise<Skirmish> {
    await RAPIER.init();
    const game = new Skirmish(level);
    // Every collider of this game stops shots, and feels blasts.
    game.world = await createWorld(level, { rapier: RAPIER, sharedWorld: game.#physics, affects: () => true });
    game.navigation = await createNavigation(game.world, { geometry: () => game.#parked });
    return game;
  }

  private constructor(level: BakedScene) {
    const placesOf = (tag: string): Vector3[] =>
      level.entities.filter(({ tags }) => tags.includes(tag)).map(({ pose }) => new Vector3(...pose.position));
    this.#physics.timestep = 1 / level.settings.tickRate;
    this.player = new Character(this.#physics, placesOf('player')[0]);
    this.car = new Car(this.#physics, placesOf('car')[0]);
    this.enemies = placesOf('enemy').map((feet) => new Enemy(this.#physics, feet));
  }

  get living(): Enemy[] {
    return this.enemies.filter(({ isAlive }) => isAlive);
  }

  tick(controls: Controls): Frame {
    const { player, car, world, navigation, isDriving } = this;
    this.tracers = [];
    const isAtWheel = isDriving && player.isAlive;
    car.drive(isAtWheel ? controls.forward : 0, isAtWheel ? controls.right : 0);
    if (player.isAlive) this.#obey(controls);
    const target = isDriving
      ? { point: new Vector3().copy(car.body.translation()), body: car.body }
      : { point: player.at(1.2), body: player.body };
    for (const enemy of this.living) {
      const aim = enemy.think(world, navigation, target);
      if (aim && player.isAlive) this.#shoot(enemy.muzzle, aim, PISTOL);
    }
    this.#followCar();

    // The game steps Rapier, and then Spall takes one tick.
    this.#physics.step();
    const frame = world.advance(1 / world.scene.settings.tickRate);
    navigation.update(frame);
    for (const hit of frame.bodyHits) this.#feel(hit);
    return frame;
  }

  #obey(controls: Controls): void {
    const { player, car, world } = this;
    const [shoots, launches, usesDoor, jumps] = ['Mouse0', 'KeyG', 'KeyE', 'Space'].map((code) =>
      controls.takePress(code),
    );
    if (usesDoor && (this.isDriving || car.isNear(player.eyes, 2))) return this.#useDoor();
    if (this.isDriving) return;

    const ahead = new Vector3(0, 0, -1).applyEuler(controls.look);
    const way = new Vector3(controls.right, 0, -controls.forward).applyAxisAngle(new Vector3(0, 1, 0), controls.look.y);
    player.walk(way.setLength(WALKING), jumps);
    const aim = player.eyes.add(ahead);
    if (shoots) this.#shoot(player.eyes, aim, RIFLE);
    const hit = launches && world.raycast(player.eyes.toArray(), aim.toArray(), { maxDistance: 100 });
    if (hit) world.blast({ center: new Vector3(...hit.point).addScaledVector(ahead, -0.1).toArray(), radius: 1.8 });
  }

  #useDoor(): void {
    const { player, car } = this;
    if (this.isDriving) {
      // The navigation mesh knows where there is room to stand.
      const room = this.navigation.nearestPoint(new Vector3(-1.8, 0, 0).applyMatrix4(car.matrix).toArray());
      if (!room) return;
      player.body.setTranslation({ x: room[0], y: room[1] + 1, z: room[2] }, true);
    }
    this.isDriving = !this.isDriving;
    player.body.setEnabled(!this.isDriving);
  }

  #shoot(from: Vector3, toward: Vector3, damage: number): void {
    const ray = { from: from.toArray(), toward: toward.toArray() };
    const hit = this.world.raycast(ray.from, ray.toward);
    this.world.shoot({ ...ray, damage });
    if (hit) this.tracers.push([from, new Vector3(...hit.point)]);
  }

  /** A moving car runs enemies over, and they walk round one that stands. */
  #followCar(): void {
    const { car, navigation } = this;
    const { velocity } = car;
    const momentum = velocity.clone().multiplyScalar(MASS);
    for (const enemy of velocity.length() > RAMMING ? this.living : [])
      if (car.isNear(enemy.at(0.9), RADIUS + 0.4)) enemy.hurt('car', Infinity, momentum);

    const isParked = velocity.length() < (this.#parked ? 0.5 : 0.05);
    if (isParked === Boolean(this.#parked)) return;
    const obstacle = this.#parked ?? car.obstacle();
    this.#parked = isParked ? obstacle : undefined;
    navigation.invalidate(obstacle.bounds);
  }

  /** Shots, blasts and falling wreckage all arrive here. */
  #feel({ cause, bodyHandle, energy, direction, impulse }: BodyHit): void {
    const push = new Vector3(...direction).multiplyScalar(impulse);
    const victim = [this.player, ...this.enemies].find(({ body }) => body.handle === bodyHandle);
    if (victim) victim.hurt(cause, energy, push);
    else if (this.isDriving) this.player.hurt(cause, THROUGH_ARMOUR * energy, push);
  }
}
