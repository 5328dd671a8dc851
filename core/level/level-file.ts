import { z } from 'zod';
import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { bareSchema } from './field-problems.ts';
import { layOutJson, Ordered } from './json-layout.ts';
import { isRecord, parseJson, type JsonRecord } from './json-text.ts';
import { fieldsOf } from './kinds.ts';
import type { Level, LevelObject } from './level.ts';
import { commonFields, LEVEL_FORMAT, levelFields, materialFields } from './schema.ts';
import { quote } from './spelling.ts';

/**
 * The kind of a stand-in for an entry that lacks the shape of an object, such as one with no id. The stand-in holds it
 * as `entry` and saves as it, so that it can be listed and deleted like any other, and is not lost.
 */
export const UNREADABLE = '(unreadable)';

const LEADING_FIELDS = ['id', 'kind', 'name', 'parent', 'position', 'rotation', 'scale'];

export function emptyLevel(): Level {
  return { spall: LEVEL_FORMAT, objects: [] };
}

function isLevelObject(entry: unknown): entry is LevelObject {
  if (!isRecord(entry)) return false;
  const { id, kind, parent = '' } = entry;
  return typeof id === 'string' && id !== '' && typeof kind === 'string' && typeof parent === 'string';
}

function standIn(entry: unknown, index: number): LevelObject {
  const id = isRecord(entry) && typeof entry.id === 'string' && entry.id ? entry.id : `objects[${index}]`;
  return { id, kind: UNREADABLE, entry };
}

/** Throws only for a fault of the whole file. A fault in one object or setting is left for `resolveLevel` to report. */
export function parseLevel(source: Uint8Array | string, fileName: string): Level {
  const file = parseJson(source, fileName, 'objects', LIMITS.objects);
  const { spall, objects } = file;
  const fail = (message: string): never => {
    throw new InputError(`${fileName}: ${message}`);
  };
  if (spall === undefined) {
    if (file.actions) fail('is a script, not a level. Give a .spall file.');
    fail(`the field "spall" is missing, so this is not a level. A level starts with "spall": ${LEVEL_FORMAT}.`);
  }
  if (typeof spall === 'number' && spall > LEVEL_FORMAT) {
    fail(`spall is ${spall}, a newer format version than this Spall reads (${LEVEL_FORMAT}). Update Spall.`);
  }
  if (spall !== LEVEL_FORMAT)
    fail(`spall is ${quote(spall)}, but must be the format version, the number ${LEVEL_FORMAT}.`);
  if (!Array.isArray(objects)) return fail('the list "objects" is missing. Add "objects": [].');
  const entries = objects.map((entry, index) => (isLevelObject(entry) ? entry : standIn(entry, index)));
  return { ...file, spall: LEVEL_FORMAT, objects: entries };
}

/** Puts the fields of nested objects, such as openings, in their schema's order. */
function inSchemaOrder(value: unknown, schema: z.core.$ZodType | undefined): unknown {
  const bare = schema && bareSchema(schema);
  if (bare instanceof z.ZodArray && Array.isArray(value)) return value.map((item) => inSchemaOrder(item, bare.element));
  return bare instanceof z.ZodObject && isRecord(value) ? new Ordered(value, Object.keys(bare.shape)) : value;
}

function orderFields(record: JsonRecord, shape: z.core.$ZodShape, order: readonly string[]): Ordered {
  const fields = Object.entries(record).map(([name, value]) => [
    name,
    Object.hasOwn(shape, name) ? inSchemaOrder(value, shape[name]) : value,
  ]);
  return new Ordered(Object.fromEntries(fields), order, true);
}

function orderObject(object: LevelObject): unknown {
  if (object.kind === UNREADABLE && 'entry' in object) return object.entry;
  const { shape } = fieldsOf(object);
  return orderFields(object, shape, [...LEADING_FIELDS, ...Object.keys(shape), ...Object.keys(commonFields.shape)]);
}

/** One field a line, in a fixed order. Unknown fields and bad objects are kept. */
export function stringifyLevel(level: Level): string {
  const { spall, materials, objects, ...rest } = level;
  const orderMaterials = (own: JsonRecord): Ordered => {
    const entries = Object.entries(own).map(([id, material]) => [id, inSchemaOrder(material, materialFields)]);
    return new Ordered(Object.fromEntries(entries), [], true);
  };
  const file = {
    ...rest,
    spall,
    materials: isRecord(materials) ? orderMaterials(materials) : materials,
    objects: objects.map(orderObject),
  };
  const order = ['$schema', 'spall', ...Object.keys(levelFields.shape), 'materials', ...Object.keys(rest).sort()];
  return layOutJson(orderFields(file, levelFields.shape, order));
}
