import type { Script } from '../../core/index.ts';
import type { Advance, RecordedWorld, Trigger } from './recorded-world.ts';
import { findWeapon } from './weapons.ts';

export interface Advances extends Advance {
  readonly pinned?: Advance;
}

/** The level's world, and beside it that of the pinned variant, if there is one: under one script, at one time. */
export class Variants {
  readonly current: RecordedWorld;
  readonly #pinned: RecordedWorld | undefined;
  readonly all: readonly RecordedWorld[];
  /** The last aim of a steady weapon that is still held. */
  #held: Trigger | undefined;

  constructor(current: RecordedWorld, pinned?: RecordedWorld) {
    this.current = current;
    this.#pinned = pinned;
    this.all = pinned ? [current, pinned] : [current];
  }

  /** Gives the ids that the script names and the level lacks. */
  replay(script: Script): string[] {
    this.#pinned?.replay(script);
    return this.current.replay(script);
  }

  /** It is aimed in one world, and what comes of that is done to both. */
  pull(trigger: Trigger): void {
    this.#held = findWeapon(trigger.weapon).isSteady ? trigger : undefined;
    this.#fire(trigger, 0);
  }

  release(): void {
    this.#held = undefined;
  }

  share(actions: Script['actions']): void {
    for (const run of this.all) run.join(actions);
  }

  advance(seconds: number): Advances {
    const affordable = Math.min(seconds, ...this.all.map((run) => run.affordableSeconds));
    this.#holdFor(affordable);
    return { ...this.current.advance(affordable), pinned: this.#pinned?.advance(affordable) };
  }

  /** Ticks of the level: the variant may have another tick rate. */
  step(ticks: number): Advances {
    this.#holdFor(ticks / this.current.scene.settings.tickRate);
    const advance = this.current.step(ticks);
    const pinned = this.#pinned;
    const behind = pinned && Math.round((this.current.seconds - pinned.seconds) * pinned.scene.settings.tickRate);
    return { ...advance, pinned: pinned?.step(Math.max(behind!, 0)) };
  }

  seek(seconds: number): Advances {
    return { ...this.current.seek(seconds), pinned: this.#pinned?.seek(seconds) };
  }

  /** By the world's time and not the page's, so that a slow frame leaves no gap in the force. */
  #holdFor(seconds: number): void {
    while (this.#held && this.#fire(this.#held, seconds));
  }

  /** Says whether anything came of it. */
  #fire(trigger: Trigger, ahead: number): boolean {
    const actions = ((trigger.atPinned && this.#pinned) || this.current).actionsOf(trigger, ahead);
    this.share(actions);
    return actions.length > 0;
  }
}
