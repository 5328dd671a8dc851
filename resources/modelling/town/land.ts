import { tidy, type LevelObject } from '../../../core/authoring.ts';
import { sinDegrees } from '../../../core/geometry/portable-math.ts';
import { eased } from '../../../core/geometry/vector.ts';

/** Heights, in metres. The library's bridge spans the difference. */
export const TOWN_LEVEL = 4;
export const RIVER_BED = 0.4;
/** Where the river passes under the bridge. */
export const RIVER_X = 26;

const SIZE = [320, 40, 290];
const CELL = 2.5;
const KERB = 0.06;

export function riverAt(z: number): number {
  return RIVER_X + (z > 0 ? 13 : 34) * eased((Math.abs(z) - 24) / 56) * (z > 0 ? -1 : 1);
}

/** Level where the town stands, with hills behind it. It runs out on the ground plane. */
export function groundAt(x: number, z: number): number {
  const out = Math.sqrt((x / 72) ** 2 + (z / 56) ** 2);
  const swell = 0.75 + 0.15 * sinDegrees(4.2 * x + 60) + 0.1 * sinDegrees(6 * z + 2.5 * x);
  const hills = 25 * swell * eased((out - 0.98) / 1.15) * (0.15 + 0.85 * eased((30 - z) / 70));
  const bank = eased((Math.abs(x - riverAt(z)) - 4.5) / (6.5 + 3 * hills));
  const valley = (1 - bank) * eased(((z > 0 ? 104 : 96) - Math.abs(z)) / 30);
  const rim = eased((SIZE[0] / 2 - Math.abs(x)) / 26) * eased((SIZE[2] / 2 - Math.abs(z)) / 22);
  return ((TOWN_LEVEL + hills) * (1 - valley) + RIVER_BED * valley) * rim;
}

function ground(): LevelObject {
  const places = (side: number) => Array.from({ length: side / CELL + 1 }, (_, at) => at * CELL - side / 2);
  const heights = places(SIZE[2]).map((z) =>
    places(SIZE[0]).map((x) => Math.round((2000 * groundAt(x, z)) / SIZE[1]) / 2000),
  );
  return { id: 'ground', kind: 'terrain', parent: 'land', size: SIZE, heights };
}

type Span = readonly [from: number, to: number];

/** A flat terrain. Its upright sides make a quay where the ground falls away. */
function flat(id: string, material: string, [west, east]: Span, [north, south]: Span, top: number): LevelObject {
  const position = [tidy((west + east) / 2), 0, tidy((north + south) / 2)];
  const size = [east - west, top, south - north].map(tidy);
  return {
    id,
    kind: 'terrain',
    parent: 'land',
    position,
    size,
    material,
    heights: [
      [1, 1],
      [1, 1],
    ],
  };
}

const paved = (id: string, xs: Span, zs: Span) => flat(id, 'paving', xs, zs, TOWN_LEVEL + KERB);
export const STREET_LEVEL = TOWN_LEVEL + KERB;

export const LAND: readonly LevelObject[] = [
  { id: 'land', kind: 'group', locked: true },
  ground(),
  flat('river', 'water', [2, 72], [-90, 90], RIVER_BED + 0.35),
  paved('high-street', [-56, RIVER_X - 7.8], [-3.5, 3.5]),
  paved('square', [-26, -2], [-20, -3.5]),
  paved('lane', [-17, -12], [3.5, 32]),
  paved('works-road', [RIVER_X + 7.8, 64], [-3.5, 3.5]),
];
