import { readFile, writeFile } from 'node:fs/promises';
import { cpus, loadavg } from 'node:os';
import { format, resolveConfig } from 'prettier';
import { median, quantile, type Pair, type Row } from './measure.ts';

const PAGE = 'docs/performance.md';

export type Result = ReturnType<typeof resultOf>;

const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

function amount(value: number, unit: Row['unit']): string {
  if (unit === 'count') return figure(value);
  if (unit === 'bytes') return value < 1e4 ? `${figure(value)} B` : `${figure(value / 1e6)} MB`;
  return value < 0.1 ? `${figure(1000 * value)} µs` : `${figure(value)} ms`;
}

/** The ratio is the median of the rounds' own, and its spread runs from their tenth percentile to their ninetieth. */
export function resultOf(row: Row, pairs: readonly Pair[]) {
  const ratios = pairs.map(({ spall, peer }) => (row.faster ? peer / spall : spall / peer));
  const ratio = median(ratios);
  const target = row.faster ?? row.atMost ?? null;
  const met = row.faster ? ratio >= row.faster : ratio <= (target ?? Infinity);
  const spread = pairs.length > 1 ? ` (${figure(quantile(ratios, 0.1))} to ${figure(quantile(ratios, 0.9))})` : '';
  const note = pairs.at(-1)?.note;
  const words = {
    spall: amount(median(pairs.map(({ spall }) => spall)), row.unit),
    peer: amount(median(pairs.map(({ peer }) => peer)), row.unit),
    ratio: `${figure(ratio)} ×${spread}`,
    target: row.faster ? `${row.faster} × faster` : target === null ? 'none' : `at most ${target} ×`,
    verdict: pairs.length === 0 ? 'FAILED' : target === null ? '' : met ? 'met' : 'MISSED',
    note: note ? `; ${note}` : '',
  };
  return { row, ratio, target, met, words };
}

export function lineOf({ row, words }: Result): string {
  const columns = [row.name.padEnd(24), words.ratio.padEnd(36), words.target.padEnd(15), words.verdict.padEnd(7)];
  return `${columns.join(' ')}${words.spall} against ${words.peer}${words.note}`;
}

export function machine(cpuTime: boolean): string {
  const clock = cpuTime ? 'processor time' : 'time on the clock';
  const run = `${Math.round(process.uptime())} s, with a load average of ${loadavg()[1].toFixed(1)}`;
  return `${cpus().length} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}, ${clock}. The latest run took ${run}.`;
}

/** Replaces these rows of the table between the page's two marks. `names` are all rows, in order. */
export async function writeTable(results: readonly Result[], names: readonly string[], caption: string): Promise<void> {
  const cells = results.map(({ row, words }) => [
    `\`${row.name}\``,
    row.work + words.note,
    words.spall,
    `${row.peer}: ${words.peer}`,
    words.ratio,
    [words.target, words.verdict.replace('MISSED', '**missed**')].filter(Boolean).join(': '),
  ]);
  const head = ['Name', 'Work', 'Spall', 'Against', 'Ratio', 'Target'];
  const [before, old, after] = (await readFile(PAGE, 'utf8')).split(/<!-- \/?figures -->/);
  const line = (row: string[]): string => `| ${row.join(' | ')} |`;
  const lines = [...cells.map(line), ...old.split('\n')];
  const rows = names.flatMap((name) => lines.find((each) => each.startsWith(`| \`${name}\``)) ?? []);
  const table = [line(head), line(head.map(() => '-')), ...rows].join('\n');
  const page = `${before}<!-- figures -->\n\n${caption}\n\n${table}\n\n<!-- /figures -->${after}`;
  await writeFile(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
}
