import { expect, test } from 'vitest';
import { bareWorld } from './trials.ts';
import { cube } from './worlds.ts';

const board = (id, position, size) => cube(id, position, size, { material: 'wood', pieces: 4, parent: 'crate' });
const crateAt = (position, rotation = [0, 0, 0]) => [
  { id: 'crate', kind: 'group', fixed: false, position, rotation },
  ...[0, 0.78].map((y) => board(`flat${y}`, [0, y, 0], [0.8, 0.02, 0.8])),
  ...[-0.39, 0.39].map((z) => board(`face${z}`, [0, 0.02, z], [0.8, 0.76, 0.02])),
  ...[-0.39, 0.39].map((x) => board(`side${x}`, [x, 0.02, 0], [0.02, 0.76, 0.76])),
];
const blockAt = (position) => [
  cube('crate', position, [0.6, 0.6, 0.6], { material: 'wood', pieces: undefined, fixed: false }),
];

async function dropped(objectsAt, height) {
  const world = await bareWorld(objectsAt([0, height, 0]));
  world.advance(Math.sqrt((2 * height) / 9.81) + 1.2);
  return { ...world.report('crate'), islands: world.stats.islands };
}

test.each([
  ['of boards', crateAt],
  ['that is tilted', (position) => crateAt(position, [20, 10, 30])],
  ['of one block', blockAt],
])('a crate %s survives a drop of 1.5 m, and breaks more from 30 m than from 10', async (_, objectsAt) => {
  const [low, high, highest] = await Promise.all([1.5, 10, 30].map((height) => dropped(objectsAt, height)));
  expect([low.intact, low.islands]).toEqual([low.parts, 1]);
  expect(high.intact).toBeLessThan(high.parts);
  expect(highest.intact).toBeLessThan(high.intact);
});

test('a crate that bursts ends as boards that lie near', async () => {
  const { islands, bounds } = await dropped(crateAt, 10);
  expect(islands).toBeGreaterThanOrEqual(5);
  expect(bounds.max[1]).toBeLessThan(0.3);
  expect(bounds.max[0] - bounds.min[0]).toBeLessThan(5);
});

test('a steady push far under what it bears does not batter a drum', async () => {
  const world = await bareWorld([{ id: 'drum', kind: 'barrel' }]);
  // It buckles at 40 kN.
  world.push({ point: [0, 0.9, 0], force: [0, -5000, 0], seconds: 1 });
  world.advance(1.2);
  expect(world.report('drum').dent).toBe(0);
});

test('a drum that 8 t has buckled lies on the ground, not in it', async () => {
  const world = await bareWorld([
    { id: 'drum', kind: 'barrel' },
    cube('load', [0, 0.95, 0], [1.5, 1.5, 1.5], { fixed: false }),
  ]);
  world.advance(2.5);
  const { dent, bounds } = world.report('drum');
  expect(dent).toBeGreaterThan(0.2);
  expect(bounds.min[1]).toBeCloseTo(0, 1);
});
