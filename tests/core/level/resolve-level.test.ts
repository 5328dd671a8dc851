import { expect, test } from 'vitest';
import { applyAffine, parseLevel, resolveLevel } from '../../../core/authoring.ts';
import { levelOf } from './levels.ts';

const resolve = (objects, fields = {}) => resolveLevel(levelOf(objects, fields));
const GOOD = { id: 'good', kind: 'pillar' };

test('a bare level takes the documented defaults', () => {
  const level = resolve([GOOD]);
  expect(level).toMatchObject({ autoWeld: true, autoAnchor: true, problems: [] });
  expect(level.settings).toEqual({
    seed: 1,
    tickRate: 120,
    physics: 'simd',
    groundPlane: true,
    ruins: true,
    budgets: { colliders: 400, contacts: 7200, stress: 240 },
    rubble: { max: 150, seconds: 5, blastSeconds: 3.5, piles: false },
  });
  expect(level.objects[0]).toMatchObject({ toughness: 1, variant: 0, tags: [], fields: { size: [0.6, 3, 0.6] } });
});

test("a child's transform is relative to its parent, wherever that is listed", () => {
  const child = { id: 'c', kind: 'pillar', parent: 'g', position: [1, 0, 0], toughness: 3 };
  const group = { id: 'g', kind: 'group', position: [10, 0, 0], rotation: [0, 90, 0], scale: [2, 2, 2], toughness: 2 };
  const [resolved] = resolve([child, group]).objects;
  applyAffine(resolved.world, [0, 1, 0]).forEach((value, axis) => expect(value).toBeCloseTo([10, 2, -2][axis], 12));
  expect(resolved.toughness).toBe(6);
});

test.each([
  [[{ id: 'x', kind: 'pilar' }], 'unknown-kind', /"pilar". Did you mean "pillar"\?/],
  [[{ id: 'x', kind: 'castle' }], 'unknown-kind', /Use one of: .*pillar/],
  [[{ id: 'x', kind: 'pillar', size: [1, 0, 1] }], 'invalid-field', /size\[1\] is 0, but must be at least 0.001/],
  [[{ id: 'x', kind: 'pillar', size: [1, 1] }], 'invalid-field', /^size/],
  [[{ id: 'x', kind: 'pillar', scale: [1, 0, 1] }], 'invalid-field', /scale\[1\] is 0/],
  [[{ id: 'x', kind: 'pillar', position: ['1', 0, 0] }], 'invalid-field', /"1", but must be a finite number/],
  [[{ id: 'x', kind: 'pillar', failure: 'stres' }], 'invalid-field', /Did you mean "stress"/],
  [[{ id: 'x', kind: 'pillar', material: 'Concrete' }], 'unknown-material', /Did you mean "concrete"/],
  [[{ id: 'x', kind: 'model' }], 'invalid-field', /source is missing/],
  [[{ id: 'x' }], 'invalid-field', /kind is missing/],
  [[{ id: 'x', kind: 'pillar', parent: 'gone' }], 'missing-parent', /"gone"/],
  [[{ id: 'x', kind: 'group', parent: 'x' }], 'parent-cycle', /"x" > "x"/],
  [
    [
      { id: 'x', kind: 'group', parent: 'y' },
      { id: 'y', kind: 'group', parent: 'x' },
    ],
    'parent-cycle',
    /"x" > "y" > "x"/,
  ],
  [[{ id: 'x', kind: 'weld', a: 'good', b: 'gone' }], 'dangling-weld', /"gone"/],
])('%j is left out, and the rest stays', (bad, code, message) => {
  const { objects, problems } = resolve([...bad, GOOD]);
  expect(objects.map(({ id }) => id)).toEqual(['good']);
  expect(problems).toMatchObject([{ severity: 'error', code, object: 'x', message: expect.stringMatching(message) }]);
});

test('a size too large for a number is an error', () => {
  const level = parseLevel('{"spall":1,"objects":[{"id":"p","kind":"pillar","size":[1e999,1,1]}]}', 'a.spall');
  expect(resolveLevel(level).problems[0].message).toBe('size[0] is Infinity, but must be a finite number.');
});

test('the first object with an id keeps it', () => {
  const { objects, problems } = resolve([GOOD, { id: 'good', kind: 'wall' }]);
  expect(objects).toMatchObject([{ kind: 'pillar' }]);
  expect(problems).toMatchObject([{ code: 'repeated-id', message: expect.stringContaining('objects[1]') }]);
});

