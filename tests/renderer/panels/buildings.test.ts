import { expect, test } from 'vitest';
import { loadLevel } from '../../../core/authoring.ts';
import { ROUND_TOWER } from '../../../renderer/panels/library/round-tower.ts';
import { STONE_BRIDGE } from '../../../renderer/panels/library/stone-bridge.ts';
import { worldOf } from '../../core/runtime/worlds.ts';

const files = { stat: async () => undefined, read: async () => new Uint8Array(), list: async () => [] };

test('the round tower has no problems, stands, can be climbed, and falls when half its foot is blown away', async () => {
  const { scene, problems } = await loadLevel({ spall: 1, objects: ROUND_TOWER.members }, { files });
  expect(problems).toEqual([]);
  const world = await worldOf(scene);
  expect(world.advance(0.25).events).toEqual([]);

  const walker = world.createWalker([0, 0, 5]);
  const flight = (side) => [[-2.05, 0.3], [-2.05, -0.75], [2.05, -0.75]].map(([x, z]) => [side * x, side * z]); // prettier-ignore
  for (const [x, z] of [[0, 1], ...flight(1), ...flight(-1).slice(1), ...flight(1).slice(1)]) {
    for (let frame = 0; frame < 400; frame++) {
      const [dx, dz] = [x - walker.position[0], z - walker.position[2]];
      const away = Math.hypot(dx, dz);
      if (away < 0.05) break;
      walker.move({ velocity: [(2.5 * dx) / away, 0, (2.5 * dz) / away] }, 1 / 60);
    }
  }
  expect(walker.position[1]).toBeCloseTo(9.45, 1);
  walker.dispose();

  for (const center of [
    [3, 1, 0],
    [1.5, 1, 2.6],
    [1.5, 1, -2.6],
    [-1, 1, 2.8],
    [-1, 1, -2.8],
  ])
    world.blast({ center, radius: 2 });
  for (let frame = 0; frame < 40; frame++) world.advance(0.1);
  expect(world.report('parapet').standing).toBe(0);
});

test('the stone bridge has no problems, can be crossed, and loses the two spans of a pier that is blown away', async () => {
  const { scene, problems } = await loadLevel({ spall: 1, objects: STONE_BRIDGE.members }, { files });
  expect(problems).toEqual([]);
  const world = await worldOf(scene);
  const walker = world.createWalker([-18, 0, 0]);
  for (let frame = 0; frame < 720; frame++) walker.move({ velocity: [4, 0, 0] }, 1 / 60);
  expect(walker.position[0]).toBeGreaterThan(17);
  walker.dispose();

  const height = world.report('arch-3').center[1];
  for (const z of [-1, 1]) world.blast({ center: [2.6, 0.8, z], radius: 1.8 });
  world.advance(3);
  for (const arch of ['arch-2', 'arch-3']) expect(world.report(arch).center[1]).toBeLessThan(height - 0.5);
});
