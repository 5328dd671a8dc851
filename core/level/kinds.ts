import { z } from 'zod';
import { memoize } from '../memoize.ts';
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

/** The names of the techniques' kinds that have a bake of their own. A model is not among them. */
export const SHAPED_KINDS: ReadonlySet<string> = new Set(
  TECHNIQUES.flatMap(({ kinds }) => kinds.flatMap(({ name, attached }) => (attached ? [] : name))),
);

const NO_FIELDS = z.object({});

export function findKind(name: string): Kind | undefined {
  return KINDS.find((kind) => kind.name === name);
}

/** Whether it only marks its parent, as a blob does. */
export function isAttached({ kind }: { readonly kind: string }): boolean {
  return findKind(kind)?.attached ?? false;
}

/** The object's own fields, without those of every object. An unknown kind has none. */
export function fieldsOf(object: LevelObject): z.ZodObject {
  if (object.kind === MODEL_KIND.name) return MODEL_FIELDS.get(object.technique ?? 'static') ?? MODEL_KIND.fields;
  return findKind(object.kind)?.fields ?? NO_FIELDS;
}

const referencesIn = memoize(({ shape }: z.ZodObject) =>
  Object.keys(shape).filter((name) => shape[name].meta()?.widget === 'object'),
);

/** Names of the object's own fields that refer to another object. */
export function referenceFields(object: LevelObject): readonly string[] {
  return referencesIn(fieldsOf(object));
}
