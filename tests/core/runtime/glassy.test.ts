import { expect, test } from 'vitest';
import { exportScene, loadScene, setMaterial } from '../../../core/authoring.ts';
import { cube, sceneOf, shotAt, worldOf } from './worlds.ts';

async function shattersWhole(materials) {
  const objects = [cube('pane', [0, 0, 0], [1.2, 1.2, 0.01], { material: 'own', pieces: 12 })];
  const world = await worldOf(await loadScene(await exportScene(await sceneOf({ materials, objects }))));
  world.shoot(shotAt(0.4, 1));
  world.advance(0.05);
  return world.report('pane').standing === 0;
}

test.each([
  [{ base: 'glass', outer: 'concrete', glassy: true }, true],
  [{ base: 'glass', glassy: false }, false],
  [{ base: 'glass' }, true],
  [{ base: 'glass', outer: 'concrete' }, false],
])('a pane of %j shatters as a whole: %s', async (own, expected) => {
  expect(await shattersWhole({ own })).toBe(expected);
});

test('another look leaves a material breaking as it did', () => {
  const looked = (base, outer) =>
    setMaterial({ spall: 1, objects: [], materials: { own: { base } } }, 'own', { outer }).materials.own;
  expect(looked('glass', 'tile')).toEqual({ base: 'glass', outer: 'tile', glassy: true });
  expect(looked('steel', 'glass')).toEqual({ base: 'steel', outer: 'glass', glassy: false });
  expect(looked('steel', 'tile')).toEqual({ base: 'steel', outer: 'tile' });
});
