import type { Level, LevelObject } from '../level.ts';
import { withRows } from './hierarchy.ts';

/** New values by field. `undefined` takes the field out, which gives it its default again. */
export type Changes = Readonly<Record<string, unknown>>;

/** Rounds to a millionth, so that files say 0.3 and not 0.30000000000000004. */
export function tidy(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

function tidied(value: unknown): unknown {
  // By significant digits: a typed value may well be smaller than a millionth.
  if (typeof value === 'number') return Number(value.toPrecision(12)) + 0;
  if (Array.isArray(value)) return value.map(tidied);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).flatMap(([key, v]) => (v === undefined ? [] : [[key, tidied(v)]])));
}

/** Gives the same record where nothing changes: undo and the bake's cache go by identity. */
export function changed<Fields extends Changes>(record: Fields, changes: Changes): Fields {
  const entries = new Map(Object.entries(record));
  let differs = false;
  for (const [key, raw] of Object.entries(changes)) {
    const value = tidied(raw);
    if (JSON.stringify(value) === JSON.stringify(entries.get(key))) continue;
    differs = true;
    if (value === undefined) entries.delete(key);
    else entries.set(key, value);
  }
  return differs ? (Object.fromEntries(entries) as Fields) : record;
}

export function changeObjects(level: Level, changesFor: (object: LevelObject) => Changes | undefined): Level {
  const rows = new Map<number, LevelObject>();
  level.objects.forEach((object, row) => {
    const changes = changesFor(object);
    const after = changes ? changed(object, changes) : object;
    if (after !== object) rows.set(row, after);
  });
  return withRows(level, rows);
}

export function setFields(
  level: Level,
  ids: readonly string[],
  changes: Changes | ((object: LevelObject) => Changes),
): Level {
  const chosen = new Set(ids);
  return changeObjects(level, (object) =>
    !chosen.has(object.id) ? undefined : typeof changes === 'function' ? changes(object) : changes,
  );
}

export function resetFields(level: Level, ids: readonly string[], fields: readonly string[]): Level {
  return setFields(level, ids, Object.fromEntries(fields.map((field) => [field, undefined])));
}

export function setLevelFields(level: Level, changes: Changes): Level {
  return changed(level, changes);
}
