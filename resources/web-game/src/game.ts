import { DestructionSound, DestructionView, Stage, type BakedScene, type SceneObject } from 'spall';
import { MathUtils, PerspectiveCamera, Ray, Scene, Vector3, WebGLRenderer } from 'three';
import { Graphics } from '../../graphics/graphics.ts';
import { Controls } from './controls.ts';
import { Grenades } from './grenades.ts';
import { Hands } from './hands.ts';
import { isPlaying, showHud } from './page.ts';
import { Player } from './player.ts';
import type { Session } from './session.ts';
import { boxOf } from './start.ts';
import { Tally } from './tally.ts';
import { WEAPONS } from './weapons.ts';

/** After a longer wait the world runs slow, in place of falling further behind. In seconds. */
const LONGEST_STEP = 0.1;

/** One level in first person: it draws a session's frames, and turns the controls into its actions. */
export class Game {
  /** Both are there once `enter` has finished. */
  session!: Session;
  player!: Player;
  readonly camera = new PerspectiveCamera(70, 1, 0.04, 1000);
  readonly graphics: Graphics;
  readonly #level: BakedScene;
  readonly #objects: ReadonlyMap<string | undefined, SceneObject>;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #view: DestructionView;
  readonly #tally = new Tally();
  readonly #controls = new Controls(isPlaying);
  readonly #grenades = new Grenades();
  readonly #hands = new Hands();
  readonly #audio = new AudioContext();
  readonly #sound: DestructionSound;
  #isMuted = false;
  #weapon = 0;
  /** Seconds until the next round. */
  #reloading = 0;
  /** The step that the world is working on, and the seconds that have passed since it began. */
  #step: Promise<void> | undefined;
  #owed = 0;

  constructor(canvas: HTMLCanvasElement, level: BakedScene) {
    this.#level = level;
    this.#objects = new Map(level.objects.map((object) => [object.id, object]));
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.graphics = new Graphics(this.#renderer);
    this.#view = new DestructionView(level);
    this.#sound = new DestructionSound(level, this.#audio.destination);
    const stage = new Stage();
    stage.ground.visible = level.settings.groundPlane;
    stage.fit(this.#view.bounds);
    stage.prepareRenderer(this.#renderer, this.#scene);
    this.#scene.add(stage, this.#view, this.#grenades, this.camera.add(this.#hands));
    this.resize();
  }

  get isLoaded(): boolean {
    return this.#reloading <= 0;
  }

  warmUp(): Promise<void> {
    return this.#view.warmUp(this.graphics, this.#scene, this.camera);
  }

  resize(): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }

  /** Takes the place of the session before, if there was one. */
  async enter(session: Session): Promise<void> {
    const start = await session.commands.findStart();
    const walker = await session.world.createWalker(start.feet);
    await this.#step;
    void this.player?.walker.dispose();
    void this.session?.world.dispose();
    this.#grenades.clear();
    this.session = session;
    this.player = new Player(walker, this.camera, start, this.#view.bounds.min[1]);
    await this.update(0);
  }

  /** Draws at once, and never waits for the world: the player can look round while a collapse keeps it busy. */
  update(seconds: number): Promise<void> {
    if (isPlaying()) this.player.look(this.#controls, seconds);
    this.#owed = Math.min(this.#owed + seconds, LONGEST_STEP);
    this.#step ??= this.#advance().finally(() => (this.#step = undefined));
    this.#hands.visible = isPlaying() && !this.session.isWatching?.();
    this.graphics.render(this.#scene, this.camera);
    return this.#step;
  }

  /** All is asked at once, so that a step waits for the worker only once. */
  async #advance(): Promise<void> {
    const { session } = this;
    const seconds = this.#owed;
    this.#owed = 0;
    const asked = [isPlaying() && this.#obey(seconds), this.#grenades.fly(session.world, seconds)];
    this.#controls.endStep();
    const [frame] = await Promise.all([session.advance(seconds), ...asked]);
    this.#view.show(frame);
    if (!this.#isMuted && this.#audio.state === 'running') this.#sound.play(frame, this.camera);
    if (frame.reset) this.#tally.restart(await session.commands.countParts());
    else this.#tally.follow(frame);
  }

  async #walk(seconds: number): Promise<void> {
    const { session, player } = this;
    await player.move(this.#controls, seconds);
    // A server refuses pushes, and only a world that runs here takes visits.
    if (player.walker.push && session.visit && !session.isWatching?.()) void session.world.act(player.walker.push);
    // A trigger may be a flat plate, or hang clear of the floor.
    const [x, y, z] = player.walker.position;
    for (const height of [0.05, 1]) session.visit?.([x, y + height, z]);
  }

  async #obey(seconds: number): Promise<void> {
    const { session, camera } = this;
    const controls = this.#controls;
    // Browsers allow sound only after a click or a key.
    if (this.#audio.state === 'suspended') void this.#audio.resume();
    if (controls.wasPressed('KeyM')) {
      this.#isMuted = !this.#isMuted;
      this.#sound.stop();
    }

    const chosen = WEAPONS.findIndex((_, index) => controls.wasPressed(`Digit${index + 1}`));
    this.#weapon = chosen >= 0 ? chosen : MathUtils.euclideanModulo(this.#weapon + controls.wheel, WEAPONS.length);
    const weapon = WEAPONS[this.#weapon];
    const ray = new Ray(camera.position.clone(), camera.getWorldDirection(new Vector3()));
    const target = this.#targetAlong(ray, weapon.mends);
    this.#reloading -= seconds;
    const fires = this.isLoaded && controls.isDown('Mouse0', 'KeyF') && !session.isWatching?.();
    const fired = fires && weapon.fire({ world: session.world, ray, target, grenades: this.#grenades });
    if (fires) this.#reloading = weapon.interval;
    this.#hands.hold(this.#weapon, fires, seconds);
    const [object] = await Promise.all([target, fired, this.#walk(seconds)]);
    showHud(this.#weapon, object?.name ?? object?.id ?? '', this.#tally.share);
  }

  async #targetAlong(ray: Ray, includesGaps = false): Promise<SceneObject | undefined> {
    const point = new Vector3();
    const hit = await this.session.world.raycast(ray.origin.toArray(), ray.at(1, point).toArray());
    let [target, nearest] = [this.#objects.get(hit?.object), hit?.distance ?? Infinity];
    for (const object of includesGaps ? this.#level.objects : []) {
      if (!this.#tally.isDamaged(object) || !ray.intersectBox(boxOf(object.bounds), point)) continue;
      const distance = point.distanceTo(ray.origin);
      if (distance < nearest) [target, nearest] = [object, distance];
    }
    return target;
  }
}
