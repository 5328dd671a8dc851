import { z } from 'zod';
import type { Material } from '../structure/materials.ts';
import { checkObject } from './check-object.ts';
import { ancestorsOf, findObject } from './edits/hierarchy.ts';
import { badEnd } from './ends.ts';
import { invalidFields, unknownFields } from './field-problems.ts';
import { placeObjects, type Placement } from './hierarchy.ts';
import { isAttached } from './kinds.ts';
import { materialsNamedBy } from './named-materials.ts';
import type { Level, LevelObject, Problem, ResolvedLevel, ResolvedObject } from './level.ts';
import { movedBetween } from './moves.ts';
import { resolveMaterials } from './own-materials.ts';
import { objectError } from './problems.ts';
import { levelFields } from './schema.ts';
import { quote, suggest } from './spelling.ts';

const topFields = levelFields.extend({ $schema: z.any(), spall: z.any(), materials: z.any(), objects: z.any() });

const levels = new WeakMap<Level, ResolvedLevel>();
const resolved = new WeakMap<Placement, ResolvedObject>();

/** A setting with an error takes its default. */
function resolveSettings(level: Level, problems: Problem[]): z.output<typeof levelFields> {
  problems.push(...unknownFields(topFields, level));
  const { data, error } = levelFields.safeParse(level);
  if (data) return data;
  problems.push(...invalidFields(error, level));
  return levelFields.parse({ ...level, ...Object.fromEntries(error.issues.map(({ path }) => [path[0], undefined])) });
}

/** The first object with an id keeps it. */
function indexObjects(level: Level, problems: Problem[]): Map<string, LevelObject> {
  const objects = new Map<string, LevelObject>();
  level.objects.forEach((object, index) => {
    const message = `the id is repeated by objects[${index}], which is left out. Give one of them another id.`;
    if (objects.has(object.id)) problems.push(objectError(object.id, 'repeated-id', message, 'id'));
    else objects.set(object.id, object);
  });
  return objects;
}

function brokenReference(
  object: LevelObject,
  objects: ReadonlyMap<string, LevelObject>,
  materials: ReadonlyMap<string, Material>,
): Problem | undefined {
  const { id, kind, parent } = object;
  for (const { field, place, id: material } of materialsNamedBy(object)) {
    if (materials.has(material.normalize())) continue;
    const message = `${place} ${quote(material)} is no usable material. ${suggest(material, [...materials.keys()].slice(0, 50))}`;
    return objectError(id, 'unknown-material', message, field);
  }
  if (isAttached(object) && (parent === undefined || objects.get(parent)?.kind !== 'model')) {
    return objectError(id, 'missing-parent', `a ${kind} needs a model as its parent. Give it one.`, 'parent');
  }
  return badEnd(object, objects);
}

function resolveObject(object: LevelObject, placement: Placement): ResolvedObject {
  if (!resolved.has(placement)) {
    const { placed, fields, isProp } = checkObject(object);
    const prop = isProp ? object.id : placement.propGroup;
    const { id, kind, name, parent, tags, properties } = placed!.common;
    const { world, unbreakable, toughness, variant } = placement;
    const labels = { id, kind, ...(name !== undefined && { name }), ...(parent && { parent }), tags, properties };
    resolved.set(placement, {
      ...labels,
      local: placed!.local,
      world,
      unbreakable,
      toughness,
      variant,
      ...(prop !== undefined && { prop }),
      fields: fields!,
    });
  }
  return resolved.get(placement)!;
}

const rowsById = new WeakMap<readonly ResolvedObject[], ReadonlyMap<string, number>>();

function rowsOf(objects: readonly ResolvedObject[]): ReadonlyMap<string, number> {
  if (!rowsById.has(objects)) rowsById.set(objects, new Map(objects.map(({ id }, row) => [id, row])));
  return rowsById.get(objects)!;
}

export function findResolved({ objects }: ResolvedLevel, id: string): ResolvedObject | undefined {
  const row = rowsOf(objects).get(id);
  return row === undefined ? undefined : objects[row];
}

/** Undefined unless `level` is `earlier` with sound objects moved. */
function resolveMoves(level: Level, earlier: Level): ResolvedLevel | undefined {
  const before = levels.get(earlier);
  const moved = before && movedBetween(earlier, level);
  if (!before || !moved || before.problems.some(({ code }) => code === 'repeated-id')) return undefined;
  const lines = [...moved].flatMap((id) => [findObject(level, id)!, ...ancestorsOf(level, id)]);
  const { placed } = placeObjects(new Map(lines.map((object) => [object.id, object])));
  const [rows, objects] = [rowsOf(before.objects), before.objects.slice()];
  for (const id of moved) {
    const [object, row, placement] = [findObject(level, id)!, rows.get(id), placed.get(id)];
    const isSound = [object, findObject(earlier, id)!].every((each) => checkObject(each).problems.length === 0);
    if (row === undefined || !placement || !isSound) return undefined;
    objects[row] = resolveObject(object, placement);
  }
  rowsById.set(objects, rows);
  return { ...before, objects };
}

/**
 * Checks a level and fills in its defaults. An object that cannot be used is left out with an error, and one whose
 * only fault is a misspelt field stays. An object comes back as the same value while it and its ancestors are unchanged.
 * Given the level before an edit, a move costs only what it moved.
 */
export function resolveLevel(level: Level, earlier?: Level): ResolvedLevel {
  if (!levels.has(level)) levels.set(level, (earlier && resolveMoves(level, earlier)) ?? resolveWhole(level));
  return levels.get(level)!;
}

function resolveWhole(level: Level): ResolvedLevel {
  const { materials, problems } = resolveMaterials(level);
  const { autoWeld, autoAnchor, ...settings } = resolveSettings(level, problems);
  const byId = indexObjects(level, problems);
  const hierarchy = placeObjects(byId);
  const objects: ResolvedObject[] = [];
  for (const object of byId.values()) {
    const checked = checkObject(object);
    problems.push(...checked.problems);
    const placement = hierarchy.placed.get(object.id);
    if (!placement || !checked.fields) continue;
    const broken = brokenReference(object, byId, materials);
    if (broken) problems.push(broken);
    else objects.push(resolveObject(object, placement));
  }
  return { settings, autoWeld, autoAnchor, materials, objects, problems: problems.concat(hierarchy.problems) };
}
