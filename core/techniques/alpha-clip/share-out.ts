import type { BakeRequest, Crew } from '../contract.ts';

/** How long this thread works before it looks for threads that have become free. */
const SLICE_MS = 3;
/** Less work than this is not worth copying to another thread. */
const LEAST_SHARE_MS = 6;

/** Items that can be done in any order and on any thread, with the same results. */
export interface Work<Result> {
  readonly count: number;
  doHere(item: number): Result;
  /** Gives their results in order, or undefined where no thread did them. */
  send(crew: Crew, items: readonly number[]): Promise<Result[] | undefined>;
}

/**
 * Gives each thread that is free an even share of what is left. This thread never waits: after its own items it does
 * those that have not come back, so a slow or a crashed thread costs nothing. The clock decides only who does what.
 */
export async function shareOut<Result>(
  work: Work<Result>,
  crew: Crew | undefined,
  progress: BakeRequest['progress'],
): Promise<Result[]> {
  const results = new Array<Result>(work.count);
  let own = [...results.keys()].reverse();
  const sent: number[] = [];
  let [doneHere, spentMs] = [0, 0];
  while (own.length + sent.length > 0) {
    const start = performance.now();
    do {
      const item = own.pop() ?? sent.pop()!;
      results[item] ??= (doneHere++, work.doHere(item));
    } while (own.length + sent.length > 0 && performance.now() - start < SLICE_MS);
    spentMs += performance.now() - start;

    const worthwhile = Math.min(Math.floor((own.length * spentMs) / doneHere / LEAST_SHARE_MS), own.length);
    for (let shares = Math.min((crew?.countFree() ?? 0) + 1, worthwhile); shares > 1; shares--) {
      // Neighbours cost about the same, so every few items make a fairer share than a run of them.
      const items = own.filter((_, at) => at % shares === 0);
      own = own.filter((_, at) => at % shares !== 0);
      sent.push(...items);
      void work.send(crew!, items).then((done) => done?.forEach((result, at) => (results[items[at]] ??= result)));
    }
    await progress(1 - (own.length + sent.length) / work.count);
    await crew?.listen();
  }
  return results;
}
