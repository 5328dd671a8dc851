import { clamp, type Vec3 } from '../../core/authoring.ts';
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
import { Traces } from './traces.ts';
import { findWeapon, PUSH_SECONDS } from './weapons.ts';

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
  /** After a seek: to be drawn before it, and not heard. */
  readonly leadUp?: readonly Frame[];
  /** Smoothed over the last second or so. */
  readonly stepMs: number;
  readonly bodies: number;
  /** Of the whole take, which is longer than the world's time after a seek back. */
  readonly length: number;
  /** Only where they have changed. */
  readonly actions?: Script['actions'];
  readonly isWatching: boolean;
  readonly isOver: boolean;
  /** Not worked out for a running world. */
  readonly hash: string | undefined;
}

const FRAME_BUDGET_MS = 50;
/** How often a seek notes the dust that it passes. */
const TRACES_PER_SECOND = 60;

/** A world, run through the game API, that keeps what was done to it as a script. */
export class RecordedWorld {
  readonly scene: BakedScene;
  readonly world: World;
  #actions: Script['actions'] = [];
  readonly #checkpoints: Checkpoints;
  readonly #traces = new Traces();
  #toldActions?: Script['actions'];
  #isWatching = false;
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

  /** It replays a take, stops at its end, and records nothing until something is done. */
  get isWatching(): boolean {
    return this.#isWatching;
  }

  /** What the next tick will do. */
  get due(): Script['actions'] {
    return this.#actions.filter(({ at }) => at === this.seconds);
  }

  /** A world too heavy for real time runs slowly, rather than in ever longer jumps. */
  get affordableSeconds(): number {
    return Math.max(1, FRAME_BUDGET_MS / this.#stepMs) / this.scene.settings.tickRate;
  }

  /** Gives the ids of the objects that the script acts on and the level lacks. */
  replay({ seconds, actions }: Script): string[] {
    this.#isWatching = true;
    this.#lastTick = this.#tickAt(seconds);
    return this.#schedule(actions);
  }

  /** Adds to the take, which then lasts at least until they have had their effect. */
  join(actions: Script['actions']): void {
    if (actions.length === 0) return;
    this.#isWatching = false;
    this.#lastTick = Math.max(this.#lastTick, this.world.tick + 1);
    this.#schedule(actions);
  }

  /** A steady weapon gives none while what it gave before lasts past the next `ahead` seconds. */
  actionsOf({ weapon, settings, from, toward }: Trigger, ahead = 0): Script['actions'] {
    const chosen = findWeapon(weapon);
    const at = chosen.isSteady ? this.#endOfPushing() : this.seconds;
    if (this.#tickAt(at - this.seconds) > this.#tickAt(ahead)) return [];
    return chosen.fire({ from, toward, world: this.world }, settings).map((action) => ({ at, ...action }));
  }

  advance(seconds: number): Advance {
    const { tickRate } = this.scene.settings;
    return this.#timed(() => this.world.advance(Math.min(seconds, this.#ticksLeft / tickRate)));
  }

  step(ticks: number): Advance {
    const advance = this.#timed(() => {
      for (let left = Math.min(ticks, this.#ticksLeft); left > 0; left--) this.world.step();
      return this.world.advance(0);
    });
    return { ...advance, hash: this.world.hash() };
  }

  /** Goes to any time of the take, exactly as the run was or will be then. */
  seek(seconds: number): Advance {
    const { world } = this;
    const tick = clamp(this.#tickAt(seconds), 0, this.#lastTick);
    const known = this.#checkpoints.approach(tick);
    if (known !== undefined) world.schedule({ actions: this.#actions.slice(known) });
    while (world.tick < tick) {
      world.step();
      this.#checkpoints.keep(this.#actions.length);
      if (world.tick === tick || world.tick % Math.ceil(this.scene.settings.tickRate / TRACES_PER_SECOND) === 0)
        this.#note(world.advance(0));
    }
    // A resumed world tells its whole state, and then that nothing has changed.
    world.resume(world.checkpoint());
    const whole = world.advance(0);
    const advance = this.step(0);
    return { ...advance, leadUp: this.#traces.leadUpTo(whole, advance.frame) };
  }

  /** What is done after a seek back joins what was recorded. */
  script(): Script {
    const seconds = this.length;
    return { seconds, actions: this.#actions.filter(({ at }) => at < seconds).toSorted((a, b) => a.at - b.at) };
  }

  /** The new take, unless it was only watched or nothing happened. It has a hash if the world is at its end. */
  finish(): { script: Script; hash?: string } | undefined {
    if (this.#isWatching || (!this.#hasEvents && this.#actions.length === 0)) return undefined;
    // What was fired in a pause is still to land.
    if (this.world.tick === this.#lastTick - 1) this.world.step();
    return { script: this.script(), hash: this.world.tick === this.#lastTick ? this.world.hash() : undefined };
  }

  get #ticksLeft(): number {
    return this.#isWatching ? this.#lastTick - this.world.tick : Infinity;
  }

  /** Each push of a hold starts as the last one ends, so that the force is neither doubled nor dropped. */
  #endOfPushing(): number {
    let end = this.world.tick;
    for (const action of this.#actions) {
      if (action.type === 'push' && action.seconds === PUSH_SECONDS && this.#tickAt(action.at) <= end)
        end = Math.max(end, this.#tickAt(action.at + PUSH_SECONDS));
    }
    return end / this.scene.settings.tickRate;
  }

  #tickAt(seconds: number): number {
    return Math.round(seconds * this.scene.settings.tickRate);
  }

  /** Live actions go this way too, so that a replay cannot differ from the run. */
  #schedule(timed: Script['actions']): string[] {
    const { objects, entities, settings } = this.scene;
    const ids = new Set([...objects, ...entities].map(({ id }) => id));
    const goneIn = (action: Action): string[] => ('object' in action && !ids.has(action.object) ? [action.object] : []);
    const actions = timed
      .filter((action) => goneIn(action).length === 0)
      .map((action) => ({ ...action, at: this.#tickAt(action.at) / settings.tickRate }));
    this.world.schedule({ actions });
    this.#checkpoints.forgetFuture();
    this.#traces.forgetAfter(this.world.tick);
    this.#actions = this.#actions.concat(actions);
    return [...new Set(timed.flatMap(goneIn))];
  }

  #note(frame: Frame): void {
    this.#hasEvents ||= frame.events.length > 0;
    this.#traces.keep(frame);
  }

  #timed(advance: () => Frame): Advance {
    const [start, firstTick] = [performance.now(), this.world.tick];
    const frame = advance();
    const ticks = frame.tick - firstTick;
    if (ticks > 0) {
      const weight = Math.min(1, (2 * ticks) / this.scene.settings.tickRate);
      this.#stepMs += weight * ((performance.now() - start) / ticks - this.#stepMs);
    }
    this.#note(frame);
    this.#lastTick = Math.max(this.#lastTick, frame.tick);
    this.#checkpoints.keep(this.#actions.length);
    const actions = this.#actions === this.#toldActions ? undefined : (this.#toldActions = this.#actions);
    return {
      frame,
      stepMs: this.#stepMs,
      bodies: this.world.stats.bodies,
      length: this.length,
      actions,
      isWatching: this.#isWatching,
      isOver: this.#ticksLeft === 0,
      hash: undefined,
    };
  }
}
