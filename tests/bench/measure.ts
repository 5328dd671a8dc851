import { openSync, readSync } from 'node:fs';

/** One line of the report. */
export interface Row {
  readonly name: string;
  readonly work: string;
  /** What Spall is measured against. */
  readonly peer: string;
  /** Milliseconds, unless this says otherwise. */
  readonly unit?: 'bytes' | 'count';
  /** A target for peer / Spall, or one for Spall / peer. With neither, Spall / peer is only reported. */
  readonly faster?: number;
  readonly atMost?: number;
}

/** For each row, both sides' figures from every round. */
export type Samples = Record<string, Pair[]>;
export type Pair = { readonly spall: number; readonly peer: number; readonly note?: string };

export interface Benchmark<Run = Samples> {
  readonly rows: readonly Row[];
  /** How many fresh processes run it. */
  readonly processes?: number;
  /** Multiplies the processes, where each side of a comparison needs its own. */
  readonly sides?: number;
  /** For Node. */
  readonly flags?: readonly string[];
  /** Runs once before those processes, and outside them, so that it warms none of their code. */
  prepare?(): Promise<void>;
  /** Is told which process this is, from 0. Throws where either side has not done the work. */
  measure(run: number): Promise<Run>;
  /** Without this, each process gives samples, and they are put together. */
  summarise?(runs: Run[]): Samples;
}

export function benchmark(row: Row, measure: () => Promise<Pair[]>, processes?: number): Benchmark {
  return { rows: [row], processes, measure: async () => ({ [row.name]: await measure() }) };
}

/** In milliseconds. */
export let now = (): number => performance.now();

/** Counts only the time for which this thread runs, as Linux reports it. */
export function useCpuTime(): void {
  const [file, text] = [openSync('/proc/thread-self/schedstat', 'r'), Buffer.alloc(64)];
  now = () => {
    // This has the kernel bring its count up to date.
    process.cpuUsage();
    return parseInt(text.toString('latin1', 0, readSync(file, text, 0, text.length, 0))) / 1e6;
  };
}

/** The mean time of a call. Each result is checked, off the clock. */
export function timed<Result>(work: (call: number) => Result, check: (result: Result) => void, calls = 1): number {
  let total = 0;
  for (let call = 0; call < calls; call++) {
    const start = now();
    const result = work(call);
    total += now() - start;
    check(result);
  }
  return total / calls;
}

export async function timedAsync<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = now();
  return [await work(), now() - start];
}

/** Runs the sides turn about, each going first in every other round. The first round warms both up, and is dropped. */
export async function interleave<Figure>(
  rounds: number,
  sides: Record<'spall' | 'peer', (round: number) => Figure | Promise<Figure>>,
): Promise<{ spall: Figure; peer: Figure }[]> {
  const pairs = [];
  for (let round = 0; round <= rounds; round++) {
    const pair = {};
    for (const side of round % 2 ? ['peer', 'spall'] : ['spall', 'peer']) pair[side] = await sides[side](round);
    pairs.push(pair);
  }
  return pairs.slice(1);
}

export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = share * (sorted.length - 1);
  return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
}

export const median = (values: readonly number[]) => quantile(values, 0.5);
export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]) => sum(values) / values.length;
export const leastOf = (lists: readonly number[][]) =>
  lists[0].map((_, at) => Math.min(...lists.map((list) => list[at])));

/** The heap, typed arrays and WebAssembly memory. Buffers are freed in the background, some time after a collection. */
export async function bytesInUse(): Promise<number> {
  for (let pass = 0; pass < 3; pass++) {
    gc!();
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
