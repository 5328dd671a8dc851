import { z } from 'zod';
import { tidy, type FieldMeta } from '../../../core/authoring.ts';

/** What a form needs to know of a zod schema. */
export type Shape = Control & {
  readonly schema: z.ZodType;
  readonly meta: Partial<FieldMeta>;
  /** The default, where there is one. */
  readonly fallback?: unknown;
  readonly required: boolean;
};

type Control =
  | { readonly type: 'number'; readonly min: number; readonly max: number; readonly integer: boolean }
  | { readonly type: 'vector'; readonly entries: readonly Shape[] }
  | { readonly type: 'choice'; readonly choices: readonly unknown[] }
  | { readonly type: 'list'; readonly entry: Shape; readonly fewest: number }
  | { readonly type: 'group'; readonly fields: ReadonlyMap<string, Shape> }
  | { readonly type: 'boolean' | 'text' | 'tags' | 'properties' | 'grid' | 'json' };

export type ShapeOf<Type extends Shape['type']> = Extract<Shape, { type: Type }>;

function controlOf(schema: z.core.$ZodType): Control {
  if (schema instanceof z.ZodNumber) {
    const { minValue, maxValue, format } = schema;
    return {
      type: 'number',
      min: minValue ?? -Infinity,
      max: maxValue ?? Infinity,
      integer: !!format?.includes('int'),
    };
  }
  if (schema instanceof z.ZodBoolean) return { type: 'boolean' };
  if (schema instanceof z.ZodString) return { type: 'text' };
  if (schema instanceof z.ZodEnum) return { type: 'choice', choices: schema.options };
  if (schema instanceof z.ZodLiteral) return { type: 'choice', choices: [...schema.values] };
  if (schema instanceof z.ZodObject) return { type: 'group', fields: shapesOf(schema) };
  if (schema instanceof z.ZodRecord && schema.valueType instanceof z.ZodUnion) return { type: 'properties' };
  if (schema instanceof z.ZodTuple) {
    const entries = schema.def.items.map((item) => shapeOf(item as z.ZodType));
    if (entries.length <= 3 && entries.every(({ type }) => type === 'number')) return { type: 'vector', entries };
  }
  if (schema instanceof z.ZodArray) {
    const entry = shapeOf(schema.element as z.ZodType);
    const fewest = schema.def.checks?.map((check) => check._zod.def).find((def) => 'minimum' in def)?.minimum;
    return entry.type === 'text' && !entry.meta.widget
      ? { type: 'tags' }
      : { type: 'list', entry, fewest: Number(fewest ?? 0) };
  }
  return { type: 'json' };
}

export function shapeOf(schema: z.ZodType): Shape {
  let inner = schema;
  let meta = schema.meta() ?? {};
  let fallback: unknown;
  while ('innerType' in inner.def) {
    if ('defaultValue' in inner.def) fallback ??= inner.def.defaultValue;
    inner = inner.def.innerType as z.ZodType;
    meta = { ...inner.meta(), ...meta };
  }
  const control: Control = meta.widget === 'grid' ? { type: 'grid' } : controlOf(inner);
  return { ...control, schema, meta, fallback, required: !schema.safeParse(undefined).success };
}

const known = new WeakMap<z.ZodObject, ReadonlyMap<string, Shape>>();

export function shapesOf(schema: z.ZodObject): ReadonlyMap<string, Shape> {
  if (!known.has(schema)) {
    known.set(schema, new Map(Object.entries(schema.shape).map(([name, field]) => [name, shapeOf(field)])));
  }
  return known.get(schema)!;
}

/** A valid value to start a new list entry from. */
export function starterOf(shape: Shape): unknown {
  if (shape.fallback !== undefined) return shape.fallback;
  switch (shape.type) {
    case 'number':
      return shape.min > 0 ? Math.min(Math.max(shape.min, 1), shape.max) : Math.min(0, shape.max);
    case 'vector':
      return shape.entries.map(starterOf);
    case 'choice':
      return shape.choices[0];
    case 'group': {
      const needed = [...shape.fields].filter(([, field]) => field.required || field.fallback !== undefined);
      return Object.fromEntries(needed.map(([name, field]) => [name, starterOf(field)]));
    }
    case 'list':
      return Array.from({ length: shape.fewest }, () => starterOf(shape.entry));
    default:
      return { boolean: false, text: '', tags: [], grid: [], properties: {}, json: {} }[shape.type];
  }
}

/** What Add puts at the end of a list. A new corner lies on the edge that closes its outline, and so changes nothing. */
export function nextEntry(entry: Shape, list: readonly unknown[]): unknown {
  const [first, last] = [list[0], list.at(-1)];
  if (!entry.meta.axes || !Array.isArray(first) || !Array.isArray(last)) return starterOf(entry);
  return first.map((value, axis) => tidy((value + last[axis]) / 2));
}

/** `reinforced-concrete` as "Reinforced concrete". */
export function titleOf(word: unknown): string {
  const text = String(word).replaceAll('-', ' ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}
