import { z } from 'zod';
import { affineFrom, type Affine } from '../geometry/affine.ts';
import { memoize } from '../memoize.ts';
import { fixedField } from '../techniques/fields.ts';
import { invalidFields, unknownFields } from './field-problems.ts';
import { isRecord, type JsonRecord } from './json-text.ts';
import { fieldsOf, findKind, KINDS, MODEL_FIELDS } from './kinds.ts';
import { UNREADABLE } from './level-file.ts';
import type { LevelObject, Problem } from './level.ts';
import { renamedMaterials } from './named-materials.ts';
import { commonFields } from './schema.ts';
import { quote, suggest } from './spelling.ts';

/** All that can be known of an object without the rest of the level. */
export interface CheckedObject {
  /** Absent where a field of every object is invalid: it then has no place, and nor have its children. */
  readonly placed?: { readonly common: z.output<typeof commonFields>; readonly local: Affine };
  /** Absent where the kind is unknown or one of its own fields is invalid. */
  readonly fields?: JsonRecord;
  /** Its `fixed` is false. That is not among `fields`, as a prop has the same bake as its fixed twin. */
  readonly isProp?: boolean;
  readonly problems: readonly Problem[];
}

const allFields = memoize((own: z.ZodObject): z.ZodObject => z.object({ ...commonFields.shape, ...own.shape }));

function unreadableProblems(entry: unknown): Problem[] {
  if (isRecord(entry)) {
    const slips = unknownFields(commonFields, entry).filter(({ code }) => code === 'misspelt-field');
    const { error } = commonFields.safeParse(entry);
    if (error) return [...invalidFields(error, entry), ...slips];
  }
  const message = `is ${quote(entry ?? null)}, but must be an object with an "id" and a "kind". Fix or delete it.`;
  return [{ severity: 'error', code: 'invalid-field', message }];
}

/** A model keeps the fields of a technique that it no longer uses, so that switching back loses nothing. */
function explainLeftover(problem: Problem, object: LevelObject): Problem {
  const { field = '' } = problem;
  if (object.kind !== 'model' || Object.hasOwn(allFields(fieldsOf(object)).shape, field)) return problem;
  if (![...MODEL_FIELDS.values()].some(({ shape }) => Object.hasOwn(shape, field))) return problem;
  const message = `${field} has no effect with the technique ${quote(object.technique ?? 'static')}.`;
  return { severity: 'warning', code: 'unknown-field', field, message };
}

function reversedLimits(kind: string, fields: JsonRecord | undefined): Problem[] {
  const limits = kind === 'hinge' ? (fields?.limits as number[] | undefined) : undefined;
  if (!limits || limits[0] <= limits[1]) return [];
  const message = `its limits are in the wrong order, and are read as ${limits[1]}° to ${limits[0]}°. Put the lower one first.`;
  return [{ severity: 'warning', code: 'reversed-limits', field: 'limits', message }];
}

function check(object: LevelObject): CheckedObject {
  if (object.kind === UNREADABLE) return { problems: unreadableProblems(object.entry) };
  const common = commonFields.safeParse(object);
  const problems = common.error ? invalidFields(common.error, object) : [];
  const placed = common.data && {
    common: common.data,
    local: affineFrom(common.data.position, common.data.rotation, common.data.scale),
  };
  if (!findKind(object.kind)) {
    const names = KINDS.map((kind) => kind.name);
    const message = `unknown kind ${quote(object.kind)}. ${suggest(object.kind, names)}`;
    return { placed, problems: [{ severity: 'error', code: 'unknown-kind', field: 'kind', message }, ...problems] };
  }
  const own = fieldsOf(object);
  const { data: fields, error } = own.safeParse(object);
  problems.push(...unknownFields(allFields(own), object).map((problem) => explainLeftover(problem, object)));
  if (error) problems.push(...invalidFields(error, object));
  if (fields)
    Object.assign(
      fields,
      renamedMaterials({ ...object, ...fields }, (id) => id.normalize()),
    );
  problems.push(...reversedLimits(object.kind, fields));
  if (!fields || own.shape.fixed !== fixedField) return { placed, fields, problems };
  const { fixed, ...baked } = fields;
  return { placed, fields: baked, isProp: !fixed, problems };
}

/** Levels are immutable, so an object is checked once however often its level is resolved. */
export const checkObject = memoize((object: LevelObject): CheckedObject => {
  const { problems, ...rest } = check(object);
  return { ...rest, problems: problems.map((problem) => ({ ...problem, object: object.id })) };
});
