import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { exportScene, loadLevel, parseLevel, parseScript, stringifyLevel } from '../../core/authoring.ts';
import { diskFiles } from '../../core/cli/disk-files.ts';
import { loadScene } from '../../core/index.ts';
import { validatorFindings } from './export/gltf.ts';
import { worldOf } from './runtime/worlds.ts';

const FOLDER = fileURLToPath(new URL('../../resources/samples/', import.meta.url));
const read = (name) => readFileSync(FOLDER + name, 'utf8');
/** The town takes too long for this suite, and has its tests among the models'. */
const SAMPLES = JSON.parse(read('samples.json')).filter(({ file }) => file !== 'town.spall');

/** What each sample's script is there to show. */
const OUTCOMES = {
  showcase(report) {
    expect(report('slab').standing).toBe(0);
    expect(report('slab').center[1]).toBeLessThan(1.2);
    expect(report('tower').standing).toBe(0);
    for (const barrel of ['barrel-1', 'barrel-2', 'barrel-3']) expect(report(barrel).dent).toBeGreaterThan(0.05);
    expect(report('window').standing).toBeLessThan(report('window').parts);
  },
  hall(report) {
    expect(report('pillar-1').bounds.max[1]).toBeCloseTo(3 - 3 / 16, 2);
    expect(report('pillar-12').standing).toBe(464);
  },
  village(report) {
    expect(report('barn-1').standing).toBe(0);
    expect(report('tower-1').standing).toBeLessThan(110);
    expect(report('cottage-1').standing).toBe(110);
  },
  demolition(report) {
    expect(report('storey-5').center[0]).toBeLessThan(-3);
    // It is 8.5 m wide, so it may lie on its side, but no higher.
    expect(report('storey-5').center[1]).toBeLessThan(8.5 / 2);
  },
  scrapyard(report) {
    for (const object of ['car-1', 'car-2', 'barrel-1', 'locker-1']) expect(report(object).dent).toBeGreaterThan(0.005);
  },
};

describe.each(SAMPLES)('$title', ({ file, thumbnail }) => {
  const name = file.replace('.spall', '');

  test('saves unchanged, has no problems, and plays the same from its export and across a checkpoint', async () => {
    const level = parseLevel(read(file), file);
    expect(stringifyLevel(level)).toBe(read(file));
    expect(read(thumbnail)).not.toBe('');
    const { scene, problems } = await loadLevel(level, { files: diskFiles(FOLDER) });
    expect(problems).toEqual([]);
    const exported = await exportScene(scene);
    expect(await validatorFindings(exported)).toEqual([]);

    // Rubble changes no outcome, and is most of the work.
    const bare = (baked) => ({
      ...baked,
      settings: { ...baked.settings, rubble: { ...baked.settings.rubble, max: 0 } },
    });
    const script = parseScript(read(`${name}.json`), name);
    const [direct, replay] = [await worldOf(bare(scene)), await worldOf(bare(await loadScene(exported)))];
    direct.schedule(script);
    direct.advance(script.seconds);
    OUTCOMES[name]((id) => direct.report(id));

    replay.schedule(script);
    replay.advance(2.5);
    const checkpoint = replay.checkpoint();
    replay.advance(0.5);
    replay.resume(checkpoint);
    replay.advance(script.seconds - 2.5);
    expect(replay.hash()).toBe(direct.hash());
  });
});
