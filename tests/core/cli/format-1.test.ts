import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { runSpall } from '../../../core/cli/program.ts';

// Users have files like these. Every later version must open them: add fixtures for a new format, and leave these alone.
const fixture = (name) => resolve(import.meta.dirname, '../../fixtures/format-1', name);

async function spall(...args) {
  let [out, err] = ['', ''];
  const status = await runSpall([...args, '--json'], { out: (text) => (out += text), err: (text) => (err += text) });
  expect([status, err]).toEqual([0, '']);
  return JSON.parse(out);
}

test.each(['level.spall', 'scene.glb'])('%s of format 1 opens and plays its script', async (name) => {
  expect((await spall('inspect', fixture(name))).objects).toMatchObject({
    'frame/slab': { parts: 3, mass: expect.closeTo(250, 6) },
    hut: { parts: 4 },
    rock: { triangles: 12 },
  });
  const { objects } = await spall('play', fixture(name), '--script', fixture('script.json'));
  expect(objects.pillar.standing).toBe(objects.pillar.parts - 1);
  expect([objects['frame/slab'].standing, objects.hut.standing]).toEqual([0, 0]);
  expect(objects.sheet.dent).toBeGreaterThan(0);
});
