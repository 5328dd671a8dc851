import { expect, test } from 'vitest';
import { bakeLevel } from '../../core/bake/bake-level.ts';
import { resolveLevel } from '../../core/level/resolve-level.ts';
import { StressSurvey } from '../../core/structure/stress/survey.ts';
import { Structure } from '../../core/structure/structure.ts';
import { EXPECTED, sharedModels } from './shared-models.ts';

// Its 125 cubes hover in the air.
const HOVERING = /SimpleInstancing/;

test.each(Object.keys(EXPECTED))('%s breaks into shards that stand', { timeout: 120_000 }, async (source) => {
  const model = { id: 'model', kind: 'model', source, technique: 'graph', height: 4, pieces: 40 };
  const { scene } = await bakeLevel(resolveLevel({ spall: 1, objects: [model] }), { files: sharedModels });
  const [{ parts }] = scene.assets;
  expect(parts.count).toBe(40);
  expect(parts.masses.every((mass) => mass > 0 && mass < Infinity)).toBe(true);
  const stands = new StressSurvey(new Structure(scene)).read().parts.shares.every((share) => share > 0 && share < 1);
  expect(stands || HOVERING.test(source)).toBe(true);
});
