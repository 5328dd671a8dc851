import { describe, expect, test } from 'vitest';
import { exportScene, loadScene, Structure } from '../../../core/authoring.ts';
import { rotate, rotationAbout } from '../../../core/geometry/pose.ts';
import { GROUND } from '../../../core/structure/bonds.ts';
import { ropeSpan } from '../../../core/structure/joint-entities.ts';
import { Trait } from '../../../core/structure/parts.ts';
import { CUBE_OBJ, load } from '../level/levels.ts';

const cube = (id, position, fields = {}) => ({ id, kind: 'block', position, pieces: 1, ...fields });
const prop = (id, position, fields = {}) => cube(id, position, { fixed: false, ...fields });
const rope = (a, position, fields = {}) => ({ id: 'rope', kind: 'rope', a, position, ...fields });
const hinge = (a, position, fields = {}) => ({ id: 'hinge', kind: 'hinge', a, position, ...fields });
const FILES = { 'cube.obj': CUBE_OBJ };
const bake = async (objects, files = FILES) => (await load(objects, {}, files)).scene;
const found = async (objects) =>
  (await load(objects, {}, FILES)).problems.map(({ code, object }) => `${code} ${object}`);

async function bonded(objects) {
  const scene = await bake(objects);
  const { objectOf } = new Structure(scene);
  const idOf = (part) => (part === GROUND ? 'ground' : scene.objects[objectOf[part]].id);
  const { a, b } = scene.outerBonds;
  return [...new Set([...a].map((part, bond) => [idOf(part), idOf(b[bond])].sort().join(' ')))].sort();
}

describe('a prop', () => {
  test('is bonded to nothing: no ground, scenery, neighbour, weld or anchor', async () => {
    const objects = [
      prop('p', [0, 0, 0]),
      prop('q', [0, 1, 0]),
      cube('wall', [1, 0, 0]),
      cube('far', [5, 0, 0]),
      { id: 'rock', kind: 'model', source: 'cube.obj', position: [-1, 0, 0] },
      { id: 'anchor', kind: 'anchor', size: [0.5, 0.5, 0.5] },
      ...['wall', 'far', 'anchor', 'q'].map((b) => ({ id: `to-${b}`, kind: 'weld', a: 'p', b })),
    ];
    expect(await bonded(objects)).toEqual(['far ground', 'ground wall']);
    expect((await bake(objects)).bedrock).toHaveLength(0);
    expect(await found(objects)).toEqual(['wall', 'far', 'anchor', 'q'].map((b) => `welded-prop to-${b}`));
  });

  test('that is a group holds together, apart from the props inside it', async () => {
    const objects = [
      { id: 'g', kind: 'group', fixed: false },
      { id: 'inner', kind: 'group', parent: 'g' },
      cube('a', [0, 0, 0], { parent: 'g' }),
      cube('b', [1, 0, 0], { parent: 'inner' }),
      cube('c', [4, 0, 0], { parent: 'g' }),
      prop('cargo', [0, 1, 0], { parent: 'g' }),
      cube('outside', [-1, 0, 0]),
      { id: 'w', kind: 'weld', a: 'b', b: 'c' },
    ];
    expect(await bonded(objects)).toEqual(['a b', 'b c', 'ground outside']);
    expect(await found(objects)).toEqual([]);
    const { traits } = new Structure(await bake(objects));
    expect([...traits].map((each) => Boolean(each & Trait.prop))).toEqual([true, true, true, true, false]);
  });

  test('shares its asset with its fixed twin', async () => {
    const model = { kind: 'model', source: 'cube.obj', technique: 'graph', pieces: 2 };
    const scene = await bake([
      cube('a', [0, 0, 0]),
      prop('b', [2, 0, 0]),
      { ...model, id: 'c', position: [4, 0, 0] },
      { ...model, id: 'd', position: [6, 0, 0], fixed: false },
    ]);
    expect(scene.objects.map((each) => [each.asset, each.prop])).toEqual([
      [0, undefined],
      [0, true],
      [1, undefined],
      [1, true],
    ]);
  });

  test('leaves scenery behind, and says so', async () => {
    const rock = { id: 'rock', kind: 'model', source: 'cube.obj', parent: 'g' };
    expect(await found([{ id: 'g', kind: 'group', fixed: false }, rock])).toEqual(['fixed-in-prop rock']);
  });
});

describe('a hinge', () => {
  const [frame, door] = [cube('frame', [0, 0, 0]), cube('door', [1, 0, 0])];

  test('parts its two ends, or its one end from the ground, unless a weld says otherwise', async () => {
    const onFrame = hinge('door', [0.5, 0, 0], { b: 'frame' });
    const weld = { id: 'w', kind: 'weld', a: 'door', b: 'frame' };
    expect(await bonded([frame, door, onFrame])).toEqual(['door ground', 'frame ground']);
    expect(await bonded([frame, door, hinge('door', [0.5, 0, 0])])).toEqual(['door frame', 'frame ground']);
    expect(await bonded([frame, door, onFrame, weld])).toContain('door frame');
  });

  test.each([[[-1, 1, 1]], [[1, -1, 1]], [[1, 1, -1]], [[-1, 1, -1]]])(
    'in a group scaled by %j opens to the mirror image of where it did',
    async (scale) => {
      const inGroup = [prop('door', [1, 0, 0]), hinge('door', [0, 0, 0], { limits: [0, 90] })];
      const group = { id: 'g', kind: 'group', scale };
      const { pose, fields } = (await bake([group, ...inGroup.map((each) => ({ ...each, parent: 'g' }))])).entities[1];
      const [least, most] = fields.limits as number[];
      const turned = rotate(rotationAbout(rotate(pose.rotation, [0, 1, 0]), least || most), [scale[0], 0, 0]);
      // A quarter turn about y takes +x to -z.
      expect(turned[2]).toBeCloseTo(-scale[2]);
      expect(most - least).toBe(90);
    },
  );
});

