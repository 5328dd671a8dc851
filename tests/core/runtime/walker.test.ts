import { expect, test } from 'vitest';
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
