import { applyAffine, invertAffine } from '../../geometry/affine.ts';
import { boundsCenter, boundsOfPoints } from '../../geometry/bounds.ts';
import { ZERO, type Vec3 } from '../../geometry/vector.ts';
import { isAttached, SHAPED_KINDS } from '../kinds.ts';
import type { Level, LevelObject } from '../level.ts';
import { changeObjects } from './fields.ts';
import { ancestorsOf, childrenOf, findObject, topmost } from './hierarchy.ts';
import { addObjects, deleteObjects, type Addition } from './objects.ts';
import { placeUnder, positionField, worldAffine } from './placement.ts';

const HOLDERS = new Set(['group', 'instance', 'model', ...SHAPED_KINDS]);

/** Why `parent`, or with none the top of the level, cannot take the objects. Undefined where it can. */
export function refusalToHold(level: Level, ids: readonly string[], parent: string | undefined): string | undefined {
  const holder = findObject(level, parent);
  if (parent !== undefined && !HOLDERS.has(holder?.kind ?? ''))
    return 'Only a group, an instance or a solid object can hold other objects.';
  const attached = topmost(level, ids).find(isAttached);
  if (attached && holder?.kind !== 'model') return `A ${attached.kind} belongs on a model.`;
  return undefined;
}

/** Nothing moves in the world. No `parent` is the top of the level. Does nothing where `refusalToHold` has a reason. */
export function reparentObjects(level: Level, ids: readonly string[], parent: string | undefined): Level {
  return refusalToHold(level, ids, parent) ? level : moveUnder(level, ids, parent);
}

/** An object never goes under itself. */
function moveUnder(level: Level, ids: readonly string[], parent: string | undefined): Level {
  const above = new Set(parent === undefined ? [] : [parent, ...ancestorsOf(level, parent).map(({ id }) => id)]);
  const moved = new Set(topmost(level, ids).filter((object) => !above.has(object.id) && object.parent !== parent));
  return changeObjects(level, (object) =>
    moved.has(object) ? placeUnder(level, object, parent, worldAffine(level, object.id)) : undefined,
  );
}

/** The middle of where the objects stand, at the height of the lowest. */
export function footOf(level: Level, objects: readonly LevelObject[]): Vec3 {
  const points = objects.flatMap(({ id, kind }) => (kind === 'weld' ? [] : worldAffine(level, id).offset));
  if (!points.length) return ZERO;
  const bounds = boundsOfPoints(points);
  const [x, , z] = boundsCenter(bounds);
  return [x, bounds.min[1], z];
}

/** The nearest object that holds them all. */
export function commonParent(level: Level, objects: readonly LevelObject[]): string | undefined {
  const lines = objects.map(({ id }) => ancestorsOf(level, id));
  return lines[0]?.find((ancestor) => lines.every((line) => line.includes(ancestor)))?.id;
}

export function groupObjects(level: Level, ids: readonly string[]): Addition {
  // A blob marks its model only while it is that model's child.
  const members = topmost(level, ids).filter((object) => !isAttached(object));
  if (!members.length) return { level, ids: [] };
  const parent = commonParent(level, members);
  const foot = applyAffine(invertAffine(worldAffine(level, parent)), footOf(level, members));
  const group = addObjects(level, [{ kind: 'group', parent, ...positionField(foot) }]);
  const memberIds = members.map(({ id }) => id);
  return { level: reparentObjects(group.level, memberIds, group.ids[0]), ids: group.ids };
}

/** Takes the groups among `ids` away, and gives what they held. */
export function ungroupObjects(level: Level, ids: readonly string[]): Addition {
  const freed: string[] = [];
  for (const group of topmost(level, ids).filter(({ kind }) => kind === 'group')) {
    const children = childrenOf(level, group.id).map(({ id }) => id);
    const lifted = moveUnder(level, children, findObject(level, group.parent)?.id);
    // In a loop of parents the children cannot leave, and deleting the group would take them along.
    if (childrenOf(lifted, group.id).length) continue;
    level = deleteObjects(lifted, [group.id]);
    freed.push(...children);
  }
  return { level, ids: freed.filter((id) => findObject(level, id)) };
}
