import { expect, test, vi } from 'vitest';
import { BakeCache, BakePool, loadLevel } from '../../../core/authoring.ts';
import { sceneFingerprint } from '../../../core/runtime/saves/signatures.ts';
import { CUBE_OBJ, levelOf } from '../level/levels.ts';
import { disk, PNG } from '../models/model-files.ts';
import { png } from './images.ts';

const bake = (objects, files, options = {}, fields = {}) =>
  loadLevel(levelOf(objects, fields), { files, checks: false, ...options });
const model = (source) => ({ id: 'm', kind: 'model', source });

test("a barrel that was baked before follows the level's steel, and its saves still fit", async () => {
  const [cache, barrel] = [new BakeCache(), [{ id: 'b', kind: 'barrel' }]];
  const plain = await bake(barrel, disk({}), { cache });
  const weak = await bake(barrel, disk({}), { cache }, { materials: { steel: { tension: 1000 } } });
  expect([plain, weak].map(({ scene }) => scene.assets[0].materials[0].tension)).toEqual([355e6, 1000]);
  expect(weak.scene.assetKeys).not.toEqual(plain.scene.assetKeys);
  expect(sceneFingerprint(weak.scene)).toEqual(sceneFingerprint(plain.scene));
});

test('a missing texture that turns up in another letter case is found, and then not read again', async () => {
  const contents = { 'a.obj': `mtllib a.mtl\nusemtl m\n${CUBE_OBJ}`, 'a.mtl': 'newmtl m\nmap_Kd wood.png' };
  const [cache, files] = [new BakeCache(), disk(contents)];
  expect((await bake([model('a.obj')], files, { cache })).problems).toMatchObject([{ code: 'model-warning' }]);
  contents['Wood.PNG'] = PNG;
  expect((await bake([model('a.obj')], files, { cache })).problems).toEqual([]);
  const read = vi.spyOn(files, 'read');
  expect((await bake([model('a.obj')], files, { cache })).inputs).toEqual(['a.obj', 'a.mtl', 'Wood.PNG']);
  expect(read).not.toHaveBeenCalled();
});

test('terrains that are baked side by side read their height map once', async () => {
  const files = disk({ 'a.png': png(2, 2, () => [9, 9, 9]) });
  const read = vi.spyOn(files, 'read');
  const terrains = ['a', 'b', 'c'].map((id) => ({ id, kind: 'terrain', source: 'a.png' }));
  expect((await bake(terrains, files, { pool: new BakePool([]) })).scene.objects).toHaveLength(3);
  expect(read).toHaveBeenCalledTimes(1);
});

test.each([
  ['model', 'glb'],
  ['terrain', 'png'],
  ['instance', 'spall'],
])('the file of a %s is not looked for on a network share', async (kind, extension) => {
  const files = disk({});
  const { problems } = await bake([{ id: 'a', kind, source: `//example.invalid/share/a.${extension}` }], files);
  expect(problems).toMatchObject([{ object: 'a', field: 'source', message: expect.stringContaining('network') }]);
  expect(files.touched).toEqual([]);
});
