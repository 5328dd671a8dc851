import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findKind, levelPlot, parseLevel, pickScene, stringifyLevel } from '../../../../core/authoring.ts';
import { GROUND } from '../../../../core/structure/bonds.ts';
import { levelOf, load } from '../levels.ts';

const HILL = {
  id: 'land',
  kind: 'terrain',
  ...findKind('terrain').presets.find(({ title }) => title === 'Hill').fields,
};
const RAMP = {
  id: 'land',
  kind: 'terrain',
  heights: [
    [0, 1],
    [0, 1],
  ],
};
const slab = (id, position, fields = {}) => ({ id, kind: 'block', position, size: [6, 0.3, 4], pieces: 6, ...fields });
const bake = async (level) => (await load(level.objects, { groundPlane: false })).scene;
const groundAt = (scene, x, z) =>
  pickScene(scene, [x, 99, z], [0, -1, 0]).find(({ object }) => object === 'land').point[1];
const anchoredArea = ({ outerBonds: { b, areas } }) =>
  [...areas].reduce((sum, area, bond) => sum + (b[bond] === GROUND ? area : 0), 0);

test('a building is anchored under the whole of its base, wherever it and the terrain are', async () => {
  const within = (low, high) => fc.integer({ min: 100 * low, max: 100 * high }).map((value) => value / 100);
  const cases = fc.record({
    land: fc.constantFrom(HILL, RAMP),
    rotation: fc.tuple(fc.constant(0), within(-180, 180), fc.constant(0)),
    scale: fc.constantFrom([1, 1, 1], [-0.8, 2, 1.2]),
    position: fc.tuple(within(-8, 8), within(-3, 12), within(-8, 8)),
    turn: within(0, 90),
  });
  const property = fc.asyncProperty(cases, async ({ land, rotation, scale, position, turn }) => {
    const level = levelOf([
      { ...land, position: [2, 1, -1], rotation, scale },
      slab('floor', position, { rotation: [0, turn, 0] }),
    ]);
    const levelled = parseLevel(stringifyLevel(levelPlot(level, ['floor'])), 'a.spall');
    const scene = await bake(levelled);
    expect(anchoredArea(scene)).toBeCloseTo(24, 2);
    expect(groundAt(scene, position[0], position[2])).toBeCloseTo(position[1], 4);
    expect(levelPlot(levelled, ['floor'])).toBe(levelled);
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test('the bank can be walked, and the ground beyond it stays where it was', async () => {
  const scene = await bake(levelPlot(levelOf([RAMP, slab('floor', [0, 6, 0])]), ['floor']));
  for (let x = -30; x < 30; x++) expect(Math.abs(groundAt(scene, x + 1, 0) - groundAt(scene, x, 0))).toBeLessThan(0.7);
  for (const x of [-30, -15, 15, 30]) expect(groundAt(scene, x, 0)).toBeCloseTo(4 + x / 8, 3);
});

test('a neighbour keeps its own plot', async () => {
  const first = levelPlot(levelOf([RAMP, slab('low', [0, 3, 0]), slab('high', [10, 7, 0])]), ['low']);
  expect(anchoredArea(await bake(levelPlot(first, ['high'])))).toBeCloseTo(48, 2);
});

test('a group is levelled to its lowest object, and a terrain that is locked or elsewhere is left alone', async () => {
  const house = [
    { id: 'house', kind: 'group', position: [5, 2, 5] },
    slab('floor', [0, 0, 0], { parent: 'house' }),
    slab('roof', [0, 3, 0], { parent: 'house' }),
  ];
  expect(groundAt(await bake(levelPlot(levelOf([RAMP, ...house]), ['house'])), 5, 5)).toBeCloseTo(2, 4);
  for (const fields of [{ locked: true }, { position: [100, 0, 0] }]) {
    const level = levelOf([{ ...RAMP, ...fields }, ...house]);
    expect(levelPlot(level, ['house'])).toBe(level);
  }
});
