import { InputError } from '../../input-error.ts';
import { LIMITS } from '../../limits.ts';
import { endsOf } from '../ends.ts';
import type { Level, LevelObject } from '../level.ts';
import { changed, changeObjects, setFields } from './fields.ts';
import { idMaker, ownerOf, withDescendants } from './hierarchy.ts';
import { placeUnder, worldAffine } from './placement.ts';

/** An object still to be added. Its `id`, or else its name or kind, is the stem of the id it gets. */
export interface ObjectDraft {
  readonly kind: string;
  readonly [field: string]: unknown;
}

/** The result of an edit that makes objects, with the ones to select. */
export interface Addition {
  readonly level: Level;
  readonly ids: readonly string[];
}

export function checkRoomFor(level: Level, count: number): void {
  const total = level.objects.length + count;
  if (total <= LIMITS.objects) return;
  throw new InputError(`That would make ${total} objects, and a level holds at most ${LIMITS.objects}. Add fewer.`);
}

export function addObjects(level: Level, drafts: readonly ObjectDraft[]): Addition {
  if (!drafts.length) return { level, ids: [] };
  checkRoomFor(level, drafts.length);
  const freshId = idMaker(level);
  const added = drafts.map(({ id, kind, ...fields }) =>
    changed<LevelObject>({ id: freshId(String(id ?? fields.name ?? kind)), kind }, fields),
  );
  return { level: { ...level, objects: [...level.objects, ...added] }, ids: added.map((object) => object.id) };
}

/** The ids of the level's objects at the ends of a weld, a hinge or a rope. Any other kind has none. */
export function weldOwners(level: Level, object: LevelObject): (string | undefined)[] {
  return endsOf(object).map((end) => ownerOf(level, String(object[end]))?.id);
}

/** Children go too, and so do the welds and joints that would be left dangling. What a file put under those stays. */
export function deleteObjects(level: Level, ids: readonly string[]): Level {
  const gone = withDescendants(level, ids);
  if (!gone.size) return level;
  const dangling = level.objects.filter((weld) => weldOwners(level, weld).some((end) => end && gone.has(end)));
  for (const weld of dangling) gone.add(weld.id);
  const { objects } = changeObjects(level, (object) =>
    !gone.has(object.id) && gone.has(object.parent ?? '')
      ? placeUnder(level, object, undefined, worldAffine(level, object.id))
      : undefined,
  );
  return { ...level, objects: objects.filter((object) => !gone.has(object.id)) };
}

/** Gives the objects other cracks. A group or an instance passes its variant on to all it holds. */
export function rerollObjects(level: Level, ids: readonly string[]): Level {
  return setFields(level, ids, ({ variant }) => ({ variant: (Number.isInteger(variant) ? Number(variant) : 0) + 1 }));
}
