import type { Level, LevelObject } from '../level.ts';

interface Index {
  readonly byId: ReadonlyMap<string, LevelObject>;
  readonly children: ReadonlyMap<string | undefined, readonly LevelObject[]>;
}

const indexes = new WeakMap<readonly LevelObject[], Index>();

function indexOf({ objects }: Level): Index {
  let index = indexes.get(objects);
  if (!index) {
    const byId = new Map<string, LevelObject>();
    const children = new Map<string | undefined, LevelObject[]>();
    for (const object of objects) {
      if (!byId.has(object.id)) byId.set(object.id, object);
      if (!children.get(object.parent)?.push(object)) children.set(object.parent, [object]);
    }
    indexes.set(objects, (index = { byId, children }));
  }
  return index;
}

export function findObject(level: Level, id: string | undefined): LevelObject | undefined {
  return id === undefined ? undefined : indexOf(level).byId.get(id);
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
  return indexOf(level).children.get(id) ?? [];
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
