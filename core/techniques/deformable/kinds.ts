import { z } from 'zod';
import type { KindOf } from '../contract.ts';
import { field, hexColor, metres, sizeField, type FieldMeta } from '../fields.ts';

export const METAL_DEFAULTS = {
  mass: 20,
  skeletonMass: 5,
  stiffness: 10,
  hardness: 10,
  maxStretch: 0.01,
  thickness: 0.01,
  explosionScale: 1,
} as const;

/** `maxImpulse` by default, for each kilogram of `skeletonMass`. */
export const IMPULSE_PER_KILOGRAM = 100;

const kilograms = z.number().min(0.001).max(1e7);
const amount = z.number().min(0).max(1e9);
const coordinate = (title: string) =>
  field(z.number().default(0), { title, description: 'From the base centre, before scale.', unit: 'm' });

const pin = z.object({
  x: coordinate('X'),
  y: coordinate('Y'),
  z: coordinate('Z'),
  radius: field(metres.default(0.1), { title: 'Radius', description: 'Of the pinned region.', unit: 'm' }),
});
export type Pin = z.output<typeof pin>;

/** A model's file may give these values, so for a model they stay unset until the author sets them. */
function metalFields(fromFile: boolean) {
  const tuning = (name: keyof typeof METAL_DEFAULTS, schema: z.ZodNumber, meta: FieldMeta) => {
    const value = METAL_DEFAULTS[name];
    const description = `${meta.description} By default the file's value, or ${value}.`;
    return fromFile ? field(schema.optional(), { ...meta, description }) : field(schema.default(value), meta);
  };
  return {
    fixed: field(z.boolean().default(false), {
      title: 'Fixed',
      description: 'Bonds to what it touches, as part of the structure. Otherwise it is a prop, and tumbles.',
    }),
    mass: tuning('mass', kilograms, { title: 'Mass', description: 'A heavier object dents less.', unit: 'kg' }),
    stiffness: tuning('stiffness', amount, {
      title: 'Stiffness',
      description: 'Against bending and shear: more gives wider, shallower dents.',
    }),
    hardness: tuning('hardness', amount, { title: 'Hardness', description: 'Against stretching.' }),
    maxStretch: tuning('maxStretch', amount, {
      title: 'Most stretch',
      description: 'No skeleton edge grows by more than this share of its length.',
    }),
    explosionScale: tuning('explosionScale', amount, {
      title: 'Explosion scale',
      description: 'A factor on the dents that blasts make.',
    }),
    skeletonMass: tuning('skeletonMass', kilograms, {
      title: 'Skeleton mass',
      description: 'Of the metal that a hit has to move. A lighter skeleton dents more.',
      unit: 'kg',
      advanced: true,
    }),
    maxImpulse: field(amount.optional(), {
      title: 'Most impulse',
      description: `A harder hit dents no more than this. By default ${IMPULSE_PER_KILOGRAM} times the skeleton mass.`,
      unit: 'N·s',
      advanced: true,
    }),
    thickness: tuning('thickness', z.number().min(0).max(100), {
      title: 'Thickness',
      description: 'How far a moving skeleton vertex keeps from other bodies and safety shells. 0 ignores them.',
      unit: 'm',
      advanced: true,
    }),
    skinDistance: field(z.number().positive().max(10_000).optional(), {
      title: 'Skin distance',
      description:
        'How far a vertex looks for the skeleton, and then three times as far. By default the smallest side.',
      unit: 'm',
      advanced: true,
    }),
    spacing: field(metres.optional(), {
      title: 'Skeleton spacing',
      description: 'Between the vertices of a generated skeleton: less gives finer dents. By default from the size.',
      unit: 'm',
      advanced: true,
    }),
    pins: field(z.array(pin).max(2000).default([]), {
      title: 'Pins',
      description: 'Spheres in which the skeleton never moves.',
      advanced: true,
    }),
  };
}

const paint = (color: string) =>
  field(hexColor.default(color), { title: 'Colour', description: 'Of the paint.', widget: 'color' });

export const modelFields = z.object(metalFields(true));

const barrelFields = z.object({
  size: sizeField([0.6, 0.9, 0.6]),
  color: paint('#2f6fb0'),
  band: field(hexColor.optional(), { title: 'Band colour', description: 'Between the hoops.', widget: 'color' }),
  ...metalFields(false),
});

const sheetFields = z.object({
  size: sizeField([1, 2, 0.02]),
  style: field(z.enum(['plate', 'corrugated', 'door', 'locker', 'rail']).default('plate'), {
    title: 'Style',
    description: 'What the metal is pressed into.',
  }),
  color: paint('#9aa3a8'),
  held: field(z.enum(['none', 'ends', 'edges']).default('none'), {
    title: 'Held at',
    description: 'Pins its two ends along x, as on posts, or all four edges, as in a frame.',
  }),
  ...metalFields(false),
});

export type MetalFields = z.output<typeof modelFields>;
export type BarrelFields = z.output<typeof barrelFields>;
export type SheetFields = z.output<typeof sheetFields>;
export type DeformableFields = { model: MetalFields; barrel: BarrelFields; sheet: SheetFields };

export const DEFORMABLE_KINDS: readonly KindOf<DeformableFields>[] = [
  {
    name: 'barrel',
    title: 'Barrel',
    description: 'A steel drum that dents where it is hit.',
    fields: barrelFields,
    presets: [
      { title: 'Barrel', fields: {} },
      { title: 'Oil drum', fields: { size: [0.585, 0.88, 0.585], color: '#b3261e', band: '#e6e0d2', mass: 18 } },
      {
        title: 'CryEngine barrel',
        fields: {
          color: '#5b6b3a',
          skinDistance: 0.2,
          thickness: 0.01,
          stiffness: 0.1,
          maxStretch: 10,
          skeletonMass: 0.5,
        },
      },
    ],
  },
  {
    name: 'sheet',
    title: 'Sheet',
    description: 'Sheet metal that dents where it is hit: a plate, a door, a locker or a guard rail.',
    fields: sheetFields,
    presets: [
      { title: 'Steel sheet', fields: { fixed: true } },
      { title: 'Corrugated sheet', fields: { style: 'corrugated', size: [1, 2, 0.03], mass: 12, fixed: true } },
      {
        title: 'Steel door',
        fields: {
          style: 'door',
          size: [0.95, 2.1, 0.12],
          color: '#4f7068',
          held: 'edges',
          mass: 40,
          maxStretch: 0.03,
          fixed: true,
        },
      },
      {
        title: 'Locker',
        fields: { style: 'locker', size: [0.4, 1.8, 0.5], color: '#5c7ea0', mass: 25, maxStretch: 0.03 },
      },
      {
        title: 'Guard rail',
        fields: {
          style: 'rail',
          size: [4, 0.75, 0.2],
          color: '#b4babd',
          held: 'ends',
          mass: 60,
          maxStretch: 0.03,
          fixed: true,
        },
      },
    ],
  },
];
