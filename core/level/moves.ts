import { changedFields, changedRows } from './changed-rows.ts';
import { withDescendants } from './edits/hierarchy.ts';
import type { Level } from './level.ts';

const PLACEMENT_FIELDS = ['position', 'rotation'];

/**
 * Where one level is the other with objects moved or turned, the ids of those and of all they hold. Undefined where
 * anything else differs. A move is the commonest edit, and whatever follows a level can then look at these alone.
 */
export function movedBetween(before: Level, after: Level): Set<string> | undefined {
  const rows = changedRows(before.objects, after.objects);
  const isMoved = (row: number): boolean =>
    changedFields(before.objects[row], after.objects[row]).every((name) => PLACEMENT_FIELDS.includes(name));
  if (!rows?.every(isMoved) || changedFields(before, after).some((name) => name !== 'objects')) return undefined;
  return withDescendants(
    after,
    rows.map((row) => after.objects[row].id),
  );
}
