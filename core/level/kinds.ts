import { z } from 'zod';
import type { FieldMeta } from '../techniques/fields.ts';
import type { Kind } from '../techniques/contract.ts';
import { TECHNIQUES } from '../techniques/list.ts';
import type { LevelObject } from './level.ts';
import { MODEL_KIND, PLAIN_KINDS } from './plain-kinds.ts';

export const KINDS: readonly Kind[] = [...TECHNIQUES.flatMap((technique) => technique.kinds), ...PLAIN_KINDS];

/** A model's own fields, for each technique that it can use. */
export const MODEL_FIELDS: ReadonlyMap<unknown, z.ZodObject> = new Map(
  TECHNIQUES.flatMap(({ name, modelFields }) =>
    modelFields ? [[name, MODEL_KIND.fields.extend(modelFields.shape)] as const] : [],
  ),
);

const NO_FIELDS = z.object({});

export function findKind(name: string): Kind | undefined {
  return KINDS.find((kind) => kind.name === name);
}

/** The object's own fields, without those of every object. An unknown kind has none. */
export function fieldsOf(object: LevelObject): z.ZodObject {
  if (object.kind === MODEL_KIND.name) return MODEL_FIELDS.get(object.technique ?? 'static') ?? MODEL_KIND.fields;
  return findKind(object.kind)?.fields ?? NO_FIELDS;
}

const referring = new WeakMap<z.ZodObject, (readonly [string, FieldMeta['widget']])[]>();

/** Names of the object's own fields that refer to another object. */
export function referenceFields(object: LevelObject, widget: 'object'): string[] {
  const fields = fieldsOf(object);
  let widgets = referring.get(fields);
  if (!widgets) {
    widgets = Object.entries(fields.shape).map(([name, schema]) => [name, schema.meta()?.widget]);
    referring.set(fields, widgets);
  }
  return widgets.filter((entry) => entry[1] === widget).map(([name]) => name);
}
