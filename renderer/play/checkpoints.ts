import type { Checkpoint, World } from '../../core/index.ts';

const FIRST_SPACING_SECONDS = 2;
/** Past this, every other one goes, so that memory stays level however long a run is. */
const MOST_KEPT = 32;

interface Kept {
  readonly checkpoint: Checkpoint;
  /** How many of the take's actions the world had been given by then. */
  readonly known: number;
}

/** Spread over a run, so that a seek has little to simulate. */
export class Checkpoints {
  readonly #world: World;
  #kept: Kept[];
  #spacing: number;

  constructor(world: World) {
    this.#world = world;
    this.#kept = [{ checkpoint: world.checkpoint(), known: 0 }];
    this.#spacing = FIRST_SPACING_SECONDS * world.scene.settings.tickRate;
  }

  /** Takes one if it is time to. */
  keep(known: number): void {
    if (this.#world.tick < this.#kept.at(-1)!.checkpoint.tick + this.#spacing) return;
    this.#kept.push({ checkpoint: this.#world.checkpoint(), known });
    if (this.#kept.length <= MOST_KEPT) return;
    this.#kept = this.#kept.filter((_, index) => index % 2 === 0);
    this.#spacing *= 2;
  }

  /** The run is about to go another way. */
  forgetFuture(): void {
    this.#kept = this.#kept.filter(({ checkpoint }) => checkpoint.tick <= this.#world.tick);
  }

  /** Resumes the last one before `tick`, and gives its `known`. Undefined where the world is nearer as it is. */
  approach(tick: number): number | undefined {
    const { checkpoint, known } = this.#kept.findLast((each) => each.checkpoint.tick <= tick)!;
    if (checkpoint.tick <= this.#world.tick && this.#world.tick <= tick) return undefined;
    this.#world.resume(checkpoint);
    return known;
  }
}
