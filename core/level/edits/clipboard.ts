import { composeAffines, IDENTITY_AFFINE, type Affine } from '../../geometry/affine.ts';
import { BUILT_IN_MATERIALS } from '../../structure/materials.ts';
import { isAttached } from '../kinds.ts';
import type { Level } from '../level.ts';
import { materialsUsedBy } from '../named-materials.ts';
import { familyOf, relabel } from './copies.ts';
import { changed, type Changes } from './fields.ts';
import { findObject, idMaker } from './hierarchy.ts';
import { ownMaterials, renameMaterial, withMaterials } from './materials.ts';
import { checkRoomFor, type Addition } from './objects.ts';
import { rebasePaths } from './paths.ts';
import { placeUnder, worldAffine } from './placement.ts';

/** A level of its own that holds the objects, where `motion` takes them, and the materials they use. */
export function excerptOf(level: Level, ids: readonly string[], motion: Affine = IDENTITY_AFFINE): Level {
  const family = familyOf(level, ids);
  const inside = new Set(family.map(({ id }) => id));
  const objects = family.map((object) => {
    const stays = object.parent === undefined ? motion === IDENTITY_AFFINE : inside.has(object.parent);
    // A blob means nothing away from its model, so it remembers the model and its place on it.
    if (stays || isAttached(object)) return object;
    return changed(object, placeUnder(level, object, undefined, composeAffines(motion, worldAffine(level, object.id))));
  });
  const own = [...ownMaterials(level)];
  const bases = new Map(own.map(([id, material]) => [id.normalize(), String(material?.base ?? id).normalize()]));
  const used = new Set(objects.flatMap(materialsUsedBy));
  for (const id of used) used.add(bases.get(id) ?? id);
  return withMaterials({ spall: level.spall, objects }, new Map(own.filter(([id]) => used.has(id.normalize()))));
}

/** What to put on the clipboard. Its paths are absolute, so it can be pasted into a level in any folder. */
export function copyObjects(level: Level, ids: readonly string[], folder?: string): Level {
  return rebasePaths(excerptOf(level, ids), folder, undefined);
}

function basesFirst(materials: ReadonlyMap<string, Changes>): Set<string> {
  const ordered = new Set<string>();
  for (const id of materials.keys()) {
    // As a set, because a file may hold a loop of bases.
    const line = new Set([id]);
    for (const heir of line) {
      const base = String(materials.get(heir)?.base);
      if (materials.has(base) && !ordered.has(base)) line.add(base);
    }
    for (const each of [...line].reverse()) ordered.add(each);
  }
  return ordered;
}

/** Renames the pasted materials whose ids mean something else in the level. */
function withoutClashes(pasted: Level, here: ReadonlyMap<string, Changes>): Level {
  for (const id of basesFirst(ownMaterials(pasted))) {
    // Its base may have been renamed by now, which makes it another material too.
    const material = ownMaterials(pasted).get(id);
    const clashes = (name: string): boolean =>
      here.has(name) ? JSON.stringify(here.get(name)) !== JSON.stringify(material) : BUILT_IN_MATERIALS.has(name);
    if (!clashes(id)) continue;
    let number = 2;
    while (clashes(`${id}-${number}`) || ownMaterials(pasted).has(`${id}-${number}`)) number++;
    pasted = renameMaterial(pasted, id, `${id}-${number}`);
  }
  return pasted;
}

/** Adds what `copyObjects` gave, or any other level, in the place it had. */
export function pasteObjects(level: Level, copied: Level, folder?: string): Addition {
  if (!copied.objects.length) return { level, ids: [] };
  checkRoomFor(level, copied.objects.length);
  const pasted = withoutClashes(rebasePaths(copied, undefined, folder), ownMaterials(level));
  const isRoot = pasted.objects.map(({ parent }) => !findObject(pasted, parent));
  const objects = relabel(pasted, pasted.objects, idMaker(level)).map((object, index) =>
    isRoot[index] && !findObject(level, object.parent) ? changed(object, { parent: undefined }) : object,
  );
  const materials = new Map([...ownMaterials(level), ...ownMaterials(pasted)]);
  return {
    level: withMaterials({ ...level, objects: [...level.objects, ...objects] }, materials),
    ids: objects.filter(({ kind }, index) => isRoot[index] && kind !== 'weld').map(({ id }) => id),
  };
}
