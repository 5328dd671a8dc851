import { expect, test } from 'vitest';
import { box, modelOf } from '../geometry/mesh/shapes.ts';
import { filesOf, house } from '../techniques/alpha-clip/houses.ts';
import { cube, worldOf } from './worlds.ts';

function walk(walker, seconds, input = {}) {
  for (let frame = 0; frame < seconds * 60; frame++) walker.move({ velocity: [0, 0, -2], ...input }, 1 / 60);
  return walker.position;
}

test('a wall stops the walker until it is gone, and wreckage stops it too', async () => {
  const world = await worldOf([cube('wall', [0, 0, 0], [4, 3, 0.2]), cube('wreck', [0, 0.1, -3], [4, 2, 1])]);
  world.advance(1);
  const hash = world.hash();
  const walker = world.createWalker([0, 0, 2]);
  expect(walk(walker, 2)[2]).toBeCloseTo(0.1 + 0.3, 1);
  expect(world.hash()).toBe(hash);
  world.remove('wall');
  world.step();
  expect(walk(walker, 3)[2]).toBeCloseTo(-2.5 + 0.3, 1);
  walker.dispose();
});

test.each(['stairs', 'wedge'])('it climbs %s, which are not solid as their box', async (shape) => {
  const world = await worldOf([
    cube('flight', [0, 0, 0], [4.2, 2.7, 1], { shape, pieces: 40 }),
    cube('landing', [4.1, 0, 0], [4, 2.7, 1]),
  ]);
  const walker = world.createWalker([-3, 0, 0]);
  while (walker.position[0] < 0 && walk(walker, 0.1, { velocity: [2, 0, 0] })[1] < 3 && world.tick < 100) world.step();
  expect(Math.abs(walker.position[1] - 1.55)).toBeLessThan(0.3);
  expect(walk(walker, 2.5, { velocity: [2, 0, 0] })[1]).toBeCloseTo(2.7, 1);
  walker.dispose();
});

test('it enters a tube by its door and meets the far side, whole or damaged', async () => {
  const door = { x: 0, y: 0, width: 1.2, height: 2.3, arched: true, z: 2, depth: 2 };
  const world = await worldOf([
    cube('tube', [0, 0, 0], [5, 3, 5], { shape: 'cylinder', wall: 0.5, pieces: 60, openings: [door] }),
  ]);
  for (let round = 0; round < 2; round++) {
    const walker = world.createWalker([0, 0, 4]);
    expect(walk(walker, 4)[2]).toBeCloseTo(-2 + 0.3, 1);
    walker.dispose();
    world.blast({ center: [1.6, 2.9, -1.6], radius: 0.4 });
    expect(world.advance(0.1).events.length).toBeGreaterThanOrEqual(1 - round);
  }
});

test('it climbs a step, and passes a low opening only by crouching', async () => {
  const low = { x: 0, y: 0, width: 1.5, height: 1.3 };
  const world = await worldOf([
    cube('step', [0, 0, 2], [2, 0.25, 1]),
    cube('wall', [0, 0, -1], [4, 3, 1], { openings: [low] }),
  ]);
  const walker = world.createWalker([0, 0, 4]);
  expect(walk(walker, 1.1)[1]).toBeCloseTo(0.25, 1);
  expect(walk(walker, 2)[2]).toBeGreaterThan(-0.5);
  expect(walk(walker, 0.55, { crouch: true })[2]).toBeLessThan(-0.6);
  walk(walker, 0.5, { velocity: [0, 0, 0] });
  expect(walker.eyes[1]).toBeLessThan(1.3);
  expect(walk(walker, 2)[2]).toBeLessThan(-3);
  expect(walker.eyes[1]).toBeCloseTo(1.65, 1);
  walker.dispose();
});

test('a jump rises by v² / 2g and lands', async () => {
  const walker = (await worldOf([])).createWalker([0, 0, 0]);
  walk(walker, 0.2);
  walk(walker, 1 / 60, { jump: true });
  expect(walk(walker, 0.4)[1]).toBeCloseTo((4.2 * 4.2) / (2 * 9.81), 1);
  expect(walk(walker, 1)[1]).toBeCloseTo(0, 1);
  expect(walker.grounded).toBe(true);
  walker.dispose();
});

const STILL = { velocity: [0, 0, 0] };
const HOUSE = { id: 'it', kind: 'model', source: 'house.obj', technique: 'alpha-clip', pieces: 24, atlasSize: 128 };
/** Four walls in one object, with no door. */
const YARD = { id: 'it', kind: 'model', source: 'house.obj', technique: 'graph', pieces: 40 };
const WALLS = [
  [
    [-4, 0, -3],
    [4, 6, -2.7],
  ],
  [
    [-4, 0, 2.7],
    [4, 6, 3],
  ],
  [
    [-4, 0, -2.7],
    [-3.7, 6, 2.7],
  ],
  [
    [3.7, 0, -2.7],
    [4, 6, 2.7],
  ],
].map(([min, max]) => box(min, max));
const worldWith = (object) => worldOf([object], { files: filesOf(object === YARD ? modelOf(WALLS) : house()) });

test.each([
  ['a wall', cube('it', [0, 0, 0], [4, 3, 0.4], { pieces: 8 }), [0, 0, 0.05], 0.2],
  ['a block', cube('it', [0, 0, 0], [4, 6, 4]), [0, 0, 0.5], 2],
  ['a house', HOUSE, [0, 0, 1], 3],
  ['a closed yard', YARD, [0, 0, 1], 3],
  ["a closed yard's wall", YARD, [0, 0, 2.7], 3],
])('a walker is moved out of %s that is repaired round them, by the nearest way', async (_, object, feet, face) => {
  const world = await worldWith(object);
  world.demolish('it');
  world.step();
  const walker = world.createWalker(feet);
  expect(walk(walker, 0.2, STILL)[2]).toBeCloseTo(feet[2], 2);
  world.repair('it');
  world.step();
  const [, y, z] = walk(walker, 0.5, STILL);
  expect(y).toBeCloseTo(0, 1);
  expect(z).toBeGreaterThan(face + 0.25);
  expect(z).toBeLessThan(face + 0.8);
  expect(walk(walker, 1, { velocity: [0, 0, 2] })[2]).toBeCloseTo(z + 2, 1);
  walker.dispose();
});

test('a repair that closes no way out leaves the walker indoors', async () => {
  const world = await worldWith(YARD);
  world.shoot({ from: [0, 5.8, 9], toward: [0, 5.8, 0], damage: 1e7 });
  world.step();
  expect(world.report('it').standing).toBeLessThan(world.report('it').parts);
  const walker = world.createWalker([0, 0, 0]);
  walk(walker, 0.2, STILL);
  world.repair('it');
  world.step();
  expect(walk(walker, 0.2, STILL)).toEqual([0, 0, 0].map((value) => expect.closeTo(value, 1)));
  walker.dispose();
});
