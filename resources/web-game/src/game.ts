import { DestructionSound, DestructionView, Stage, type BakedScene, type SceneObject } from 'spall';
import { MathUtils, PerspectiveCamera, Ray, Scene, Vector3, WebGLRenderer } from 'three';
import { Graphics } from '../../graphics/graphics.ts';
import { Controls } from './controls.ts';
import { Grenades } from './grenades.ts';
import { Hands } from './hands.ts';
import { isPlaying, showHud } from './page.ts';
import { Player } from './player.ts';
import type { Session } from './session.ts';
import { boxOf, findStart } from './start.ts';
import { Tally } from './tally.ts';
import { WEAPONS } from './weapons.ts';

/** One level in first person: it draws a session's frames, and turns the controls into its actions. */
export class Game {
  session: Session;
  player: Player;
  readonly camera = new PerspectiveCamera(70, 1, 0.04, 1000);
  readonly graphics: Graphics;
  readonly #level: BakedScene;
  readonly #objects: ReadonlyMap<string | undefined, SceneObject>;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #view: DestructionView;
  readonly #tally: Tally;
  readonly #controls = new Controls(isPlaying);
  readonly #grenades = new Grenades();
  readonly #hands = new Hands();
  readonly #audio = new AudioContext();
  readonly #sound: DestructionSound;
  #isMuted = false;
  #weapon = 0;
  /** Seconds until the next round. */
  #reloading = 0;

  constructor(canvas: HTMLCanvasElement, level: BakedScene, session: Session) {
    this.#level = level;
    this.#objects = new Map(level.objects.map((object) => [object.id, object]));
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.graphics = new Graphics(this.#renderer);
    this.#view = new DestructionView(level);
    this.#tally = new Tally(level);
    this.#sound = new DestructionSound(level, this.#audio.destination);
    const stage = new Stage();
    stage.ground.visible = level.settings.groundPlane;
    stage.fit(this.#view.bounds);
    stage.prepareRenderer(this.#renderer, this.#scene);
    this.#scene.add(stage, this.#view, this.#grenades, this.camera.add(this.#hands));
    this.session = session;
    this.player = this.#enter();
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

  restart(session: Session): void {
    this.player.walker.dispose();
    this.session.world.dispose();
    this.#grenades.clear();
    this.session = session;
    this.player = this.#enter();
  }

  update(seconds: number): void {
    const { session } = this;
    if (isPlaying()) this.#obey(seconds);
    this.#controls.endFrame();
    this.#hands.visible = isPlaying() && !session.isWatching?.();
    this.#grenades.fly(session.world, seconds);
    const frame = session.advance(seconds);
    this.#view.show(frame);
    this.#tally.follow(frame, session.world);
    if (!this.#isMuted && this.#audio.state === 'running') this.#sound.play(frame, this.camera);
    this.graphics.render(this.#scene, this.camera);
  }

  #enter(): Player {
    const { world } = this.session;
    const start = findStart(this.#level, world);
    return new Player(world.createWalker(start.feet), this.camera, start, this.#view.bounds.min[1]);
  }

  #obey(seconds: number): void {
    const { session, player, camera } = this;
    const controls = this.#controls;
    // Browsers allow sound only after a click or a key.
    if (this.#audio.state === 'suspended') void this.#audio.resume();
    if (controls.wasPressed('KeyM')) {
      this.#isMuted = !this.#isMuted;
      this.#sound.stop();
    }

    player.move(controls, seconds);
    // A server refuses pushes, and only a world that runs here takes visits.
    if (player.walker.push && session.visit && !session.isWatching?.()) session.world.act(player.walker.push);
    // A trigger may be a flat plate, or hang clear of the floor.
    const [x, y, z] = player.walker.position;
    for (const height of [0.05, 1]) session.visit?.([x, y + height, z]);

    const chosen = WEAPONS.findIndex((_, index) => controls.wasPressed(`Digit${index + 1}`));
    this.#weapon = chosen >= 0 ? chosen : MathUtils.euclideanModulo(this.#weapon + controls.wheel, WEAPONS.length);
    const weapon = WEAPONS[this.#weapon];
    const ray = new Ray(camera.position.clone(), camera.getWorldDirection(new Vector3()));
    const target = this.#targetAlong(ray, weapon.mends);
    this.#reloading -= seconds;
    const fires = this.isLoaded && controls.isDown('Mouse0', 'KeyF') && !session.isWatching?.();
    if (fires) {
      weapon.fire({ world: session.world, ray, target, grenades: this.#grenades });
      this.#reloading = weapon.interval;
    }
    this.#hands.hold(this.#weapon, fires, seconds);
    showHud(this.#weapon, target?.name ?? target?.id ?? '', this.#tally.share);
  }

  #targetAlong(ray: Ray, includesGaps = false): SceneObject | undefined {
    const point = new Vector3();
    const hit = this.session.world.raycast(ray.origin.toArray(), ray.at(1, point).toArray());
    let [target, nearest] = [this.#objects.get(hit?.object), hit?.distance ?? Infinity];
    for (const object of includesGaps ? this.#level.objects : []) {
      if (!this.#tally.isDamaged(object) || !ray.intersectBox(boxOf(object.bounds), point)) continue;
      const distance = point.distanceTo(ray.origin);
      if (distance < nearest) [target, nearest] = [object, distance];
    }
    return target;
  }
}
