import { expect, test } from 'vitest';
import { expandInstances, rebasePaths, resolveLevel } from '../../../core/authoring.ts';
import { CUBE_OBJ, filesOf, levelOf, load } from './levels.ts';

const prefab = (objects, fields = {}) => ({ spall: 1, ...fields, objects });
const instance = (id, source, fields = {}) => ({ id, kind: 'instance', source, ...fields });
const GATE = prefab([
  { id: 'left', kind: 'pillar', position: [-1, 0, 0] },
  { id: 'right', kind: 'pillar', position: [1, 0, 0] },
  { id: 'tie', kind: 'weld', a: 'left', b: 'right' },
]);

async function expand(objects, contents, fields = {}) {
  const { level, problems } = await expandInstances(levelOf(objects, fields), filesOf(contents));
  const resolved = resolveLevel(level);
  const byId = Object.fromEntries(resolved.objects.map((object) => [object.id, object]));
  return { byId, materials: resolved.materials, problems: [...problems, ...resolved.problems] };
}

test('nested instances are placed, renamed and overridden from the inside out', async () => {
  const inner = { position: [10, 0, 0], overrides: { left: { bars: 1, name: 'inner' } } };
  const contents = {
    'kit/yard.spall': prefab([instance('gate', 'Parts\\GATE.SPALL', inner)]),
    'kit/parts/gate.spall': GATE,
  };
  const outer = { position: [100, 0, 0], overrides: { 'gate/left': { bars: 2 } } };
  const { byId, problems } = await expand(
    [instance('a', 'kit/yard.spall', outer), instance('b', 'kit/yard.spall')],
    contents,
  );
  expect(problems).toEqual([]);
  expect(byId['a/gate/left']).toMatchObject({ name: 'inner', world: { offset: [109, 0, 0] }, fields: { bars: 2 } });
  expect(byId['b/gate/left'].fields.bars).toBe(1);
  expect(byId['a/gate/tie'].fields).toMatchObject({ a: 'a/gate/left', b: 'a/gate/right' });
});

test('an override swaps the prefab of a nested instance, in that copy alone, and its path follows Save As', async () => {
  const contents = {
    'kit/yard.spall': prefab([instance('gate', 'gate.spall', { position: [10, 0, 0] })]),
    'kit/gate.spall': GATE,
    'door.spall': prefab([{ id: 'leaf', kind: 'pillar', position: [2, 0, 0] }]),
  };
  const swapped = instance('a', 'kit/yard.spall', {
    overrides: { 'gate/leaf': { bars: 2 }, gate: { source: 'door.spall' } },
  });
  const { byId, problems } = await expand([swapped, instance('b', 'kit/yard.spall')], contents);
  expect(problems).toEqual([]);
  expect(Object.keys(byId).filter((id) => id.startsWith('a/'))).toEqual(['a/gate', 'a/gate/leaf']);
  expect(byId['a/gate/leaf']).toMatchObject({ world: { offset: [12, 0, 0] }, fields: { bars: 2 } });
  expect(byId).toHaveProperty(['b/gate/left']);
  const [moved] = rebasePaths(levelOf([swapped]), '/game', '/game/levels').objects;
  expect(moved.overrides.gate.source).toBe('../door.spall');
});

test("a prefab's models are found beside it, and count as inputs", async () => {
  const contents = {
    'kit/crate.spall': prefab([{ id: 'm', kind: 'model', source: 'cube.obj' }]),
    'kit/cube.obj': CUBE_OBJ,
  };
  const { scene, problems, inputs } = await load([instance('c', 'kit/crate.spall')], {}, contents);
  expect(problems).toEqual([]);
  expect(scene.objects.map(({ id }) => id)).toEqual(['c/m']);
  expect(inputs).toEqual(['kit/crate.spall', 'kit/cube.obj']);
});

test("a prefab keeps its own materials, and leaves the level's alone", async () => {
  const pillars = [
    { id: 'stone', kind: 'pillar', material: 'stone' },
    { id: 'plain', kind: 'pillar' },
  ];
  const contents = { 'p.spall': prefab(pillars, { materials: { stone: { density: 1 }, concrete: { density: 2 } } }) };
  const { byId, materials, problems } = await expand([instance('i', 'p.spall'), ...pillars], contents, {
    materials: { stone: { density: 3 } },
  });
  const density = (id) => materials.get(byId[id].fields.material as string)!.density;
  expect(problems).toEqual([]);
  expect(['i/stone', 'i/plain', 'stone', 'plain'].map(density)).toEqual([1, 2, 3, 2400]);
});

test("an override in a prefab means that prefab's material, where the level has another of its name", async () => {
  const gate = instance('gate', 'gate.spall', { overrides: { left: { material: 'own' } } });
  const contents = { 'yard.spall': prefab([gate], { materials: { own: { density: 1 } } }), 'gate.spall': GATE };
  const { byId, materials } = await expand([instance('i', 'yard.spall')], contents, {
    materials: { own: { density: 3 } },
  });
  expect(materials.get(byId['i/gate/left'].fields.material as string)!.density).toBe(1);
});

test.each([
  ['gone.spall', 'missing-file', /cannot find gone.spall/],
  ['a.spall', 'bad-prefab', /cycle: a.spall > b.spall > a.spall/],
  ['torn.spall', 'bad-prefab', /torn.spall: line 1/],
  ['notes.txt', 'bad-prefab', /not a prefab/],
  ['https://example.invalid/a.spall', 'bad-prefab', /network/],
])('an instance of %s is an error, and the rest stays', async (source, code, message) => {
  const contents = {
    'a.spall': prefab([instance('b', 'b.spall')]),
    'b.spall': prefab([instance('a', './a.spall')]),
    'torn.spall': '{ "spall": 1,',
    'notes.txt': 'private',
    'gate.spall': GATE,
  };
  const { byId, problems } = await expand([instance('bad', source), instance('g', 'gate.spall')], contents);
  expect(problems).toMatchObject([{ severity: 'error', code, object: 'bad', message: expect.stringMatching(message) }]);
  expect(byId['g/left']).toBeDefined();
});

test('an override or a weld that names what the prefab lacks is reported', async () => {
  const weld = { id: 'w', kind: 'weld', a: 'g/left', b: 'g/middle' };
  const { problems } = await expand([instance('g', 'gate.spall', { overrides: { top: {} } }), weld], {
    'gate.spall': GATE,
  });
  expect(problems).toMatchObject([{ code: 'stale-override' }, { code: 'dangling-weld', field: 'b' }]);
});

test('prefabs that multiply are refused at the limit on objects', async () => {
  const tenOf = (source) => prefab(Array.from({ length: 10 }, (_, i) => instance(`i${i}`, source)));
  const contents = Object.fromEntries(
    Array.from({ length: 12 }, (_, i) => [`${i}.spall`, i ? tenOf(`${i - 1}.spall`) : GATE]),
  );
  const { problems } = await expand([instance('all', '11.spall')], contents);
  expect(problems).toMatchObject([{ code: 'over-limit', object: 'all' }]);
});

test('a path in an override is relative to the file that holds it', async () => {
  const contents = {
    'kit/row.spall': prefab([instance('i', 'parts/crate.spall', { overrides: { m: { source: 'red.obj' } } })]),
    'kit/parts/crate.spall': prefab([{ id: 'm', kind: 'model', source: 'plain.obj' }]),
  };
  expect((await expand([instance('r', 'kit/row.spall')], contents)).byId['r/i/m'].fields.source).toBe('kit/red.obj');
});
