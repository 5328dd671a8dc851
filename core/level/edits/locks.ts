import { changedFields, missingFrom } from '../changed-rows.ts';
import type { Level, LevelObject } from '../level.ts';
import { ancestorsOf, findObject } from './hierarchy.ts';

/** A locked object can still be unlocked, hidden and shown. */
const FREE_FIELDS = ['locked', 'hidden'];

/** What locks an object: itself, or the nearest locked one that holds it. */
export function lockOf(level: Level, id: string | undefined): LevelObject | undefined {
  const object = findObject(level, id);
  return object && [object, ...ancestorsOf(level, object.id)].find(({ locked }) => locked === true);
}

/** The lock that forbids an edit: one that changes or deletes a locked object, or puts another inside it. */
export function lockAgainst(before: Level, after: Level): LevelObject | undefined {
  const isAltered = (object: LevelObject, other: Level): boolean => {
    const twin = findObject(other, object.id);
    return !twin || changedFields(object, twin).some((name) => !FREE_FIELDS.includes(name));
  };
  const touched = [
    ...missingFrom(before.objects, after.objects).flatMap((object) => (isAltered(object, after) ? object.id : [])),
    ...missingFrom(after.objects, before.objects).flatMap((object) => (isAltered(object, before) ? object.parent : [])),
  ];
  return touched.map((id) => lockOf(before, id)).find(Boolean);
}
