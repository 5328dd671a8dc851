import { clamp, normalize, pickScene, subtract, distance, type Vec3 } from '../../core/authoring.ts';
import {
  createWorld,
  loadScene,
  type Action,
  type BakedScene,
  type Frame,
  type Script,
  type World,
} from '../../core/index.ts';
import { Checkpoints } from './checkpoints.ts';
import { findWeapon, type Aim } from './weapons.ts';

export interface Trigger {
  readonly weapon: string;
  readonly settings: unknown;
  readonly from: Vec3;
  readonly toward: Vec3;
  /** It was aimed in the pinned variant's half of the view. */
  readonly atPinned?: boolean;
}

export interface Advance {
  readonly frame: Frame;
  /** Smoothed over the last second or so. */
  readonly stepMs: number;
  readonly bodies: number;
  /** Of the whole take, which is longer than the world's time after a seek back. */
  readonly length: number;
}

const FRAME_BUDGET_MS = 50;

/** A world, run through the game API, that keeps what was done to it as a script. */
export class RecordedWorld {
  readonly scene: BakedScene;
  readonly world: World;
  #actions: Script['actions'] = [];
  readonly #checkpoints: Checkpoints;
  #lastTick = 0;
  #stepMs = 0;
  #hasEvents = false;

  static async load(exported: Uint8Array): Promise<RecordedWorld> {
    const scene = await loadScene(exported);
    return new RecordedWorld(scene, await createWorld(scene));
  }

  constructor(scene: BakedScene, world: World) {
    this.scene = scene;
    this.world = world;
    this.#checkpoints = new Checkpoints(world);
  }

  get seconds(): number {
    return this.world.tick / this.scene.settings.tickRate;
  }

  get length(): number {
    return this.#lastTick / this.scene.settings.tickRate;
  }

  /** Whether a take of this run would show anything. */
  get isEventful(): boolean {
    return this.#hasEvents || this.#actions.length > 0;
  }

  /** A world too heavy for real time runs slowly, rather than in ever longer jumps. */
  get affordableSeconds(): number {
    return Math.max(1, FRAME_BUDGET_MS / this.#stepMs) / this.scene.settings.tickRate;
  }

  replay({ seconds, actions }: Script): string[] {
    this.#lastTick = Math.round(seconds * this.scene.settings.tickRate);
    return this.join(actions);
  }

  /** Adds to the take. Leaves out what acts on an object that the level does not have, and gives the ids of those. */
  join(actions: Script['actions']): string[] {
    if (actions.length === 0) return [];
    const ids = new Set([...this.scene.objects, ...this.scene.entities].map(({ id }) => id));
    const goneIn = (action: Action): string[] => ('object' in action && !ids.has(action.object) ? [action.object] : []);
    this.#schedule(actions.filter((action) => goneIn(action).length === 0));
    return [...new Set(actions.flatMap(goneIn))];
  }

  actionsOf({ weapon, settings, from, toward }: Trigger): Script['actions'] {
    const actions = findWeapon(weapon).fire(this.#aim(from, toward), settings);
    return actions.map((action) => ({ at: this.seconds, ...action }));
  }

  advance(seconds: number): Advance {
    return this.#timed(() => this.world.advance(seconds));
  }

  step(ticks: number): Advance {
    return this.#timed(() => {
      for (let tick = 0; tick < ticks; tick++) this.world.step();
      return this.world.advance(0);
    });
  }

  /** Goes to any time of the take, exactly as the run was or will be then. Dust and noise of the way there are left out. */
  seek(seconds: number): Advance {
    const tick = clamp(Math.round(seconds * this.scene.settings.tickRate), 0, this.#lastTick);
    const known = this.#checkpoints.approach(tick);
    if (known !== undefined) this.world.schedule({ actions: this.#actions.slice(known) });
    while (this.world.tick < tick) {
      this.world.step();
      this.#checkpoints.keep(this.#actions.length);
    }
    const advance = this.#timed(() => this.world.advance(0));
    return { ...advance, frame: { ...advance.frame, puffs: [], impacts: [] } };
  }

  /** What is done after a seek back joins what was recorded. */
  script(): Script {
    const seconds = this.length;
    return { seconds, actions: this.#actions.filter(({ at }) => at < seconds).toSorted((a, b) => a.at - b.at) };
  }

  /** Live actions go this way too, so that a replay cannot differ from the run. */
  #schedule(timed: Script['actions']): void {
    const { tickRate } = this.scene.settings;
    const actions = timed.map((action) => ({ ...action, at: Math.round(action.at * tickRate) / tickRate }));
    this.world.schedule({ actions });
    if (actions.length > 0) this.#checkpoints.forgetFuture();
    this.#actions = this.#actions.concat(actions);
  }

  #aim(from: Vec3, toward: Vec3): Aim {
    const hit = this.world.raycast(from, toward);
    const [intact] = pickScene(this.scene, from, normalize(subtract(toward, from)));
    const isGone = intact && (!hit || intact.distance <= distance(from, hit.point));
    const stood = isGone ? intact.object : hit?.object;
    return { from, toward, hit, stood, tick: this.world.tick };
  }

  #timed(advance: () => Frame): Advance {
    const [start, firstTick] = [performance.now(), this.world.tick];
    const frame = advance();
    const ticks = frame.tick - firstTick;
    if (ticks > 0) {
      const weight = Math.min(1, (2 * ticks) / this.scene.settings.tickRate);
      this.#stepMs += weight * ((performance.now() - start) / ticks - this.#stepMs);
    }
    this.#hasEvents ||= frame.events.length > 0;
    this.#lastTick = Math.max(this.#lastTick, frame.tick);
    this.#checkpoints.keep(this.#actions.length);
    return { frame, stepMs: this.#stepMs, bodies: this.world.stats.bodies, length: this.length };
  }
}
