import { describe, expect, test } from 'vitest';
import { HEAP_CELL } from '../../../../core/structure/heap-field.ts';
import { assertPromisesKept } from '../../any-level/promises.ts';
import { sceneOf } from '../../runtime/scenes.ts';
import { bareWorld, heapVolume, runUntil } from '../../runtime/trials.ts';
import { cube } from '../../runtime/worlds.ts';

/** A plane that rises by 0.3 along x and by 0.1 along z, and is 10 m high at the origin. */
const groundAt = (x, z) => 10 + 0.3 * x + 0.1 * z;
const rowsOf = (height) =>
  Array.from({ length: 17 }, (_, row) =>
    Array.from({ length: 33 }, (_, column) => height(column - 16, 2 * row - 16) / 16),
  );
const slope = (fields, height) => ({
  id: 'land',
  kind: 'terrain',
  size: [32, 16, 32],
  position: [0, 2, 0],
  ...fields,
  heights: rowsOf(height),
});
const PLAIN = slope({}, (x, z) => groundAt(x, z) - 2);
const TURNED = slope({ rotation: [0, 90, 0], scale: [2, 1, 2], size: [16, 16, 16] }, (x, z) => groundAt(z, -x) - 2);
const MIRRORED = slope({ scale: [-1, 1, 1] }, (x, z) => groundAt(-x, z) - 2);

describe.each([
  ['with the ground plane', PLAIN, true],
  ['turned and scaled, without the plane', TURNED, false],
  ['mirrored', MIRRORED, false],
])('a slope %s', (_, land, groundPlane) => {
  test('stops rays and a falling prop, and carries a walker who was put inside it', async () => {
    const world = await bareWorld({
      groundPlane,
      objects: [land, cube('crate', [4, 14, -6], [1, 0.5, 1], { fixed: false })],
    });
    const hit = world.raycast([-5, 30, 7], [-5, 0, 7]);
    expect([hit.object, hit.point[1]]).toEqual(['land', expect.closeTo(groundAt(-5, 7), 4)]);
    runUntil(world, 2.5, () => false);
    const [x, y, z] = world.report('crate').center;
    expect(y - groundAt(x, z)).toBeCloseTo(0.25 * Math.hypot(1, 0.3, 0.1), 2);

    const walker = world.createWalker([-8, 3, 3]);
    for (let step = 0; step < 180; step++) walker.move({ velocity: [3, 0, 0] }, 1 / 60);
    expect(walker.position[0]).toBeGreaterThan(-1);
    expect(Math.abs(walker.position[1] - groundAt(walker.position[0], walker.position[2]))).toBeLessThan(0.1);
    walker.dispose();
  });

  test('keeps all of a heap on its surface', async () => {
    const block = cube('block', [0, 9, 0], [2, 3, 2], { pieces: 20 });
    const world = await bareWorld({ groundPlane, objects: [land, block] });
    const { heaps } = world.simulation.state;
    world.schedule({ seconds: 9, actions: [{ at: 0, type: 'demolish', object: 'block' }] });
    world.step();
    const broken = heapVolume(world, true);
    expect(broken).toBeGreaterThanOrEqual(12);
    expect(runUntil(world, 9, () => heaps.deposits.length === 0)).toBe(true);
    expect(heapVolume(world)).toBeCloseTo(broken, 3);
    for (const { x, z, base } of heaps.field.cells())
      expect(base).toBeCloseTo(groundAt(x * HEAP_CELL, z * HEAP_CELL), 2);
  });
});

test('its raised rim stops a walker', async () => {
  const walker = (await bareWorld([{ ...PLAIN, position: [0, 0, 0] }])).createWalker([20, 0, 0]);
  for (let step = 0; step < 120; step++) walker.move({ velocity: [-4, 0, 0] }, 1 / 60);
  expect(walker.position).toEqual([expect.closeTo(16.3, 1), expect.closeTo(0, 1), expect.closeTo(0, 1)]);
  walker.dispose();
});

test('a collapse on it plays the same from an export, a checkpoint and a save', async () => {
  const scene = await sceneOf({
    groundPlane: false,
    objects: [PLAIN, cube('post', [0, 9.7, 0], [0.6, 4, 0.6], { pieces: 12 })],
  });
  await expect(
    assertPromisesKept(scene, {
      seconds: 1.5,
      actions: [{ at: 0.1, type: 'blast', center: [0, 10.8, 0], radius: 0.7 }],
    }),
  ).resolves.toBeUndefined();
});
