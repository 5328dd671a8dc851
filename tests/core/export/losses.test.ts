import { expect, test } from 'vitest';
import { EXPORT_TARGETS } from '../../../core/authoring.ts';
import { load } from '../level/levels.ts';

const STILL = { seconds: 0.1, actions: [] };

/** By what is lost, the ids that the report names. */
async function losses(target, objects, { script = STILL as any, settings = {} } = {}) {
  const { write } = EXPORT_TARGETS.find(({ name }) => name === target)!;
  const options = {
    name: 'a',
    script: target === 'take' ? script : undefined,
    readResource: async () => new Uint8Array(),
  };
  const { report } = await write((await load(objects, settings)).scene, options);
  expect(report.join(' ')).toContain('this level loses');
  const lines = report.flatMap((line) => [/^- (.*?)(?: \((.*)\))?\./.exec(line)].filter((found) => found !== null));
  return Object.fromEntries(lines.map(([, title, ids]) => [title, ids]));
}

const PILLAR = { id: 'pillar', kind: 'pillar', size: [0.3, 0.6, 0.3] };
const SLAB = { id: 'slab', kind: 'block', position: [2, 0, 0], pieces: 2 };
const JOINTED = [
  { id: 'bob', kind: 'block', position: [4, 1, 0], pieces: 1, fixed: false },
  { id: 'rope', kind: 'rope', a: 'bob', position: [4, 2, 0], to: [0, 1, 0] },
  { id: 'flap', kind: 'block', position: [7, 1, 0], pieces: 1 },
  { id: 'hinge', kind: 'hinge', a: 'flap', position: [6.5, 1, 0], rotation: [90, 0, 0] },
];

test('the Godot report names what has each thing that is lost, and nothing that the level lacks', async () => {
  const roof = { id: 'roof', kind: 'roof', position: [-4, 0, 0], size: [2, 1, 2] };
  expect(await losses('godot', [PILLAR, SLAB, roof, ...JOINTED])).toMatchObject({
    Stress: expect.stringMatching(/^"slab"/),
    Ropes: '"rope"',
    'Roof sag and sliding tiles': '"roof"',
    'Bursting of props': '"bob"',
  });
  const plain = Object.keys(await losses('godot', [PILLAR])).join();
  expect(plain).toMatch(/heaps.*Bullet holes.*Sound/);
  expect(plain).not.toMatch(/Stress|Rope|Roof|hinge|prop|Panes|Dents|Burning|bags|grass/);
  expect(await losses('godot', [PILLAR], { settings: { ruins: false } })).not.toHaveProperty('New heaps');
});

test("a take's report names only what its script sets off", async () => {
  expect(Object.keys(await losses('take', [PILLAR]))).toEqual(['Collision and new damage']);
  const script = { seconds: 0.2, actions: [{ at: 0, type: 'shot', from: [0, 0.3, 5], toward: [0, 0.3, 0] }] };
  expect(Object.keys(await losses('take', [PILLAR, ...JOINTED], { script })).join()).toMatch(
    /Ropes.*dust and chips.*Bullet holes.*Sound/,
  );
});

test('pieces lose rebar and joints, and a scene loses its ropes in other programs', async () => {
  expect(await losses('pieces', [PILLAR, ...JOINTED])).toMatchObject({ Rebar: '"pillar"', Hinges: '"hinge"' });
  expect(await losses('scene', JOINTED)).toMatchObject({ Ropes: '"rope"' });
  expect(await losses('scene', [SLAB])).not.toHaveProperty('Ropes');
});

test('a web game loses nothing, and nor does an empty level', async () => {
  expect(await losses('web', JOINTED)).toEqual({});
  expect(await losses('godot', [])).toEqual({});
});

test('a long list of objects is cut short', async () => {
  const row = Array.from({ length: 9 }, (_, i) => ({ ...SLAB, id: `s${i}`, position: [2 * i, 0, 0] }));
  expect((await losses('godot', row)).Stress).toMatch(/^"s0".*"s5" and 3 more$/);
});
