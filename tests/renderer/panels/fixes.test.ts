// @vitest-environment happy-dom
import { expect, test, vi } from 'vitest';
import { BakeCache, loadLevel } from '../../../core/authoring.ts';
import { host } from '../../../renderer/host/current-host.ts';
import { measureCosts } from '../../../renderer/panels/budget/costs.ts';
import { FIXES } from '../../../renderer/panels/problems/fixes/list.ts';
import { tryRemedies } from '../../../renderer/panels/problems/trials.ts';
import { useBake } from '../../../renderer/state/bake.ts';
import { currentLevel, edit, openDocument } from '../../../renderer/state/document.ts';
import { CUBE_OBJ } from '../../core/level/levels.ts';

const block = (id, fields = {}) => ({ id, kind: 'block', pieces: 1, ...fields });
const beam = block('beam', { size: [9, 0.3, 0.3], position: [4, 1, 0], pattern: 'slice', pieces: 4 });

/** Cubes of a metre, one on the ground and two in the air. */
const LAMPS = [0, 3, 6].map((y, index) =>
  CUBE_OBJ.replace(/^v (\d) (\d)/gm, (_, x, up) => `v ${+x + y} ${+up + y}`).replace(/^f.*/gm, (face) =>
    face.replace(/\d/g, (corner) => `${+corner + 8 * index}`),
  ),
);

const FILES = {
  'lamps.obj': LAMPS.join('\n'),
  'caged.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\no hut\nf 1 2 3\no UCX_hut\nf 3 2 1\n',
  'wired.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n',
  'hut.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
  'post.spall': JSON.stringify({ spall: 1, objects: [block('post')] }),
  'balcony.spall': JSON.stringify({
    spall: 1,
    objects: [block('post', { material: 'steel' }), { ...beam, size: [6, 0.3, 0.3], position: [3, 1, 0] }],
  }),
};
const files = {
  stat: async (path) => FILES[path] && { size: FILES[path].length, version: '1' },
  read: async (path) => new TextEncoder().encode(FILES[path]),
  list: async () => Object.keys(FILES),
};

const cache = new BakeCache();

async function bake() {
  const level = currentLevel();
  const { scene, problems } = await loadLevel(level, { files, cache });
  useBake.setState({ scene, level, problems });
  return problems;
}

/** The edits that the first entry with this code offers. */
async function offered(level, code) {
  openDocument({ spall: 1, ...level }, '/game/level.spall');
  const problem = (await bake()).find((each) => each.code === code);
  expect(problem).toBeDefined();
  const problemsOf = async (tried) => (await loadLevel(tried, { files, cache })).problems;
  return { problem, remedies: await tryRemedies(problem, useBake.getState() as any, problemsOf) };
}

/** Takes the offer, and gives the codes of the problems that are left. */
async function fix(level, code, title) {
  const { problem, remedies } = await offered(level, code);
  const offers: any[] = [
    ...remedies,
    ...FIXES.flatMap((offersFor) => offersFor(problem)).filter((each) => 'run' in each),
  ];
  expect(offers.map((offer) => offer.title)).toContain(title);
  const { run, result } = offers.find((offer) => offer.title === title);
  await (run ? run() : edit(title, () => result));
  return (await bake()).map((each) => each.code);
}

const STACK = [3, 4, 5].map((y) => block(`b${y}`, { position: [0, y, 0] })).reverse();
const COLUMNS = [-2, 2].map((x) => block(`c${x}`, { position: [x, 0, 0], size: [0.5, 3, 2] }));
const SLAB = { position: [0, 3, 0], size: [4.5, 0.3, 2] };

