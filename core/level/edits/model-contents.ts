import { checkObject } from '../check-object.ts';
import { isAttached } from '../kinds.ts';
import type { Level } from '../level.ts';
import { tidy, type Changes } from './fields.ts';
import { childrenOf, findObject } from './hierarchy.ts';

/** Every number in it, however deep. */
function scaled(value: unknown, factor: number): unknown {
  if (typeof value === 'number') return tidy(value * factor);
  if (Array.isArray(value)) return value.length > 0 ? value.map((entry) => scaled(entry, factor)) : undefined;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, entry]) => [name, scaled(entry, factor)]));
}

/** Lengths of a model's own that lie on its surface. */
const MARKS = ['pins', 'focus'];

/**
 * What has been put on a model is measured in metres. These changes, by id, keep it in its place on one that has grown
 * by `factor`: pins and blobs grow too, and other children keep their size.
 */
export function scaledContents(level: Level, id: string, factor: number): Map<string, Changes> {
  const changes = new Map<string, Changes>();
  const model = findObject(level, id);
  const marks = MARKS.flatMap((name) => (Array.isArray(model?.[name]) ? [[name, scaled(model[name], factor)]] : []));
  if (marks.length > 0) changes.set(id, Object.fromEntries(marks));
  for (const child of childrenOf(level, id)) {
    const { size, points, shape } = (isAttached(child) && checkObject(child).fields) || {};
    const volume = shape === 'hull' ? { points } : size ? { size } : {};
    changes.set(child.id, scaled({ position: child.position, ...volume }, factor) as Changes);
  }
  return changes;
}
