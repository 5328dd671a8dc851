import { IDENTITY_AFFINE, type Affine } from '../../geometry/affine.ts';
import { scale, UP, type Vec3 } from '../../geometry/vector.ts';
import { changedEnds } from '../ends.ts';
import { isJoint } from '../joint-kinds.ts';
import type { Level, LevelObject } from '../level.ts';
import { changed } from './fields.ts';
import { idMaker, ownerOf, topmost, withDescendants } from './hierarchy.ts';
import { checkRoomFor, weldOwners, type Addition } from './objects.ts';
import { movedFields, translation, turning } from './transform.ts';

/** The objects, all they hold and the welds and joints between them, in the level's order. */
export function familyOf(level: Level, ids: readonly string[]): LevelObject[] {
  const family = withDescendants(level, ids);
  const joinsFamily = (object: LevelObject): boolean =>
    weldOwners(level, object).every((end) => end && family.has(end));
  return level.objects.filter((object) =>
    object.kind === 'weld' ? joinsFamily(object) : family.has(object.id) || (isJoint(object) && joinsFamily(object)),
  );
}

/** Gives objects of `source` new ids, and points parents and ends among them at those. */
export function relabel(source: Level, objects: readonly LevelObject[], newId: (old: string) => string): LevelObject[] {
  const names = new Map(objects.map(({ id }) => [id, newId(id)]));
  const follow = (end: string): string => {
    const owner = ownerOf(source, end)?.id ?? end;
    return (names.get(owner) ?? owner) + end.slice(owner.length);
  };
  return objects.map((object) =>
    changed(object, {
      id: names.get(object.id),
      parent: object.parent && (names.get(object.parent) ?? object.parent),
      ...changedEnds(object, follow),
    }),
  );
}

/** One copy of the objects for each motion, which is in world space. */
function repeatObjects(
  level: Level,
  ids: readonly string[],
  count: number,
  motionOf: (copy: number) => Affine,
): Addition {
  const family = familyOf(level, ids);
  if (!family.length || !(count >= 1)) return { level, ids: [] };
  checkRoomFor(level, count * family.length);
  const roots = new Set(topmost(level, [...ids, ...family.filter(isJoint).map(({ id }) => id)]));
  const freshId = idMaker(level);
  const objects = [...level.objects];
  const selected: string[] = [];
  for (let copy = 1; copy <= count; copy++) {
    const motion = motionOf(copy);
    const moved = family.map((object) =>
      roots.has(object) && motion !== IDENTITY_AFFINE ? changed(object, movedFields(level, object, motion)) : object,
    );
    relabel(level, moved, freshId).forEach((object, index) => {
      objects.push(object);
      if (roots.has(family[index])) selected.push(object.id);
    });
  }
  return { level: { ...level, objects }, ids: selected };
}

export function duplicateObjects(level: Level, ids: readonly string[], offset?: Vec3): Addition {
  return repeatObjects(level, ids, 1, () => (offset ? translation(offset) : IDENTITY_AFFINE));
}

/** `count` includes the originals, here and in the other arrays. */
export function linearArray(level: Level, ids: readonly string[], count: number, step: Vec3): Addition {
  return repeatObjects(level, ids, count - 1, (copy) => translation(scale(step, copy)));
}

/** `counts` and `steps` are along the world's x, y and z. */
export function gridArray(level: Level, ids: readonly string[], counts: Vec3, steps: Vec3): Addition {
  const [across, up, deep] = counts.map((count) => Math.max(1, Math.floor(count)));
  return repeatObjects(level, ids, across * up * deep - 1, (copy) =>
    translation([
      (copy % across) * steps[0],
      Math.floor(copy / (across * deep)) * steps[1],
      (Math.floor(copy / across) % deep) * steps[2],
    ]),
  );
}

/** About the upright through `center`. A full circle is shared out evenly; an arc has a copy at each end. */
export function radialArray(
  level: Level,
  ids: readonly string[],
  count: number,
  center: Vec3,
  degrees = 360,
): Addition {
  const step = degrees / (Math.abs(degrees) >= 360 ? count : count - 1);
  return repeatObjects(level, ids, count - 1, (copy) => turning(center, UP, step * copy));
}
