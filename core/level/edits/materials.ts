import { BUILT_IN_MATERIALS, impliedBase, isGlass } from '../../structure/materials.ts';
import type { Level } from '../level.ts';
import { renamedMaterials } from '../named-materials.ts';
import { resolveMaterials } from '../own-materials.ts';
import { changed, changeObjects, setLevelFields, type Changes } from './fields.ts';

/** The level's own materials, as its file has them. */
export function ownMaterials({ materials }: Level): ReadonlyMap<string, Changes> {
  return new Map(Object.entries(typeof materials === 'object' ? (materials ?? {}) : {}));
}

export function withMaterials(level: Level, materials: ReadonlyMap<string, Changes>): Level {
  return setLevelFields(level, { materials: materials.size ? Object.fromEntries(materials) : undefined });
}

/** Adds the material if the level lacks it. Another look leaves it breaking as it did. */
export function setMaterial(level: Level, id: string, changes: Changes): Level {
  const materials = new Map(ownMaterials(level));
  const untouched = BUILT_IN_MATERIALS.has(id) && impliedBase(id) !== id ? { base: id } : {};
  const after = withMaterials(level, materials.set(id, changed(materials.get(id) ?? untouched, changes)));
  if (!('outer' in changes) || 'glassy' in changes) return after;
  const [was, is] = [level, after].map((each) => resolveMaterials(each).materials.get(id.normalize()));
  return was && is && isGlass(was) !== isGlass(is) ? setMaterial(after, id, { glassy: isGlass(was) }) : after;
}

function redirect(level: Level, materials: Map<string, Changes>, from: string, to: unknown): Level {
  const isOld = (id: unknown): boolean => typeof id === 'string' && id.normalize() === from.normalize();
  for (const [id, material] of materials) if (isOld(material?.base)) materials.set(id, changed(material, { base: to }));
  return changeObjects(withMaterials(level, materials), (object) =>
    renamedMaterials(object, (id) => (isOld(id) ? to : id)),
  );
}

/** Whatever was made of it is made of its base. */
export function deleteMaterial(level: Level, id: string): Level {
  const materials = new Map(ownMaterials(level));
  const base = materials.get(id)?.base;
  if (!materials.delete(id)) return level;
  return BUILT_IN_MATERIALS.has(id) ? withMaterials(level, materials) : redirect(level, materials, id, base);
}

/** Does nothing where `to` is taken. */
export function renameMaterial(level: Level, from: string, to: string): Level {
  const own = ownMaterials(level);
  if (!own.has(from) || own.has(to) || BUILT_IN_MATERIALS.has(to)) return level;
  const materials = new Map([...own].map(([id, material]) => [id === from ? to : id, material]));
  const renamed = redirect(level, materials, from, to);
  // A material that tunes a built-in one under its own name keeps that as its base.
  return BUILT_IN_MATERIALS.has(from)
    ? setMaterial(renamed, to, { base: own.get(from)?.base ?? impliedBase(from) })
    : renamed;
}
