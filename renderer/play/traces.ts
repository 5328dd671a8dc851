import type { Frame, WorldEvent } from '../../core/index.ts';

/** No dust cloud or chip is seen for longer. */
const LONGEST_TRACE_SECONDS = 11;

type Moment = Pick<Frame, 'tick' | 'seconds' | 'puffs' | 'impacts'>;
type Order = Extract<WorldEvent, { object: string }>;

/** What a run leaves in the picture and not in the world: dust, flashes, and how long a building has been burning. */
export class Traces {
  #moments: Moment[] = [];
  /** Demolitions and repairs. */
  #orders: Order[] = [];
  #knownUntil = 0;

  /** A stretch that is played again is kept once. */
  keep({ tick, seconds, puffs, impacts, events }: Frame): void {
    if (tick <= this.#knownUntil) return;
    const blasts = impacts.filter(({ cause }) => cause === 'blast');
    if (puffs.length + blasts.length > 0) this.#moments.push({ tick, seconds, puffs, impacts: blasts });
    for (const event of events) {
      if ((event.type === 'demolish' || event.type === 'repair') && event.tick >= this.#knownUntil)
        this.#orders.push(event);
    }
    this.#knownUntil = tick;
  }

  /** The run is about to go another way. */
  forgetAfter(tick: number): void {
    if (tick >= this.#knownUntil) return;
    this.#moments = this.#moments.filter((moment) => moment.tick <= tick);
    this.#orders = this.#orders.filter((order) => order.tick < tick);
    this.#knownUntil = tick;
  }

  /** The frames that draw a world after a jump, from one that tells its whole state and one in which nothing changes. */
  leadUpTo(whole: Frame, still: Frame): Frame[] {
    const { tick, seconds } = whole;
    const recent = this.#moments.filter((each) => each.tick <= tick && each.seconds > seconds - LONGEST_TRACE_SECONDS);
    const demolitions = new Map<string, Order>();
    for (const order of this.#orders.filter((each) => each.tick < tick)) {
      if (order.type === 'repair') demolitions.delete(order.object);
      else if (!demolitions.has(order.object)) demolitions.set(order.object, order);
    }
    const first = { seconds: recent[0]?.seconds ?? seconds, events: [...demolitions.values()], puffs: [], impacts: [] };
    return [{ ...whole, ...first }, ...recent.map((moment) => ({ ...still, ...moment }))];
  }
}
