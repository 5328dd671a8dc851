import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { CUBE_OBJ } from '../level/levels.ts';
import { CUBE_BIN, cubeGltf, PNG } from '../models/model-files.ts';
import { at, level, spall, write, useFolderForEachTest } from './spall-folder.ts';

useFolderForEachTest();

const model = (source) => level({ id: 'm', kind: 'model', source });
const gltf = (uri) => (write('m.gltf', cubeGltf({}, uri)), model('m.gltf'));
const link = (name) => (symlinkSync(at('private.key'), at(name)), name);

// Each private file is one that would load, so only its name keeps it out.
test.each([
  ['a model', CUBE_OBJ, () => model('private.key')],
  ['a prefab', { spall: 1, objects: [] }, () => level({ id: 'i', kind: 'instance', source: 'private.key' })],
  ['a buffer', CUBE_BIN, () => gltf('private.key')],
  ['a model, through a link', CUBE_OBJ, () => model(link('m.obj'))],
  ['a buffer, through a link', CUBE_BIN, () => gltf(link('m.bin'))],
])('a file of another sort is not read as %s', async (_, content, make) => {
  write('private.key', content);
  expect((await spall('export', make(), '-o', at('a.glb'))).status).toBe(1);
  expect(existsSync(at('a.glb'))).toBe(false);
});

test.each([
  ['by its name', () => 'private.key'],
  ['through a link', () => link('t.png')],
])('a file of another sort is not exported as a texture, %s', async (_, name) => {
  write('private.key', PNG);
  write('m.mtl', `newmtl red\nmap_Kd ${name()}`);
  write(
    'm.obj',
    `mtllib m.mtl\nusemtl red\nvt 0 0\n${CUBE_OBJ.replace(/^f.*/gm, (face) => face.replace(/\d/g, '$&/1'))}`,
  );
  expect(await spall('export', model('m.obj'), '-o', at('a.glb'))).toMatchObject({
    status: 0,
    err: expect.stringMatching(/^warning/),
  });
  expect(readFileSync(at('a.glb')).includes(PNG)).toBe(false);
});

test('a link to a model is followed', async () => {
  symlinkSync(write('kit/cube.obj', CUBE_OBJ), at('m.obj'));
  expect((await spall('check', model('m.obj'))).status).toBe(0);
});

test.each([
  ['a model', () => model('https://models.invalid/m.glb')],
  ['a prefab', () => level({ id: 'i', kind: 'instance', source: 'https://models.invalid/p.spall' })],
  ['a buffer', () => gltf('https://models.invalid/m.bin')],
])('%s at a URL is refused, and not fetched', async (_, make) => {
  const fetched = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('fetched'));
  const { status, err } = await spall('check', make());
  expect([status, err, fetched.mock.calls]).toEqual([1, expect.stringContaining('models.invalid'), []]);
  fetched.mockRestore();
});

test('an exported scene is not exported over itself', async () => {
  await spall('export', level({ id: 'c', kind: 'block', pieces: 1 }), '-o', at('a.glb'));
  const { status, err } = await spall('export', at('a.glb'), '-o', at('a.glb'), '--force');
  expect([status, err]).toEqual([1, expect.stringContaining('is an input')]);
});
