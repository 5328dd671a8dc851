// @vitest-environment happy-dom
import { expect, test, vi } from 'vitest';
import { loadLevel } from '../../../core/authoring.ts';
import { host } from '../../../renderer/host/current-host.ts';
import { measureCosts } from '../../../renderer/panels/budget/costs.ts';
import { FIXES } from '../../../renderer/panels/problems/fixes/list.ts';
import { useBake } from '../../../renderer/state/bake.ts';
import { currentLevel, openDocument } from '../../../renderer/state/document.ts';

const block = (id, fields = {}) => ({ id, kind: 'block', pieces: 1, ...fields });
const beam = block('beam', { size: [9, 0.3, 0.3], position: [4, 1, 0], pattern: 'slice', pieces: 4 });

const FILES = {
  'hut.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
  'post.spall': JSON.stringify({ spall: 1, objects: [block('post')] }),
  'balcony.spall': JSON.stringify({ spall: 1, objects: [block('post'), beam] }),
};
const files = {
  stat: async (path) => FILES[path] && { size: FILES[path].length, version: '1' },
  read: async (path) => new TextEncoder().encode(FILES[path]),
  list: async () => Object.keys(FILES),
};

async function bake() {
  const level = currentLevel();
  const { scene, problems } = await loadLevel(level, { files });
  useBake.setState({ scene, level, problems });
  return problems;
}

/** Takes the offer, and gives the codes of the problems that are left. */
async function fix(level, code, title) {
  openDocument({ spall: 1, ...level }, '/game/level.spall');
  const problem = (await bake()).find((each) => each.code === code);
  expect(problem).toBeDefined();
  const offers = FIXES.flatMap((offersFor) => offersFor(problem));
  expect(offers.map((offer) => offer.title)).toContain(title);
  await offers.find((offer) => offer.title === title).run();
  return (await bake()).map((each) => each.code);
}

test.each([
  ['floating', 'Anchor', [block('a', { position: [0, 2, 0] })]],
  ['floating', 'Drop to floor', [block('base'), block('a', { position: [0, 3, 0] })]],
  [
    'overstressed',
    'Use reinforced concrete',
    [block('post', { material: 'steel' }), { ...beam, size: [6, 0.3, 0.3], position: [3, 1, 0] }],
  ],
  ['overlapping', 'Move clear', [block('a'), block('next', { position: [1.5, 0, 0] }), block('copy')]],
  ['overlapping', 'Delete', [block('a'), block('copy')]],
  ['dangling-weld', 'Delete the weld', [block('a'), { id: 'w', kind: 'weld', a: 'a', b: 'gone' }]],
  ['invalid-field', 'Reset size', [block('a', { size: 'big' })]],
  ['unknown-material', 'Reset material', [block('a', { material: 'cheese' })]],
  ['misspelt-field', 'Rename to position', [block('a', { postion: [1, 0, 0] })]],
  ['unknown-field', 'Remove the field', [block('a', { wibble: 1 })]],
  ['missing-parent', 'Reset parent', [block('a', { parent: 'gone' })]],
  [
    'stale-override',
    'Remove the override',
    [{ id: 'i', kind: 'instance', source: 'post.spall', overrides: { gone: { pieces: 2 } } }],
  ],
  ['unknown-kind', 'Delete', [{ id: 'a', kind: 'dragon' }]],
  ['repeated-id', 'Give a new id', [block('a'), block('a', { position: [3, 0, 0] })]],
])('%s: "%s" leaves no problem', async (code, title, objects) => {
  expect(await fix({ objects }, code, title)).toEqual([]);
});

test('a bad level setting is reset', async () => {
  expect(await fix({ seed: 'lucky', objects: [] }, 'invalid-field', 'Reset seed')).toEqual([]);
});

test('Relink moves every user of the lost file, and they keep their settings', async () => {
  vi.spyOn(host, 'chooseFiles').mockResolvedValue(['/game/hut.obj']);
  const objects = [2, 5].map((height) => ({
    id: `m${height}`,
    kind: 'model',
    source: 'old/hut.obj',
    height,
    position: [9 * height, 0, 0],
  }));
  expect(await fix({ objects }, 'missing-file', 'Relink…')).toEqual([]);
  expect(currentLevel().objects).toEqual(objects.map((object) => ({ ...object, source: 'hut.obj' })));
});

test("a fix for one of a prefab's objects becomes an override of that instance", async () => {
  await fix(
    { objects: [{ id: 'i', kind: 'instance', source: 'balcony.spall' }] },
    'overstressed',
    'Use reinforced concrete',
  );
  expect(Object.values(currentLevel().objects[0].overrides)).toEqual([{ material: 'reinforced-concrete' }]);
});

test('220 pillars are over budget, and with fewer pieces they are not', async () => {
  const objects = Array.from({ length: 220 }, (_, index) => ({
    id: `p${index}`,
    kind: 'pillar',
    position: [2 * index, 0, 0],
  }));
  expect(await fix({ objects }, 'over-budget', 'Use fewer pieces')).toEqual([]);
});

test('the budget counts each copy of a shared bake, and the bonds between objects', async () => {
  openDocument({ spall: 1, objects: [block('low'), block('high', { position: [0, 1, 0] })] });
  await bake();
  const { total, byAsset } = measureCosts(useBake.getState().scene);
  expect(total).toEqual({ parts: 2, bonds: 2, triangles: 24, atlasBytes: 0 });
  expect(byAsset.map(({ ids }) => ids)).toEqual([['low', 'high']]);
});
