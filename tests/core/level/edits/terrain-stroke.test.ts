import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  distanceToTerrain,
  normalize,
  ontoTerrain,
  pickScene,
  resolveLevel,
  subtract,
  terrainOf,
  TerrainStroke,
} from '../../../../core/authoring.ts';
import { levelOf, load } from '../levels.ts';

const land = (fields = {}, settings = {}) => levelOf([{ id: 'land', kind: 'terrain', ...fields }], settings);
const rowsOf = (side, height) =>
  Array.from({ length: side }, (_, row) => Array.from({ length: side }, (_, column) => height(column, row)));
const groundAt = (level, x, z) => ontoTerrain(terrainOf(level, 'land'), [x, 0, z])[1];

function stroked(level, effect, path, { radius = 4, strength = 1 } = {}) {
  const terrain = terrainOf(level, 'land');
  const [start, ...rest] = path.map(([x, z]) => ontoTerrain(terrain, [x, 0, z]));
  const stroke = new TerrainStroke(level, terrain, { effect, radius, strength }, start);
  for (const point of rest) stroke.moveTo(point);
  return stroke.finish();
}

const toAndFro = (times) => Array.from({ length: times }, (_, index) => [index & 1 ? 3 : -3, 0]);

test('a stroke leaves a sound level, and moves only the ground within its reach, the way that it says', () => {
  const place = fc.tuple(fc.integer({ min: -6, max: 6 }), fc.integer({ min: -6, max: 6 }));
  const cases = fc.tuple(
    fc.constantFrom('raise', 'lower'),
    fc.array(place, { minLength: 1, maxLength: 9 }),
    fc.nat(90),
    fc.boolean(),
  );
  const property = fc.property(cases, ([effect, path, turn, groundPlane]) => {
    const fields = {
      size: [32, 1, 32],
      heights: [
        [0.2, 0.9],
        [0.2, 0.9],
      ],
      rotation: [0, turn, 0],
      scale: [-1, 2, 1.5],
    };
    const before = land(fields, { groundPlane });
    const after = stroked(before, effect, path);
    const rise = (x, z) => groundAt(after, x, z) - groundAt(before, x, z);
    expect(resolveLevel(after).problems).toEqual([]);
    expect(rise(...path[0]) * (effect === 'raise' ? 1 : -1)).toBeGreaterThan(0.2);
    for (const [x, z] of [
      [13, 0],
      [-13, 4],
      [2, -13],
    ])
      expect(rise(x, z)).toBeCloseTo(0, 3);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('the terrain grows to hold a mound, and a pit only where no ground plane would cover it', () => {
  expect(groundAt(stroked(land(), 'raise', toAndFro(12)), 0, 0)).toBeGreaterThan(8);
  expect(groundAt(stroked(land({}, { groundPlane: false }), 'lower', toAndFro(3)), 0, 0)).toBeLessThan(-1);
  const level = land();
  expect(stroked(level, 'lower', toAndFro(3))).toBe(level);
});

test('a stroke is the same however often the pointer reports', () => {
  const often = Array.from({ length: 41 }, (_, step) => [step / 4, 0]);
  expect(stroked(land(), 'raise', often)).toEqual(stroked(land(), 'raise', [often[0], often[40]]));
});

test('flatten goes to the height where it began, and smooth takes out bumps but leaves a slope', () => {
  const bumpy = land({ heights: rowsOf(65, (column, row) => column / 80 + 0.1 * ((column + row) & 1)) });
  const flat = stroked(bumpy, 'flatten', [[0, 0], ...toAndFro(4)]);
  for (const x of [-2, 1, 2]) expect(groundAt(flat, x, 0)).toBeCloseTo(groundAt(bumpy, 0, 0), 2);
  const smooth = stroked(bumpy, 'smooth', toAndFro(4));
  for (const x of [-1, 0, 1]) expect(groundAt(smooth, x, 0)).toBeCloseTo((x + 32) / 10 + 0.4, 1);
});

test('a ray finds the surface that the bake has', async () => {
  const level = land({
    heights: rowsOf(9, (column, row) => Math.sin(column * row) ** 2),
    rotation: [0, 25, 0],
    position: [3, 1, 0],
  });
  const { scene } = await load(level.objects);
  const within = fc.integer({ min: -190, max: 190 }).map((value) => value / 10 + 0.013);
  const property = fc.property(within, within, fc.boolean(), (x, z, isPlumb) => {
    const origin = isPlumb ? [x, 60, z] : [9, 60, -4];
    const direction = normalize(subtract([x, 0, z], origin));
    expect(distanceToTerrain(terrainOf(level, 'land'), origin, direction)).toBeCloseTo(
      pickScene(scene, origin, direction)[0].distance,
      3,
    );
  });
  fc.assert(property, { seed: 1 });
});
