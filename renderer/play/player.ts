import { lerp, triggerHolds, type Vec3 } from '../../core/authoring.ts';
import type { Script, Walker, WalkerInput } from '../../core/index.ts';
import type { RecordedWorld } from './recorded-world.ts';

/** A slow frame is walked in strides this long, so that it neither shortens a jump nor skips a thin trigger. */
const STRIDE_SECONDS = 1 / 60;
/** From the feet to the eyes, where the body is tested against triggers. */
const BODY_SHARES = [0.05, 0.5, 1];

/** A person in a recorded world. The triggers that they enter become signals, so a take replays without them. */
export class Player {
  readonly #run: RecordedWorld;
  /** When each trigger fired, by its id. One can fire again, earlier, after a scrub back. */
  readonly #fired = new Map<string, number>();
  #walker: Walker | undefined;

  constructor(run: RecordedWorld) {
    this.#run = run;
  }

  /** With no place, they leave the world. */
  standAt(feet: Vec3 | undefined): void {
    this.#walker?.dispose();
    this.#walker = feet && this.#run.world.createWalker(feet);
  }

  walk(input: WalkerInput, seconds: number): { eyes: Vec3; signals: Script['actions'] } {
    const walker = this.#walker!;
    const strides = Math.ceil(seconds / STRIDE_SECONDS);
    const signals = [];
    for (let stride = 0; stride < strides; stride++) {
      walker.move(input, seconds / strides);
      if (!this.#run.isWatching) signals.push(...this.#enterTriggers(walker));
    }
    return { eyes: walker.eyes, signals };
  }

  #enterTriggers({ position, eyes }: Walker): Script['actions'] {
    const { scene, seconds: at } = this.#run;
    const entered = scene.entities.filter(
      (entity) =>
        entity.kind === 'trigger' &&
        at < (this.#fired.get(entity.id) ?? Infinity) &&
        BODY_SHARES.some((share) => triggerHolds(entity, lerp(position, eyes, share))),
    );
    for (const { id } of entered) this.#fired.set(id, at);
    return entered.map(({ fields }) => ({ at, type: 'signal', signal: String(fields.signal) }));
  }
}
