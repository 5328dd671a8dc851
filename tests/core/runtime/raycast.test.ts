import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createClient } from '../../../core/network.ts';
import { cube, sceneOf, worldOf } from './worlds.ts';

function allHits(world, from, toward, maxDistance?) {
  const hits = [];
  const filter = (hit) => (hits.push(hit), false);
  expect(world.raycast(from, toward, { filter, maxDistance })).toBeUndefined();
  return hits;
}

const ROW = [cube('pane', [0, 0, 2], [2, 2, 0.02], { material: 'glass' }), cube('block', [0, 0, 0], [2, 2, 1])];

test('a world and a client name the part and material, and keep to the range and the filter', async () => {
  const scene = await sceneOf(ROW);
  const client = await createClient(scene, { warmUp: false });
  for (const world of [await worldOf(scene), client]) {
    const cast = (options) => world.raycast([0, 1, 5], [0, 1, 4], options);
    expect(cast()).toMatchObject({ object: 'pane', material: 'glass', part: 0, distance: expect.closeTo(2.99, 6) });
    expect(cast({ maxDistance: 2.98 })).toBeUndefined();
    const filter = ({ material }) => material !== 'glass';
    expect(cast({ filter })).toMatchObject({
      object: 'block',
      part: 1,
      normal: [0, 0, 1],
      distance: expect.closeTo(4.5, 6),
    });
    expect(cast({ filter, maxDistance: 4.4 })).toBeUndefined();
    expect(() => cast({ maxDistance: NaN })).toThrow(/maxDistance/);
  }
  client.dispose();
});

test('a ray that goes on meets each part once, in order, from where it enters a block to the ground', async () => {
  const world = await worldOf([cube('block', [0, 0, 0], [2, 2, 2], { pieces: 60 })]);
  const side = fc.double({ min: -0.9, max: 0.9, noNaN: true });
  const property = fc.property(side, side, (x, z) => {
    const hits = allHits(world, [x, 5, z], [x, 0, z]);
    expect(hits.pop()).toMatchObject({ object: undefined, part: undefined, distance: expect.closeTo(5, 6) });
    expect(hits[0].distance).toBeCloseTo(3, 6);
    expect(hits.length).toBeGreaterThan(1);
    expect(new Set(hits.map(({ part }) => part)).size).toBe(hits.length);
    // A ray that starts between two hits is in the first one's part.
    hits.forEach(({ part, point }, at) => {
      const next = hits[at + 1]?.point[1] ?? 0;
      expect(next).toBeLessThan(point[1] + 1e-5);
      const inside = point[1] - next > 1e-3 ? world.raycast([x, (point[1] + next) / 2, z], [x, -1, z]).part : part;
      expect(inside).toBe(part);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a heap is hit, with its material and no object', async () => {
  const world = await worldOf({
    rubble: { max: 0 },
    objects: [cube('a', [0, 0, 0], [2, 1, 2], { material: 'brick', pieces: 20 })],
  });
  world.blast({ center: [0, 0.5, 0], radius: 3 });
  world.advance(3);
  const [heap, ground] = allHits(world, [0.1, 5, 0.1], [0.1, 0, 0.1]);
  expect(heap).toMatchObject({ object: undefined, part: undefined, material: 'brick' });
  expect(heap.point[1]).toBeGreaterThan(0.05);
  expect(ground).toMatchObject({ material: undefined, distance: expect.closeTo(5, 6) });
});
