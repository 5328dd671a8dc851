/** A computation that can pause. It yields the multiply-adds done since it last yielded, so that no clock budgets it. */
export type Work<Result = void> = Generator<number, Result, void>;

/** Operations between pauses. */
export const SLICE = 200_000;

export function finish<Result>(work: Work<Result>, count?: (operations: number) => void): Result {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
    count?.(next.value);
  }
}

/** Runs over rows 0 to `count`, which take `operations` in all, with pauses. */
export function* inSlices(count: number, operations: number, run: (from: number, to: number) => void): Work {
  const rows = Math.ceil(count / Math.ceil((operations + 1) / SLICE));
  for (let from = 0; from < count; from += rows) {
    const to = Math.min(from + rows, count);
    run(from, to);
    yield Math.ceil((operations * (to - from)) / count);
  }
}
