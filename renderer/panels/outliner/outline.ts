import {
  ancestorsOf,
  childrenOf,
  findObject,
  withDescendants,
  type Level,
  type LevelObject,
} from '../../../core/authoring.ts';
import { matchesSearch } from '../search.ts';

export interface Row {
  readonly object: LevelObject;
  readonly depth: number;
  /** Undefined for an object that holds none. */
  readonly open?: boolean;
  /** Hidden, by itself or through an ancestor. */
  readonly dimmed: boolean;
}

const SHOWN_FIELDS = ['id', 'kind', 'name', 'parent', 'hidden', 'locked', 'tags', 'role'];

let outlined: Level | undefined;
let compared: Level | undefined;

/** The level as it was when its outline last changed, so that moving or resizing an object draws no row again. */
export function outlineOf(level: Level): Level {
  if (level === compared) return outlined!;
  const before = compared?.objects;
  const unchanged = (object: LevelObject, index: number): boolean =>
    object === before?.[index] || SHOWN_FIELDS.every((field) => object[field] === before?.[index][field]);
  if (before?.length !== level.objects.length || !level.objects.every(unchanged)) outlined = level;
  compared = level;
  return outlined!;
}

/** An object whose parent is missing, or part of a loop, is listed at the top, so that it can be reached and mended. */
function rootsOf(level: Level): LevelObject[] {
  const roots = level.objects.filter(({ parent }) => !findObject(level, parent));
  const reached = withDescendants(
    level,
    roots.map(({ id }) => id),
  );
  return [...roots, ...level.objects.filter(({ id }) => !reached.has(id))];
}

/** A search lists its matches with all their ancestors, unfolded. */
export function rowsOf(level: Level, unfolded: ReadonlySet<string>, search: string): Row[] {
  const matches = search.trim() ? level.objects.filter((object) => matchesSearch(object, search)) : undefined;
  const listed = matches && new Set(matches.flatMap((object) => [object, ...ancestorsOf(level, object.id)]));
  const rows: Row[] = [];
  const seen = new Set<LevelObject>();
  const pending: Row[] = rootsOf(level)
    .map((object) => ({ object, depth: 0, dimmed: false }))
    .reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { object, depth } = next;
    if (seen.has(object) || listed?.has(object) === false) continue;
    seen.add(object);
    const children = childrenOf(level, object.id);
    const open = children.length > 0 ? !!listed || unfolded.has(object.id) : undefined;
    const dimmed = next.dimmed || object.hidden === true;
    rows.push({ object, depth, open, dimmed });
    if (open) for (const child of children.toReversed()) pending.push({ object: child, depth: depth + 1, dimmed });
  }
  return rows;
}
