import { z } from 'zod';
import { isRecord, type JsonRecord } from './json-text.ts';
import type { Problem } from './level.ts';
import { likelyMeant, quote, suggest } from './spelling.ts';

type Path = readonly PropertyKey[];

/** A list of thousands of bad entries has one cause. */
const MOST_PROBLEMS = 10;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  number: 'a finite number',
  int: 'a whole number',
  string: 'text in double quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], root);
}

function requirement(issue: z.core.$ZodIssue, value: unknown): string {
  const bound = (words: string, limit: number | bigint, origin: string): string => {
    const unit = origin === 'array' ? 'entries' : origin === 'string' ? 'characters' : undefined;
    const figure = limit.toLocaleString('en', { maximumFractionDigits: 9 });
    return unit ? `must have ${words} ${figure} ${unit}.` : `must be ${words} ${figure}.`;
  };
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}.`;
    case 'too_small':
      if (value === '') return 'must not be empty.';
      return bound(issue.inclusive === false ? 'more than' : 'at least', issue.minimum, issue.origin);
    case 'too_big':
      return bound(issue.inclusive === false ? 'less than' : 'at most', issue.maximum, issue.origin);
    case 'invalid_value':
      return `that is not one of its choices. ${suggest(value, issue.values.map(String))}`;
    default:
      return `${issue.message.replace(/\.$/, '')}.`;
  }
}

/** What zod refused in `root`, in words. `within` is the path to `root` itself. */
export function invalidFields(error: z.ZodError, root: unknown, within: Path = []): Problem[] {
  return error.issues.slice(0, MOST_PROBLEMS).map((issue): Problem => {
    const path = [...within, ...issue.path];
    if (path.length === 0) return { severity: 'error', code: 'invalid-field', message: requirement(issue, root) };
    const value = valueAt(root, issue.path);
    const place = z.core.toDotPath(path);
    const message =
      value === undefined
        ? `${place} is missing. Add it.`
        : `${place} is ${quote(value)}, but ${requirement(issue, value)}`;
    return { severity: 'error', code: 'invalid-field', message, field: String(path[0]) };
  });
}

/** The schema inside defaults, optionals and the like. */
export function bareSchema(schema: z.core.$ZodType): z.core.$ZodType {
  const { def } = schema._zod;
  return 'innerType' in def ? bareSchema(def.innerType as z.core.$ZodType) : schema;
}

function strayField(name: string, record: JsonRecord, shape: z.core.$ZodShape, within: Path): Problem {
  const path = [...within, name];
  const place = quote(z.core.toDotPath(path));
  const field = String(path[0]);
  const absent = Object.keys(shape).filter((known) => !Object.hasOwn(record, known));
  const meant = likelyMeant(name, absent);
  return meant
    ? { severity: 'error', code: 'misspelt-field', field, message: `unknown field ${place}. Did you mean "${meant}"?` }
    : {
        severity: 'warning',
        code: 'unknown-field',
        field,
        message: `unknown field ${place} is kept, but has no effect.`,
      };
}

/**
 * Fields that the schema does not know, at any depth. One that looks like a slip for an absent field is an error, as a
 * default would silently take its place; any other may be another tool's, and is only a warning.
 */
export function unknownFields(schema: z.core.$ZodType, root: unknown, within: Path = []): Problem[] {
  const problems: Problem[] = [];
  const walk = (wrapped: z.core.$ZodType, value: unknown, path: Path): void => {
    if (typeof value !== 'object') return;
    const bare = bareSchema(wrapped);
    if (bare instanceof z.ZodArray && Array.isArray(value)) {
      value.forEach((entry, index) => walk(bare.element, entry, [...path, index]));
    } else if (bare instanceof z.ZodObject && isRecord(value)) {
      for (const [name, entry] of Object.entries(value)) {
        if (Object.hasOwn(bare.shape, name)) walk(bare.shape[name], entry, [...path, name]);
        else if (entry !== undefined && problems.length < MOST_PROBLEMS) {
          problems.push(strayField(name, value, bare.shape, path));
        }
      }
    }
  };
  walk(schema, root, within);
  return problems;
}