test("joints keep their ends inside an instance, and survive the scene's file", async () => {
  const objects = [
    prop('ball', [0, 1, 0]),
    cube('beam', [0, 4, 0]),
    rope('ball', [0, 2, 0], { b: 'beam' }),
    hinge('beam', [0, 4, 0]),
  ];
  const instance = { id: 'i', kind: 'instance', source: 'p.spall', position: [5, 0, 0], scale: [2, 2, 2] };
  const baked = await bake([instance], { 'p.spall': { spall: 1, objects } } as any);
  const scene = await loadScene(await exportScene(baked));
  expect(scene.objects.map((each) => each.prop)).toEqual([true, undefined]);
  expect(scene.entities.slice(1).map(({ fields }) => fields)).toEqual([
    { a: 'i/ball', b: 'i/beam', from: [0, 0, 0], to: [0, 2, 0] },
    { a: 'i/beam' },
  ]);
  expect(ropeSpan(scene.entities[1] as any)).toEqual({ from: [5, 4, 0], to: [5, 8, 0], length: 4 });
});

describe('problems', () => {
  // A cubic metre of concrete weighs 23,544 N.
  const load1 = prop('load', [0, 2, 0]);
  const lower = [prop('lower', [0, 0.5, 0]), rope('lower', [0, 1.5, 0], { id: 'link', b: 'load', to: [0, 0.5, 0] })];
  const twin = (strength) => rope('load', [0.2, 3, 0], { id: 'twin', strength });
  const held = (fields) => rope('load', [0, 3, 0], fields);

  test.each([
    ['a load on a rope', [load1, held({ strength: 23_600 })], []],
    ['a rope too weak', [load1, held({ strength: 23_500 })], ['weak-joint rope']],
    ['two ropes that share it', [load1, held({ strength: 12_000 }), twin(12_000)], []],
    ['two too weak', [load1, held({ strength: 11_000 }), twin(11_000)], ['weak-joint rope', 'weak-joint twin']],
    ['a chain that bears both loads', [load1, ...lower, held({ strength: 47_100 })], []],
    ['a chain that bears only one', [load1, ...lower, held({ strength: 47_000 })], ['weak-joint rope']],
    ['a weak tether on the ground', [prop('load', [0, 0, 0]), rope('load', [0, 1, 0], { strength: 1 })], []],
    ['a weak tether on a plinth', [cube('p', [0, 0, 0], { size: [1, 2, 1] }), load1, held({ strength: 1 })], []],
    ['a fixed block that only hangs', [cube('load', [0, 2, 0]), cube('on', [1, 2, 0]), held({})], []],
    [
      'a rope from what floats',
      [cube('load', [0, 2, 0]), cube('b', [0, 5, 0]), held({ b: 'b' })],
      ['floating load', 'floating b'],
    ],
    ['a short rope', [load1, held({ length: 1.9 })], ['short-rope rope']],
    ['a rope left behind', [load1, rope('load', [3, 3, 0])], ['stray-joint rope']],
    ['a hinge left behind', [load1, hinge('load', [3, 3, 0])], ['stray-joint hinge']],
    [
      'fixed ends',
      [cube('a', [0, 0, 0]), cube('b', [1, 0, 0]), hinge('a', [0.5, 0, 0], { b: 'b' })],
      ['idle-joint hinge'],
    ],
    ['an end that is not solid', [{ id: 'm', kind: 'marker' }, hinge('m', [0, 0, 0])], ['idle-joint hinge']],
    ['a missing end', [load1, held({ b: 'gone' })], ['dangling-joint rope']],
    ['the same end twice', [load1, held({ b: 'load' })], ['dangling-joint rope']],
    [
      'an end inside the other',
      [{ id: 'g', kind: 'group' }, { ...load1, parent: 'g' }, held({ b: 'g' })],
      ['dangling-joint rope'],
    ],
    ['limits back to front', [load1, hinge('load', [0, 2, 0], { limits: [90, 0] })], ['reversed-limits hinge']],
  ])('%s', async (_, objects, expected) => {
    expect(await found(objects)).toEqual(expected);
  });
});

test.each([
  { pieces: 1 },
  { pieces: 30 },
  { pieces: 12, material: 'wood' },
  { pieces: undefined, material: 'brick' },
  { pieces: 9, material: 'glass', scale: [-1, 1, 1] },
])('a sphere of %j is all but the ellipsoid in its size', async (fields) => {
  const { scene, problems } = await load([prop('ball', [0, 0, 0], { shape: 'sphere', size: [1, 2, 1.5], ...fields })]);
  const { volumes } = scene.assets[0].parts;
  const share = volumes.reduce((sum, each) => sum + each) / ((Math.PI / 6) * 1 * 2 * 1.5);
  expect([share > 0.96, share < 1, problems]).toEqual([true, true, []]);
  expect(scene.objects[0].bounds.min[1]).toBeCloseTo(0, 6);
});
