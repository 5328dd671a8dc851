import type { Vec3 } from '../geometry/vector.ts';

/** Where a command writes: results to `out`, and problems to `err`. */
export interface Terminal {
  out(text: string): void;
  err(text: string): void;
}

/** Names come from other people's files, and must not steer the terminal. */
export function printable(lines: readonly string[]): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return lines.map((line) => `${line.replace(/\p{Cc}/gu, escape)}\n`).join('');
}

/** By the number of decimals. Making one takes far longer than using it. */
const formats: Intl.NumberFormat[] = [];

export function figure(value: number, decimals = 0): string {
  formats[decimals] ??= new Intl.NumberFormat('en', {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: 'negative',
  });
  return formats[decimals].format(value);
}

export function triple(values: Vec3, separator: string): string {
  return values.map((value) => figure(value, 2)).join(separator);
}

/** The first `textColumns` are set to the left, and the figures after them to the right. */
export function table(heads: readonly string[], rows: readonly (readonly string[])[], textColumns = 1): string[] {
  const widths = heads.map((head, column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), head.length),
  );
  const pad = (cell: string, column: number): string =>
    cell[column < textColumns ? 'padEnd' : 'padStart'](widths[column]);
  return [heads, ...rows].map((row) => row.map(pad).join('  '));
}
