import { z } from 'zod';
import { memoize } from '../memoize.ts';
import { isRecord, type JsonRecord } from './json-text.ts';
import { fieldsOf, KINDS, MODEL_FIELDS } from './kinds.ts';
import type { LevelObject } from './level.ts';

/** A field that names a material, or a list whose entries each may, in `member`. */
type Slot = readonly [field: string, member?: string];

type Rename = (id: string) => unknown;

const slotsOf = memoize(({ shape }: z.ZodObject): Slot[] =>
  Object.entries(shape).flatMap(([field, schema]): Slot[] => {
    if (schema.meta()?.widget === 'material') return [[field]];
    const list = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? schema.unwrap() : schema;
    if (!(list instanceof z.ZodArray && list.element instanceof z.ZodObject)) return [];
    return slotsOf(list.element).map(([member]) => [field, member]);
  }),
);

/** An override does not say what kind of object it changes, so it may have the slots of any. */
const OVERRIDE_SLOTS = [
  ...new Map(
    [...KINDS.map(({ fields }) => fields), ...MODEL_FIELDS.values()]
      .flatMap(slotsOf)
      .map((slot) => [slot.join(), slot]),
  ).values(),
];

const entriesOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** Every material that an object is made of, with the field that does so, and the place within that for a message. */
export function materialsNamedBy(object: LevelObject): { id: string; field: string; place: string }[] {
  return slotsOf(fieldsOf(object)).flatMap(([field, member]) => {
    const value = object[field];
    if (member === undefined) return typeof value === 'string' ? [{ id: value, field, place: field }] : [];
    return entriesOf(value).flatMap((entry, at) => {
      const id = isRecord(entry) && entry[member];
      return typeof id === 'string' ? [{ id, field, place: `${field}[${at}].${member}` }] : [];
    });
  });
}

/** Those of an object's fields that change when its materials get other ids, an instance's overrides among them. */
export function renamedMaterials(object: LevelObject, rename: Rename): JsonRecord {
  return object.kind === 'instance'
    ? renamedInOverrides(object, rename)
    : renamedInSlots(object, slotsOf(fieldsOf(object)), rename);
}

/** The materials that an object needs of its level, with their accents composed. */
export function materialsUsedBy(object: LevelObject): string[] {
  const ids: string[] = [];
  renamedMaterials(object, (id) => (ids.push(id.normalize()), id));
  return ids;
}

function renamedInOverrides({ overrides }: JsonRecord, rename: Rename): JsonRecord {
  const renamed = Object.entries(isRecord(overrides) ? overrides : {}).flatMap(([id, fields]) => {
    if (!isRecord(fields)) return [];
    const changes = { ...renamedInSlots(fields, OVERRIDE_SLOTS, rename), ...renamedInOverrides(fields, rename) };
    return Object.keys(changes).length > 0 ? [[id, { ...fields, ...changes }]] : [];
  });
  return renamed.length > 0 ? { overrides: { ...(overrides as JsonRecord), ...Object.fromEntries(renamed) } } : {};
}

function renamedInSlots(object: JsonRecord, slots: readonly Slot[], rename: Rename): JsonRecord {
  const changes: Record<string, unknown> = {};
  const renamed = (id: unknown): unknown => (typeof id === 'string' ? rename(id) : id);
  for (const [field, member] of slots) {
    const value = object[field];
    if (member === undefined) {
      if (renamed(value) !== value) changes[field] = renamed(value);
      continue;
    }
    const isRenamed = (entry: unknown): entry is JsonRecord =>
      isRecord(entry) && renamed(entry[member]) !== entry[member];
    if (!entriesOf(value).some(isRenamed)) continue;
    changes[field] = entriesOf(value).map((entry) =>
      isRenamed(entry) ? { ...entry, [member]: renamed(entry[member]) } : entry,
    );
  }
  return changes;
}
