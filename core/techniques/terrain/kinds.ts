import { z } from 'zod';
import { sinDegrees } from '../../geometry/portable-math.ts';
import { eased } from '../../geometry/vector.ts';
import { LIMITS } from '../../limits.ts';
import type { Kind } from '../contract.ts';
import { field, sizeField } from '../fields.ts';

const side = <Entry extends z.ZodType>(entry: Entry) => z.array(entry).min(2).max(LIMITS.terrainSide);

const heightRows = side(side(z.number().min(0).max(1))).superRefine((rows, context) => {
  const row = rows.findIndex(({ length }) => length !== rows[0].length);
  if (row < 0) return;
  const message = `has ${rows[row].length} numbers where the first row has ${rows[0].length}. Make all rows equally long`;
  context.addIssue({ code: 'custom', path: [row], message });
});

const terrainFields = z.object({
  size: sizeField([64, 8, 64], 'Its width, the height that 1 or white stands for, and its depth, before scale.'),
  material: field(z.string().optional(), {
    title: 'Material',
    description: 'What it looks like. Without one it is grass, and earth where it is steep.',
    widget: 'material',
    absent: 'Grass and earth',
  }),
  source: field(z.string().min(1).optional(), {
    title: 'Height map',
    description: 'A grey PNG, relative to the level file. Its top row lies at -z, and its left edge at -x.',
    widget: 'heightMap',
  }),
  heights: field(heightRows.optional(), {
    title: 'Heights',
    description: 'Rows of numbers from 0 to 1. The first row lies at -z, and its first number at -x.',
    widget: 'grid',
  }),
});

export type TerrainFields = z.output<typeof terrainFields>;

/** The heights of a terrain that gives none. */
// prettier-ignore
export const FLAT = [[0, 0], [0, 0]];

const HILL_SIDE = 33;

/** A broad top to build on, and uneven flanks that run out level before the rim. */
function hill(): number[][] {
  const places = Array.from({ length: HILL_SIDE }, (_, index) => (2 * index) / (HILL_SIDE - 1) - 1);
  return places.map((z) =>
    places.map((x) => {
      const spurs = sinDegrees(230 * x + 40) * sinDegrees(190 * z - 70) + 0.5 * sinDegrees(310 * (x + z));
      const out = Math.sqrt(x * x + z * z) * (1.12 + 0.1 * spurs);
      return Math.round(1000 * eased((0.97 - out) / 0.85)) / 1000;
    }),
  );
}

export const TERRAIN: Kind<'terrain', TerrainFields> = {
  name: 'terrain',
  title: 'Terrain',
  description: 'Ground that never breaks. Shape it with the brushes, or from a height map.',
  fields: terrainFields,
  presets: [
    { title: 'Flat terrain', fields: {} },
    { title: 'Hill', fields: { size: [48, 4, 48], heights: hill() } },
  ],
};
