import { truncateSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BUILT_IN_MATERIALS, IDENTITY_MATRIX, resolveLevel, TECHNIQUES } from '../../../core/authoring.ts';
import { techniqueOf } from '../../../core/bake/bake-object.ts';
import { CUBE_OBJ, levelOf } from '../level/levels.ts';
import { cubeGltf } from '../models/model-files.ts';
import { sceneOf } from '../runtime/scenes.ts';
import { json, level, spall, write, useFolderForEachTest } from './spall-folder.ts';

useFolderForEachTest();

const many = (count, make) => Array.from({ length: count }, (_, index) => ({ ...make(index), id: `o${index}` }));
const levelOfMany = (count, make) => write('a.spall', { spall: 1, objects: many(count, make) });
const different = (count, object) => levelOfMany(count, (variant) => ({ ...object, variant }));
const model = (source, content, fields = {}) => (write(source, content), { id: 'm', kind: 'model', source, ...fields });

/** Sparse, so that it takes no room. */
function swell(name, bytes) {
  const path = write(name, '');
  truncateSync(path, bytes);
  return path;
}

const PARTS = /limit of 500,000 parts/;
const TRIANGLES = /limit of 5,000,000 triangles/;
const chunked = (fields) => model('m.obj', CUBE_OBJ, { technique: 'alpha-clip', ...fields });

test.each([
  ['a level of 64 MB', () => swell('a.spall', 64 * 2 ** 20 + 1), /limit is 64 MB/],
  [
    'a prefab of 64 MB',
    () => (swell('p.spall', 2 ** 30), level({ id: 'i', kind: 'instance', source: 'p.spall' })),
    /64 MB/,
  ],
  ['50,000 objects', () => levelOfMany(50_001, () => ({ kind: 'group' })), /more than 50,000 objects/],
  ['500,000 parts in blocks', () => different(51, { kind: 'block', pieces: 10_000 }), PARTS],
  ['500,000 parts in blocks of the default count', () => different(1700, { kind: 'block', scale: [9, 9, 9] }), PARTS],
  ['500,000 parts in pillars', () => different(1078, { kind: 'pillar' }), PARTS],
  ['500,000 parts in walls', () => different(400, { kind: 'wall' }), PARTS],
  ['500,000 parts in sandbags', () => different(200, { kind: 'sandbags', size: [50, 3, 0.5] }), PARTS],
  ['500,000 parts in models', () => different(51, chunked({ pieces: 10_000 })), PARTS],
  ['2 million contacts', () => levelOfMany(2001, () => ({ kind: 'block', pieces: 1 })), /2,000,000 places/],
  [
    '500 objects in one place',
    () => levelOfMany(1999, (index) => ({ kind: 'block', pieces: 1, position: [index / 1e4, 0, 0] })),
    /"o0".*more than 500 objects are in one place.*"o1", "o2", "o3" and 1,995 more/,
  ],
  [
    '16 bonds a part, and 100,000',
    () => levelOfMany(499, () => ({ kind: 'block', pieces: 1 })),
    /"o0".*more than 107,984 places.*"o1", "o2", "o3" and 495 more/,
  ],
  ['10,000 pieces', () => level({ id: 'b', kind: 'block', pieces: 10_001 }), /pieces .* at most 10,000/],
  ['50,000 tiles and cells', () => level({ id: 'w', kind: 'wall', size: [1e4, 1e4, 1] }), /limit is 50,000/],
  ['a model of 1 GB', () => (swell('m.glb', 2 ** 30 + 1), level({ id: 'm', kind: 'model', source: 'm.glb' })), /1 GB/],
  ['5 million triangles', () => level(model('m.obj', `${CUBE_OBJ}\n${'f 1 2 3 4 5 6 7\n'.repeat(1e6)}`)), TRIANGLES],
  [
    '5 million triangles in copies of a mesh',
    () => {
      const primitives = Array(1000).fill({ attributes: { POSITION: 0 }, indices: 1 });
      return level(model('m.gltf', cubeGltf({ meshes: [{ primitives }], nodes: Array(417).fill({ mesh: 0 }) })));
    },
    TRIANGLES,
  ],
  ['an atlas of 4,096²', () => level(chunked({ atlasSize: 4097 })), /atlasSize .* at most 4,096/],
])('more than %s is refused', async (_, make, message) => {
  const bakers = TECHNIQUES.map((technique) => vi.spyOn(technique, 'loadBaker'));
  const { status, err } = await spall('check', make());
  expect([status, err]).toEqual([1, expect.stringMatching(message)]);
  const baked = bakers.some((baker) => baker.mock.calls.length > 0);
  expect(baked && message === PARTS, 'too many parts are found before any bake').toBe(false);
  vi.restoreAllMocks();
});

test('once prefabs pass the limit on objects, no more are opened', async () => {
  write('row.spall', { spall: 1, objects: many(200, () => ({ kind: 'group' })) });
  write('town.spall', { spall: 1, objects: many(250, () => ({ kind: 'instance', source: 'row.spall' })) });
  const path = levelOfMany(2, (index) => ({ kind: 'instance', source: ['town.spall', 'unopened.spall'][index] }));
  expect((await json('check', path)).problems).toMatchObject([{ code: 'over-limit', object: 'o0' }]);
});

test.each([
  { kind: 'pillar', size: [0.8, 1, 0.5] },
  { kind: 'wall', size: [2, 1, 0.5] },
  { kind: 'wall', openings: [{ x: 0.3, y: 0.6, width: 2, height: 1.5 }] },
  { kind: 'sandbags' },
  { kind: 'block', size: [2, 1, 1] },
])('the parts of %j are foreseen to within 3 in 100', async (fields) => {
  const object = { id: 'o', ...fields };
  const [resolved] = resolveLevel(levelOf([object])).objects;
  const count = await techniqueOf(resolved).loadPartCounter();
  const foreseen = count({ ...resolved, stretch: IDENTITY_MATRIX, material: (id) => BUILT_IN_MATERIALS.get(id) });
  expect(Math.abs(foreseen / (await sceneOf([object])).partCount - 1)).toBeLessThan(0.03);
});
