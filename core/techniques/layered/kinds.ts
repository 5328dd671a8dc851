import { z } from 'zod';
import type { KindOf } from '../contract.ts';
import { field, hexColor, materialField, metres, sizeField, wallOpeningsField } from '../fields.ts';

const count = (most: number) => z.int().min(1).max(most);

function length(value: number, title: string, description: string) {
  return field(metres.default(value), { title, description, unit: 'm', advanced: true });
}

/** What pillars and walls share. */
const tiled = {
  material: materialField('concrete', 'Of the core and the tiles.'),
  tileColor: field(hexColor.optional(), { title: 'Tile colour', description: 'Of the glaze.', widget: 'color' }),
  mode: field(z.enum(['wear', 'shatter']).default('wear'), {
    title: 'Damage',
    description: 'Wear away where it is shot, or shatter whole on the first hit.',
  }),
  irregular: field(z.boolean().default(false), {
    title: 'Irregular cells',
    description: 'Uneven cells, so that damage shows no grid.',
  }),
  tileSize: length(0.15, 'Tile size', 'Adjusted so that whole tiles fill each face.'),
  tileThickness: field(z.number().min(0).max(1).default(0.03), {
    title: 'Tile thickness',
    description: '0 leaves the core bare.',
    unit: 'm',
    advanced: true,
  }),
  popRadius: field(z.number().min(0).max(100).default(0.13), {
    title: 'Pop radius',
    description: 'Tiles whose centre is this near an impact pop too.',
    unit: 'm',
    advanced: true,
  }),
  cellSize: length(0.18, 'Cell size', 'Width and depth, adjusted so that whole cells fill the core.'),
  layerHeight: length(0.1875, 'Layer height', 'Adjusted so that whole layers fill the core.'),
  minPieces: field(count(200).default(17), { title: 'Fewest pieces', description: 'Of a shot cell.', advanced: true }),
  maxPieces: field(count(200).default(27), { title: 'Most pieces', description: 'Of a shot cell.', advanced: true }),
  shatterPieces: field(count(1000).default(78), {
    title: 'Shatter pieces',
    description: 'Of the whole object, when it shatters on the first hit.',
    advanced: true,
  }),
  barRadius: length(0.01, 'Bar radius', 'Of the rebar.'),
};

const pillarFields = z.object({
  size: sizeField([0.6, 3, 0.6], 'Width, height and depth, tiles included.'),
  failure: field(z.enum(['count', 'stress']).default('count'), {
    title: 'Failure',
    description: 'A layer fails when too few cells are left, or when they cannot carry the load.',
  }),
  ...tiled,
  failShare: field(z.number().min(0).max(0.99).default(0.34), {
    title: 'Failing share',
    description: 'By count, a layer fails when no more than this share of its cells is left: 3 of 9.',
    advanced: true,
  }),
  bars: field(z.int().min(0).max(32).default(4), {
    title: 'Bars',
    description: 'Spread around the core.',
    advanced: true,
  }),
});

const wallFields = z.object({
  size: sizeField([4, 3, 0.3], 'Length, height and thickness, tiles included.'),
  openings: wallOpeningsField,
  failure: field(z.enum(['count', 'stress']).default('count'), {
    title: 'Failure',
    description: 'A wall has no count rule: only a piece cut loose falls. By stress, it also fails under load.',
  }),
  ...tiled,
  barSpacing: length(0.4, 'Bar spacing', 'Of the rebar mesh.'),
});

const sandbagFields = z.object({
  size: sizeField([2, 1, 0.5]),
  bagSize: field(z.tuple([metres, metres, metres]).default([0.5, 0.17, 0.25]), {
    title: 'Bag size',
    description: 'Adjusted so that whole bags fill the stack.',
    unit: 'm',
  }),
  color: field(hexColor.optional(), { title: 'Colour', description: 'Of the sacking.', widget: 'color' }),
  spillSeconds: field(z.number().min(0.05).max(600).default(1), {
    title: 'Spill time',
    description: 'How long a bag spills after one shot, before it bursts.',
    unit: 's',
    advanced: true,
  }),
});

export type PillarFields = z.output<typeof pillarFields>;
export type WallFields = z.output<typeof wallFields>;
export type SandbagFields = z.output<typeof sandbagFields>;
export type LayeredFields = { pillar: PillarFields; wall: WallFields; sandbags: SandbagFields };

const WINDOWS = [-1, 1].map((x) => ({ x, y: 1.05, width: 1, height: 1.2 }));

export const LAYERED_KINDS: readonly KindOf<LayeredFields>[] = [
  {
    name: 'pillar',
    title: 'Pillar',
    description: 'Tiles, concrete and rebar that wear away where they are shot.',
    fields: pillarFields,
    presets: [
      { title: 'Pillar', fields: {} },
      { title: 'Bare pillar', fields: { tileThickness: 0, irregular: true } },
    ],
  },
  {
    name: 'wall',
    title: 'Tiled wall',
    description: 'A tiled, reinforced wall that shots can bore through.',
    fields: wallFields,
    presets: [
      { title: 'Tiled wall', fields: {} },
      { title: 'Wall with windows', fields: { openings: WINDOWS } },
    ],
  },
  {
    name: 'sandbags',
    title: 'Sandbags',
    description: 'Bags stacked in bond, which spill, sag and burst.',
    fields: sandbagFields,
    presets: [{ title: 'Sandbags', fields: {} }],
  },
];