test.each([
  ['floating', 'Anchor', [block('a', { position: [0, 2, 0] })]],
  ['floating', 'Drop to floor', [block('base'), block('a', { position: [0, 3, 0] })]],
  [
    'overstressed',
    'Use reinforced concrete',
    [block('post', { material: 'steel' }), { ...beam, size: [6, 0.3, 0.3], position: [3, 1, 0] }],
  ],
  ['overlapping', 'Move clear', [block('a'), block('next', { position: [1.5, 0, 0] }), block('copy')]],
  ['floating', 'Drop to floor', STACK],
  [
    'floating',
    'Drop to floor',
    [{ id: 'g', kind: 'group', position: [0, 1, 0] }, ...STACK.map((each) => ({ ...each, parent: 'g' }))],
  ],
  ['floating', 'Drop to floor', [block('beam', { size: [3, 0.3, 0.3], position: [0, 4, 0], rotation: [0, 0, 30] })]],
  ['floating', 'Drop to floor', [{ id: 'drum', kind: 'barrel', fixed: true, position: [0, 2, 0] }]],
  [
    'floating',
    'Drop to floor',
    [{ id: 'drum', kind: 'barrel', fixed: true, position: [0, 2, 0], rotation: [0, 0, 90] }],
  ],
  ['floating', 'Anchor', [{ id: 'm', kind: 'model', source: 'lamps.obj', technique: 'graph', pieces: 3 }]],
  [
    'overstressed',
    'Use reinforced concrete for post',
    [
      block('post', { material: 'brick' }),
      { ...beam, size: [6, 0.3, 0.3], position: [3, 1, 0], material: 'reinforced-concrete' },
    ],
  ],
  ['overlapping', 'Move clear', [...COLUMNS, block('slab', SLAB), block('copy', SLAB)]],
  ['repeated-id', 'Delete the repeats', [block('a'), block('a')]],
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

test.each([
  [
    'a drop onto a barrel, which holds nothing up',
    'floating',
    [{ id: 'drum', kind: 'barrel' }, block('a', { position: [0, 3, 0] })],
    ['Anchor'],
  ],
  [
    'a material where none is strong enough',
    'overstressed',
    [block('post'), { ...beam, size: [200, 0.1, 0.1], position: [99.6, 1, 0] }],
    [],
  ],
  [
    'the removal of what holds another object up',
    'overlapping',
    [
      block('big', { size: [2, 2, 2] }),
      block('peg', { position: [0, 1.3, 0] }),
      block('cap', { position: [0, 2.3, 0] }),
    ],
    [],
  ],
])('%s is not offered', async (_, code, objects, titles) => {
  expect((await offered({ objects }, code)).remedies.map(({ title }) => title)).toEqual(titles);
});

test('a bad level setting is reset', async () => {
  expect(await fix({ seed: 'lucky', objects: [] }, 'invalid-field', 'Reset seed')).toEqual([]);
});

test('Relink moves every user of the lost file, and they keep their settings', async () => {
  vi.spyOn(host, 'chooseFiles').mockResolvedValue(['/game/hut.obj']);
  for (const step of ['keepChosen', 'releaseChosen'] as const) vi.spyOn(host, step).mockResolvedValue();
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
  const objects = [{ id: 'i', kind: 'instance', source: 'balcony.spall' }];
  expect(await fix({ objects }, 'overstressed', 'Use reinforced concrete')).toEqual([]);
  expect(currentLevel().objects[0].overrides).toEqual({ beam: { material: 'reinforced-concrete' } });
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

const BOB = block('bob', { position: [0, 2, 0], fixed: false });
const TIE = { id: 'tie', kind: 'rope', a: 'bob', position: [0, 3, 0] };
const PIN = { id: 'pin', kind: 'hinge', a: 'bob', position: [0.5, 2, 0] };

test.each([
  ['short-rope', 'Fit it to its ends', [BOB, { ...TIE, length: 1 }]],
  ['weak-joint', 'Never tear', [BOB, { ...TIE, strength: 1 }]],
  ['stray-joint', 'Move the end onto it', [BOB, { ...TIE, position: [3, 3, 0] }]],
  ['stray-joint', 'Move it there', [BOB, { ...PIN, position: [3, 3, 0] }]],
  ['reversed-limits', 'Swap them', [BOB, { ...PIN, limits: [90, 0] }]],
  ['dangling-joint', 'Delete the hinge', [PIN]],
  ['idle-joint', 'Make bob a prop', [block('bob'), { ...TIE, position: [0, 1, 0] }]],
])('%s: %s', async (code, title, objects) => {
  expect(await fix({ objects }, code, title)).toEqual([]);
});

test('a node that the importer left out can be kept or left out, and other notes hidden', async () => {
  const objects = [{ id: 'hut', kind: 'model', source: 'wired.obj' }];
  expect(await fix({ objects }, 'model-note', "Hide this model's notes")).toEqual([]);
  for (const [title, list] of [
    ['Keep', 'include'],
    ['Leave out', 'exclude'],
  ]) {
    expect(await fix({ objects: [{ ...objects[0], source: 'caged.obj' }] }, 'model-note', title)).toEqual([]);
    expect(currentLevel().objects[0][list]).toEqual(['UCX_hut']);
  }
});
