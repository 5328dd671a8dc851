import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { loadLevel, parseLevel, parseScript, stringifyLevel } from '../../core/authoring.ts';
import { diskFiles } from '../../core/cli/disk-files.ts';
import { reportMass } from '../../core/runtime/state/report.ts';
import { house, HOUSES } from '../../resources/modelling/town/houses.ts';
import { LANDMARKS } from '../../resources/modelling/town/landmarks.ts';
import { town } from '../../resources/modelling/town/town.ts';
import { bareWorld } from '../core/runtime/trials.ts';

const FOLDER = 'resources/samples';
const read = (name) => readFileSync(`${FOLDER}/${name}`, 'utf8');

let scene, problems;
beforeAll(async () => {
  // Rubble changes no outcome.
  const level = { ...parseLevel(read('town.spall'), 'town.spall'), rubble: { max: 0 } };
  ({ scene, problems } = await loadLevel(level, { files: diskFiles(FOLDER) }));
});

test('its files are what `npm run sample-town` makes', () => {
  expect(stringifyLevel(town())).toBe(read('town.spall'));
  for (const [name, design] of Object.entries(HOUSES))
    expect(stringifyLevel(house(design))).toBe(read(`prefabs/${name}.spall`));
  for (const [name, build] of Object.entries(LANDMARKS))
    expect(stringifyLevel(build())).toBe(read(`prefabs/${name}.spall`));
});

test('it has 20,000 parts of all four techniques and no problems, and stands', async () => {
  expect(problems).toEqual([]);
  expect(scene.partCount).toBeGreaterThanOrEqual(20_000);
  const techniques = scene.assets.map(({ technique }) => technique);
  for (const technique of ['layered', 'graph', 'deformable', 'alpha-clip']) expect(techniques).toContain(technique);
  const world = await bareWorld(scene);
  const before = reportMass(world.structure);
  world.advance(5);
  expect(reportMass(world.structure)).toEqual(before);
});

test('one shot brings most of it down, link by link', async () => {
  const [world, script] = [await bareWorld(scene), parseScript(read('town.json'), 'town.json')];
  expect(script.actions.map(({ type }) => type)).toEqual(['shot']);
  world.schedule(script);
  const signals = world.advance(script.seconds).events.flatMap(({ signal }) => signal ?? []);
  const triggers = scene.entities.filter(({ kind }) => kind === 'trigger').map(({ fields }) => fields.signal);
  expect(signals.toSorted()).toEqual(triggers.toSorted());
  const { standing, total } = reportMass(world.structure);
  expect(standing).toBeLessThan(total / 2);
});
