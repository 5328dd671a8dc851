import { z } from 'zod';
import { LIMITS } from '../../limits.ts';
import { PATTERNS } from '../../structure/materials.ts';
import type { Kind } from '../contract.ts';
import { coordinate, field, fixedField, materialField, metres, openingsField, sizeField } from '../fields.ts';
import type { RoofData } from './roof/data.ts';
import type { RoofFields } from './roof/kind.ts';
import { ARTIST_FIELDS } from './model/fields.ts';

const place = (title: string, value: number) =>
  field(coordinate.default(value), { title, description: 'From the base centre.', unit: 'm' });

const focusPoint = z.object({
  x: place('X', 0),
  y: place('Y', 0.5),
  z: place('Z', 0),
  radius: field(metres.default(0.5), { title: 'Radius', description: 'Of the finely cracked part.', unit: 'm' }),
});

function fracture(fewestPieces: number) {
  return {
    material: materialField('concrete'),
    pattern: field(z.enum(PATTERNS).optional(), {
      title: 'Pattern',
      description: "How it cracks. By default, the material's own.",
    }),
    pieces: field(z.int().min(fewestPieces).max(LIMITS.piecesInObject).optional(), {
      title: 'Pieces',
      description: '1 leaves it whole. By default, from its size.',
    }),
    focus: field(z.array(focusPoint).max(64).default([]), {
      title: 'Focus points',
      description: 'Voronoi and splinter pieces are finer around these. Radial cracks run out from the first.',
    }),
    focusShare: field(z.number().min(0).max(1).default(0.6), {
      title: 'Focus share',
      description: 'Of the pieces, that gather around the focus points.',
      advanced: true,
    }),
  };
}

/** Of stairs that give no number of steps, in metres. */
export const RISER = 0.18;

const SHAPES = ['box', 'sphere', 'cylinder', 'wedge', 'gable', 'stairs', 'arch', 'prism'] as const;

const outline = z
  .array(z.tuple([coordinate, coordinate]).meta({ axes: ['x', 'z'] }))
  .min(3)
  .max(LIMITS.outlineCorners);

const blockShape = z.object({
  size: sizeField([1, 1, 1]),
  // With no default, so that a box keeps the content key that it has always had.
  shape: field(z.enum(SHAPES).optional(), {
    title: 'Shape',
    description: 'What fills its size.',
    absent: 'Box',
  }),
  wall: field(metres.optional(), {
    title: 'Wall',
    description:
      'The thickness of a tube or an arch. Without it a cylinder is solid, and an arch has a quarter of its radius.',
    unit: 'm',
    usedWith: { shape: ['cylinder', 'arch'] },
  }),
  steps: field(z.int().min(1).max(LIMITS.steps).optional(), {
    title: 'Steps',
    description: 'By default, as many as make each about 18 cm high.',
    usedWith: { shape: ['stairs'] },
  }),
  outline: field(outline.optional(), {
    title: 'Outline',
    description: 'Its corners from above, each an x and a z. Without it, those of its size.',
    unit: 'm',
    usedWith: { shape: ['prism'] },
  }),
  holes: field(z.array(outline).max(LIMITS.outlineHoles).optional(), {
    title: 'Holes',
    description: 'Outlines within its own, cut from top to bottom.',
    unit: 'm',
    usedWith: { shape: ['prism'] },
  }),
  ...fracture(1),
  openings: openingsField,
});
const modelShape = z.object(fracture(0));

const blockFields = blockShape.extend({ fixed: fixedField });

/** 0 pieces is allowed, as for every model, and leaves it whole. */
export const graphModelFields = modelShape.extend({ ...ARTIST_FIELDS, fixed: fixedField });

export type BlockFields = z.output<typeof blockShape>;
export type FractureFields = z.output<typeof modelShape>;
export type ModelFields = Omit<z.output<typeof graphModelFields>, 'fixed'>;
export type GraphFields = { block: BlockFields; model: ModelFields; roof: RoofFields };
/** Shards and their bonds are all that a block or a model needs. */
export type GraphData = RoofData;

export const Role = { tile: 0, shard: 3 } as const;

const REINFORCED = 'reinforced-concrete';

export const BLOCK: Kind<'block', BlockFields> = {
  name: 'block',
  title: 'Block',
  description: 'A solid that carries load, cracks under it, and breaks into shards.',
  fields: blockFields,
  presets: [
    { title: 'Block', fields: {} },
    { title: 'Slab', fields: { size: [4, 0.25, 4], material: REINFORCED } },
    { title: 'Beam', fields: { size: [4, 0.4, 0.3], material: REINFORCED } },
    { title: 'Column', fields: { size: [0.5, 3, 0.5], material: REINFORCED } },
    {
      title: 'Brick wall',
      fields: { size: [4, 3, 0.22], material: 'brick', openings: [{ x: 0, y: 0.9, width: 1.2, height: 1.2 }] },
    },
    { title: 'Window pane', fields: { size: [1.2, 1.2, 0.01], material: 'glass' } },
    { title: 'Timber', fields: { size: [3, 0.2, 0.15], material: 'wood' } },
    { title: 'Steel girder', fields: { size: [4, 0.25, 0.12], material: 'steel' } },
    { title: 'Cylinder', fields: { size: [0.6, 3, 0.6], shape: 'cylinder', material: REINFORCED } },
    { title: 'Tube', fields: { size: [3, 2.4, 3], shape: 'cylinder', wall: 0.22, material: 'brick' } },
    { title: 'Wedge', fields: { size: [3, 1, 1.5], shape: 'wedge' } },
    { title: 'Gable', fields: { size: [4, 1.8, 0.22], shape: 'gable', material: 'brick' } },
    { title: 'Stairs', fields: { size: [1.8, 1.1, 1.2], shape: 'stairs' } },
    { title: 'Arch', fields: { size: [4, 2, 0.6], shape: 'arch', wall: 0.34, material: 'brick' } },
    {
      title: 'Prism',
      // prettier-ignore
      fields: { size: [4, 0.25, 4], shape: 'prism', outline: [[-2, -2], [2, -2], [2, 0], [0, 0], [0, 2], [-2, 2]], material: REINFORCED },
    },
    { title: 'Sphere', fields: { shape: 'sphere', material: 'reinforced-concrete' } },
  ],
};
