import { createRequire } from 'node:module';
import { expect, test, vi } from 'vitest';
import { createWorld } from '../../../core/index.ts';
import { cube, sceneOf } from '../runtime/worlds.ts';

test('worlds made at once share one instance of Rapier, whose memory levels off over 100 more', async () => {
  const scene = await sceneOf([cube('a', [0, 0.1, 0], [2, 2, 2], { pieces: 20 })]);
  // The CommonJS copy is this test's own, so it has not been started.
  const rapier = createRequire(import.meta.url)('@dimforge/rapier3d-compat');
  const instantiate = vi.spyOn(WebAssembly, 'instantiate');
  const play = async () => {
    const world = await createWorld(scene, { rapier });
    world.blast({ center: [1, 1, 1], radius: 1 });
    world.advance(0.02);
    world.dispose();
  };
  await Promise.all([play(), play()]);
  const started = instantiate.mock.settledResults;
  instantiate.mockRestore();
  expect(started).toHaveLength(1);

  const bytesAfter = async (rounds) => {
    for (let round = 0; round < rounds; round++) await play();
    return started[0].value.instance.exports.memory.buffer.byteLength;
  };
  const early = await bytesAfter(10);
  expect(early).toBeGreaterThan(1e6);
  expect((await bytesAfter(100)) - early).toBeLessThan(3e5);
});