test.each([
  [{ postion: [0, 0, 0] }, {}, '"postion". Did you mean "position"'],
  [{ szie: [1, 1, 1] }, {}, '"szie". Did you mean "size"'],
  [{ openings: [{ widht: 1 }] }, {}, '"openings[0].widht". Did you mean "width"'],
  [{}, { auto_weld: false }, 'Did you mean "autoWeld"'],
  [{}, { rubble: { secnds: 1 } }, '"rubble.secnds". Did you mean "seconds"'],
  [{}, { materials: { foam: { densty: 1 } } }, '"materials.foam.densty". Did you mean "density"'],
])('the slip in %j %j is an error, but the object stays', (fields, settings, message) => {
  const { objects, problems } = resolve([{ id: 'w', kind: 'wall', ...fields }], settings);
  expect(objects).toHaveLength(1);
  expect(problems).toMatchObject([{ severity: 'error', message: expect.stringContaining(message) }]);
});

test("another tool's field is only a warning", () => {
  const { problems } = resolve([{ ...GOOD, note: 'cover' }], { $schema: 'level.schema.json', author: 'x' });
  expect(problems.map(({ severity, field }) => [severity, field])).toEqual([
    ['warning', 'author'],
    ['warning', 'note'],
  ]);
});

test('a bad setting takes its default and leaves the others', () => {
  const { settings, problems } = resolve([], { seed: 'x', groundPlane: false });
  expect(settings).toMatchObject({ seed: 1, groundPlane: false });
  expect(problems).toMatchObject([{ severity: 'error', field: 'seed' }]);
});

test('64 levels of nesting are allowed, and a longer chain gets one error', () => {
  const chain = Array.from({ length: 20_000 }, (_, i) => ({
    id: `g${i}`,
    kind: 'group',
    parent: i ? `g${i - 1}` : undefined,
  }));
  const { objects, problems } = resolve(chain.reverse());
  expect(objects).toHaveLength(64);
  expect(problems).toMatchObject([{ code: 'over-limit', object: 'g64' }]);
});

test('own materials inherit through their bases', () => {
  const materials = {
    wet: { base: 'foam', tension: 5 },
    foam: { base: 'wood', density: 30 },
    brick: { density: 1 },
    plain: {},
  };
  const level = resolve([], { materials });
  expect(level.materials.get('wet')).toMatchObject({ id: 'wet', density: 30, tension: 5, outer: 'wood' });
  expect(level.materials.get('brick')).toMatchObject({ density: 1, pattern: 'brick' });
  expect(level.materials.get('plain')).toMatchObject({ density: 2400, compression: 30e6 });
});

test('materials based on each other, or on nothing, are errors', () => {
  const { problems, materials } = resolve([], {
    materials: { a: { base: 'b' }, b: { base: 'a' }, c: { base: 'stel' } },
  });
  expect(['a', 'b', 'c'].filter((id) => materials.has(id))).toEqual([]);
  expect(problems.at(-1)!.message).toContain('Did you mean "steel"');
});

test('a chain of 64 materials is allowed, and a longer one is told so', () => {
  const chain = Array.from({ length: 66 }, (_, i) => [`m${i + 1}`, { base: i ? `m${i}` : 'wood' }]);
  const { problems, materials } = resolve([], { materials: Object.fromEntries(chain) });
  expect(['m64', 'm65', 'm66'].map((id) => materials.has(id))).toEqual([true, false, false]);
  expect(problems.map(({ message }) => message)).toEqual(
    ['m65', 'm66'].map((id) => expect.stringMatching(`"${id}" makes a chain of more than 64 materials`)),
  );
});

test('an edit gives new values only for the edited object and those under it', () => {
  const before = levelOf([{ id: 'g', kind: 'group' }, { id: 'c', kind: 'pillar', parent: 'g' }, GOOD]);
  const old = resolveLevel(before).objects;
  const after = { ...before, objects: before.objects.with(0, { id: 'g', kind: 'group', position: [1, 0, 0] }) };
  expect(resolveLevel(after).objects.map((object, index) => object === old[index])).toEqual([false, false, true]);
});

test.each([
  ['b\u00e9ton', 'be\u0301ton'],
  ['be\u0301ton', 'b\u00e9ton'],
])('a material is found however its accent is encoded', (id, material) => {
  const { objects, materials } = resolve([{ ...GOOD, material }], { materials: { [id]: { density: 9 } } });
  expect(materials.get(objects[0].fields.material as string)!.density).toBe(9);
});
