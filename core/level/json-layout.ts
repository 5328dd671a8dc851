import { isRecord, type JsonRecord } from './json-text.ts';

const LINE_WIDTH = 100;
/** A fixed count, so that changing one number of a long list changes one line. */
const NUMBERS_IN_LINE = 10;

/** Fields in a fixed order. `Object.entries` cannot give one, as it puts keys that look like numbers first. */
export class Ordered {
  readonly entries: readonly (readonly [string, unknown])[];
  /** One field a line even where all would fit on one, so that edits to different fields merge. */
  readonly spread: boolean;

  /** The keys in `first` lead, and the others follow alphabetically. */
  constructor(record: JsonRecord, first: readonly string[] = [], spread = false) {
    const keys = new Set([...first.filter((key) => Object.hasOwn(record, key)), ...Object.keys(record).sort()]);
    this.entries = [...keys].map((key) => [key, record[key]] as const).filter(([, value]) => value !== undefined);
    this.spread = spread;
  }
}

function literal(value: unknown): string {
  // A file may hold a number too large for a double. JSON.stringify would save it as null.
  if (value === Infinity || value === -Infinity) return value > 0 ? '1e999' : '-1e999';
  return JSON.stringify(value) ?? 'null';
}

function layOut(value: unknown, indent: string, lead: number): string {
  const list = Array.isArray(value);
  if (!list && !isRecord(value)) return literal(value);
  const inner = `${indent}  `;
  let items: string[];
  let spread: boolean;
  if (list) {
    items = value.map((item) => layOut(item, inner, 0));
    spread = value.some((item) => item instanceof Ordered);
  } else {
    const record = value instanceof Ordered ? value : new Ordered(value);
    items = record.entries.map(([key, item]) => `${JSON.stringify(key)}: ${layOut(item, inner, key.length + 4)}`);
    spread = record.spread;
  }
  if (items.length === 0) return list ? '[]' : '{}';
  const line = list ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  if (!spread && indent.length + lead + line.length < LINE_WIDTH && !line.includes('\n')) return line;
  if (list && value.every((item) => typeof item === 'number')) {
    items = Array.from({ length: Math.ceil(items.length / NUMBERS_IN_LINE) }, (_, run) =>
      items.slice(run * NUMBERS_IN_LINE, (run + 1) * NUMBERS_IN_LINE).join(', '),
    );
  }
  return `${list ? '[' : '{'}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${list ? ']' : '}'}`;
}

/** JSON in short lines, the same for equal values whatever the order of their keys. */
export function layOutJson(value: unknown): string {
  return `${layOut(value, '', 0)}\n`;
}
