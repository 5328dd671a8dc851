import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { loadLevel, parseLevel, parseScript, playScript } from '../../../core/authoring.ts';
import { diskFiles } from '../../../core/cli/disk-files.ts';

/**
 * The same on every machine. A change to the rules, the bake or the sample changes it: pin it again then, and only
 * then. If it differs with no such change, something that feeds the hash depends on the machine.
 */
const DETERMINISTIC_HASH = '99acb0d8fe856ce3';

const FOLDER = fileURLToPath(new URL('../../../resources/samples/', import.meta.url));
const read = (name) => readFileSync(FOLDER + name);

/** The showcase has every technique. Rubble changes no outcome, and is most of the work. */
async function playShowcase(physics) {
  const level = { ...parseLevel(read('showcase.spall'), 'showcase.spall'), physics, rubble: { max: 10 } };
  const { scene, problems } = await loadLevel(level, { files: diskFiles(FOLDER), checks: false });
  expect([problems, scene.settings.physics]).toEqual([[], physics]);
  const played = await playScript(scene, parseScript(read('showcase.json'), 'showcase.json'));
  expect(['slab', 'tower'].map((id) => played.objects[id].standing)).toEqual([0, 0]);
  return played;
}

test('the showcase comes down on the SIMD build', async () => {
  expect((await playShowcase('simd')).peakRubble).toBe(10);
});

test('the showcase ends with the pinned hash on the deterministic build', async () => {
  expect((await playShowcase('deterministic')).hash).toBe(DETERMINISTIC_HASH);
});
