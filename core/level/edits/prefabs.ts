import { basename, dirname, extname, relative } from 'pathe';
import { scale } from '../../geometry/vector.ts';
import { changedEnds } from '../ends.ts';
import { isJoint } from '../joint-kinds.ts';
import { isAttached } from '../kinds.ts';
import type { Level } from '../level.ts';
import { excerptOf } from './clipboard.ts';
import { changeObjects } from './fields.ts';
import { commonParent, footOf, reparentObjects } from './groups.ts';
import { ownerOf, topmost, withDescendants } from './hierarchy.ts';
import { addObjects, deleteObjects, weldOwners, type Addition } from './objects.ts';
import { rebasePaths } from './paths.ts';
import { positionField } from './placement.ts';
import { translation } from './transform.ts';

/**
 * Puts an instance in the place of the objects, and gives the prefab to write to `path`, which is absolute. `folder` is
 * the level's, if it has one. Welds and joints from other objects now hold to the instance's children.
 */
export function extractPrefab(
  level: Level,
  ids: readonly string[],
  path: string,
  folder?: string,
): Addition & { readonly prefab: Level } {
  const family = withDescendants(level, ids);
  // A prefab cannot name what is outside it, so such joints stay in the level.
  const staying = level.objects
    .filter((object) => isJoint(object) && family.has(object.id))
    .filter((joint) => !weldOwners(level, joint).every((end) => end && family.has(end)))
    .map(({ id }) => id);
  const roots = topmost(level, ids).filter((object) => !isAttached(object) && !staying.includes(object.id));
  if (roots.length) level = reparentObjects(level, staying, undefined);
  const rootIds = roots.map(({ id }) => id);
  const foot = footOf(level, roots);
  const prefab = rebasePaths(excerptOf(level, rootIds, translation(scale(foot, -1))), folder, dirname(path));
  if (!prefab.objects.length) return { level, ids: [], prefab };

  const source = folder === undefined ? path : relative(folder, path);
  const draft = { id: basename(path, extname(path)), kind: 'instance', source, ...positionField(foot) };
  const placed = addObjects(level, [draft]);
  const taken = new Set(prefab.objects.map(({ id }) => id));
  const follow = (end: string): string => (taken.has(ownerOf(level, end)?.id ?? '') ? `${placed.ids[0]}/${end}` : end);
  const rewelded = changeObjects(placed.level, (object) =>
    taken.has(object.id) ? undefined : changedEnds(object, follow),
  );
  const emptied = deleteObjects(rewelded, [...taken]);
  return { level: reparentObjects(emptied, placed.ids, commonParent(level, roots)), ids: placed.ids, prefab };
}
