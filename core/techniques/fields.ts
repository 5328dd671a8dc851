import { z } from 'zod';

/** What the inspector, the docs and the JSON Schema say of a field. Kept as the schema's `.meta()`. */
export interface FieldMeta {
  readonly title: string;
  readonly description: string;
  readonly unit?: string;
  /** Rarely changed: folded away. */
  readonly advanced?: boolean;
  /** What it means to leave it out, where that is not "Auto". */
  readonly absent?: string;
  /** It has an effect only where each of these fields beside it has one of the values listed. */
  readonly usedWith?: Readonly<Record<string, readonly unknown[]>>;
  /** What the numbers of a point are, where they are not x, y and z in turn. */
  readonly axes?: readonly ('x' | 'y' | 'z')[];
  /** For strings that are more than text, and for rows of numbers that are too many to list. */
  readonly widget?: 'grid' | 'heightMap' | 'image' | 'material' | 'color' | 'file' | 'object';
  readonly [other: string]: unknown;
}

/** Call it last, after `.default()` or `.optional()`. */
export function field<Schema extends z.ZodType>(schema: Schema, meta: FieldMeta): Schema {
  return schema.meta(meta);
}

/** Nothing in a level is smaller than a millimetre or larger than ten kilometres. */
export const metres = z.number().min(0.001).max(10_000);

export const vector = z.tuple([z.number(), z.number(), z.number()]);

export const hexColor = z.string().regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as "#80a0c0"');

export function sizeField(size: [number, number, number], description = 'Width, height and depth, before scale.') {
  return field(z.tuple([metres, metres, metres]).default(size), { title: 'Size', description, unit: 'm' });
}

export function materialField(id: string, description = "A built-in material, or one of the level's own.") {
  return field(z.string().default(id), { title: 'Material', description, widget: 'material' });
}

/** Says how an object is placed, not what it is made of: the level takes it out of the fields that are baked. */
export const fixedField = field(z.boolean().default(true), {
  title: 'Fixed',
  description: 'Bonds to what it touches, as part of the structure. Otherwise it is a prop, free to be pushed about.',
});

/** A coordinate in an object's own space. */
export const coordinate = z.number().min(-10_000).max(10_000);

/** In one wall or block. */
export const MOST_OPENINGS = 256;

const THROUGH_Z = { through: [undefined, 'z'] };

// The fields that have no default leave a plain opening with the content key that it has always had.
const opening = z.object({
  through: field(z.enum(['z', 'y']).optional(), {
    title: 'Through',
    description: 'z for a door or a window, y for a hole in a floor.',
    absent: 'Z',
  }),
  x: field(z.number().default(0), { title: 'X', description: 'Of its centre, from the base centre.', unit: 'm' }),
  y: field(z.number().default(1), {
    title: 'Y',
    description: 'Of its lower edge, from the base.',
    unit: 'm',
    usedWith: THROUGH_Z,
  }),
  z: field(coordinate.optional(), {
    title: 'Z',
    description: 'Of its centre, from the base centre.',
    unit: 'm',
    absent: '0',
  }),
  width: field(metres.default(1), { title: 'Width', description: 'Along x.', unit: 'm' }),
  height: field(metres.default(1), { title: 'Height', description: 'Along y.', unit: 'm', usedWith: THROUGH_Z }),
  depth: field(metres.optional(), {
    title: 'Depth',
    description: 'Along z. Without it, a hole in a floor is 1 m deep, and a door or a window goes right through.',
    unit: 'm',
  }),
  arched: field(z.boolean().optional(), {
    title: 'Arched',
    description: 'The top of its height is a half circle.',
    absent: 'No',
    usedWith: THROUGH_Z,
  }),
});
export type Opening = z.output<typeof opening>;

export const openingsField = field(z.array(opening).max(MOST_OPENINGS).default([]), {
  title: 'Openings',
  description: 'Doors, windows and holes in a floor.',
});

const wallOpening = opening.omit({ z: true, depth: true }).extend({
  through: field(
    z
      .enum(['z', 'y'])
      .refine((axis) => axis === 'z', 'a tiled wall can only be cut through z. Use a block for a floor with a hole')
      .optional(),
    { title: 'Through', description: 'A tiled wall is always cut through z.', usedWith: { through: ['y'] } },
  ),
});

export const wallOpeningsField = field(z.array(wallOpening).max(MOST_OPENINGS).default([]), {
  title: 'Openings',
  description: 'Doors and windows, cut right through.',
});

type Corner = readonly [number, number];

/** A prism's corners: its own, or else those of its size. */
export function outlineOf(fields: { size: readonly number[]; outline?: readonly Corner[] }): readonly Corner[] {
  const [x, z] = [fields.size[0] / 2, fields.size[2] / 2];
  // prettier-ignore
  return fields.outline ?? [[-x, -z], [x, -z], [x, z], [-x, z]];
}
