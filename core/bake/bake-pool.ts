import type { Baked, BakeRequest, Crew } from '../techniques/contract.ts';
import { bakeAsset, type AssetOrder, type Errand } from './asset-order.ts';

/** Has another thread call `bakeAsset`, and with `errand`, call `runErrand`. */
export interface BakeThread {
  (order: AssetOrder): Promise<Baked>;
  readonly errand?: (errand: Errand) => Promise<unknown>;
}

interface Job {
  readonly order: AssetOrder;
  readonly progress: BakeRequest['progress'];
  settle(baked: Promise<Baked>): void;
}

/** About what it takes to start a thread. Work that is over sooner is better done here. */
const PATIENCE_MS = 150;

/** A message to itself comes after those that have arrived, and sooner than a timer would. */
function listen(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(undefined);
  });
}

/** Bakes assets on this thread and on others, in the order asked. Where an asset is baked never affects it. */
export class BakePool {
  readonly #idle: BakeThread[];
  readonly #patienceMs: number;
  readonly #underway = new Map<string, Promise<Baked>>();
  readonly #waiting: Job[] = [];
  #isBakingHere = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(threads: readonly BakeThread[], patienceMs = PATIENCE_MS) {
    this.#idle = [...threads];
    this.#patienceMs = patienceMs;
  }

  /** Equal keys share one bake. */
  bake(key: string, order: AssetOrder, progress: BakeRequest['progress']): Promise<Baked> {
    let baked = this.#underway.get(key);
    if (!baked) {
      baked = new Promise<Baked>((settle) => this.#waiting.push({ order, progress, settle }));
      this.#underway.set(key, baked);
      if (!this.#isBakingHere) void this.#bakeHere();
      else this.#timer ??= setTimeout(() => this.#share(), this.#patienceMs);
    }
    return baked;
  }

  /** Drops what has not been started, as a bake must when it ends, however it ends. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#waiting.length = 0;
    this.#underway.clear();
  }

  /** The first job always stays here, where bakers remember what they worked out for its model. */
  async #bakeHere(): Promise<void> {
    this.#isBakingHere = true;
    const crew: Crew<Errand> = { countFree: () => this.#countFree(), send: (errand) => this.#send(errand), listen };
    await this.#work(async ({ order, progress }) => progress(0).then(() => bakeAsset(order, progress, crew)));
    this.#isBakingHere = false;
  }

  /** Whole assets come first: they keep a thread busy for longer. */
  #countFree(): number {
    return this.#idle[0]?.errand ? Math.max(this.#idle.length - this.#waiting.length, 0) : 0;
  }

  async #send(errand: Errand): Promise<unknown> {
    if (this.#countFree() === 0) return undefined;
    const thread = this.#idle.shift()!;
    const result = await thread.errand!(errand).catch(() => undefined);
    this.#idle.unshift(thread);
    // Assets may have been asked for, and shared out, while it was away.
    if (!this.#timer) this.#share();
    return result;
  }

  #share(): void {
    this.#timer = undefined;
    for (const thread of this.#idle.splice(0, this.#waiting.length)) {
      // What fails there is baked again here, which gives a bad object its own error and outlives a crashed thread.
      void this.#work(({ order, progress }) => thread(order).catch(() => bakeAsset(order, progress))).then(() =>
        this.#idle.unshift(thread),
      );
    }
  }

  async #work(bake: (job: Job) => Promise<Baked>): Promise<void> {
    for (let job = this.#waiting.shift(); job; job = this.#waiting.shift()) {
      const baked = bake(job);
      job.settle(baked);
      await Promise.allSettled([baked]);
    }
  }
}
