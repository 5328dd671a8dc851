import type { Level, LevelObject } from '../level.ts';

/** Rows of the level's objects. */
interface Index {
  readonly byId: ReadonlyMap<string, number>;
  readonly children: ReadonlyMap<string | undefined, readonly number[]>;
}

const indexes = new WeakMap<readonly LevelObject[], Index>();

function indexOf({ objects }: Level): Index {
  let index = indexes.get(objects);
  if (!index) {
    const byId = new Map<string, number>();
    const children = new Map<string | undefined, number[]>();
    objects.forEach(({ id, parent }, row) => {
      if (!byId.has(id)) byId.set(id, row);
      if (!children.get(parent)?.push(row)) children.set(parent, [row]);
    });
    indexes.set(objects, (index = { byId, children }));
  }
  return index;
}

/** The level with these objects in those rows. Where ids and parents stay, it is not indexed again. */
export function withRows(level: Level, rows: ReadonlyMap<number, LevelObject>): Level {
  const objects = level.objects.slice();
  let index = indexes.get(level.objects);
  for (const [row, object] of rows) {
    if (object.id !== objects[row].id || object.parent !== objects[row].parent) index = undefined;
    objects[row] = object;
  }
  if (index) indexes.set(objects, index);
  return rows.size > 0 ? { ...level, objects } : level;
}

/** Its place in the level's list, or -1. */
export function rowOfObject(level: Level, id: string | undefined): number {
  return (id === undefined ? undefined : indexOf(level).byId.get(id)) ?? -1;
}

export function findObject(level: Level, id: string | undefined): LevelObject | undefined {
  const row = rowOfObject(level, id);
  return row < 0 ? undefined : level.objects[row];
}

/** The object itself, or for a prefab's child (`instance/child`) the instance that placed it. */
export function ownerOf(level: Level, id: string): LevelObject | undefined {
  for (let end = id.length; end > 0; end = id.lastIndexOf('/', end - 1)) {
    const object = findObject(level, id.slice(0, end));
    if (object) return object;
  }
  return undefined;
}

export function childrenOf(level: Level, id: string | undefined): readonly LevelObject[] {
  return (
    indexOf(level)
      .children.get(id)
      ?.map((row) => level.objects[row]) ?? []
  );
}

/** Nearest first. A file may hold a loop of parents, so the walk stops where it has been before. */
export function ancestorsOf(level: Level, id: string): LevelObject[] {
  const ancestors: LevelObject[] = [];
  let parent = findObject(level, findObject(level, id)?.parent);
  while (parent && parent.id !== id && !ancestors.includes(parent)) {
    ancestors.push(parent);
    parent = findObject(level, parent.parent);
  }
  return ancestors;
}

/** Those of the ids that exist, and everything under them. */
export function withDescendants(level: Level, ids: Iterable<string>): Set<string> {
  const family = new Set([...ids].filter((id) => findObject(level, id)));
  for (const id of family) for (const child of childrenOf(level, id)) family.add(child.id);
  return family;
}

/** The objects that none of the others holds: moving these moves them all, once. */
export function topmost(level: Level, ids: readonly string[]): LevelObject[] {
  const chosen = new Set(ids);
  return [...chosen].flatMap((id) =>
    ancestorsOf(level, id).some((ancestor) => chosen.has(ancestor.id)) ? [] : (findObject(level, id) ?? []),
  );
}

/** Gives ids such as `pillar-3` that the level and earlier calls have not used. */
export function idMaker(level: Level): (like: string) => string {
  const { byId } = indexOf(level);
  const lastNumbers = new Map<string, number>();
  return (like) => {
    const words = like.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    const stem = words.join('-').replace(/-?\d+$/, '') || 'object';
    let number = (lastNumbers.get(stem) ?? 0) + 1;
    while (byId.has(`${stem}-${number}`)) number++;
    lastNumbers.set(stem, number);
    return `${stem}-${number}`;
  };
}
