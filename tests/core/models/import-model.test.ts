import { describe, expect, test } from 'vitest';
import { diagonal } from '../../../core/geometry/affine.ts';
import { LIMITS } from '../../../core/limits.ts';
import { fitModel } from '../../../core/models/fit-model.ts';
import { importModel } from '../../../core/models/import-model.ts';
import { modelBounds } from '../../../core/models/measure-model.ts';
import { transformModel } from '../../../core/models/transform-model.ts';
import { CUBE_BIN, cubeGltf, disk, importFiles, LFS_POINTER, PNG, rounded, signedVolume } from './model-files.ts';

const textured = (uri, buffer?) =>
  cubeGltf(
    {
      images: [{ uri }],
      textures: [{ source: 0 }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    },
    buffer,
  );

describe('files as they come', () => {
  test('slashes, letter case, accents, a byte-order mark and CRLF give the clean model', async () => {
    const clean = await importFiles({ 'a.gltf': textured('Café.png'), 'Café.png': PNG });
    const contents = {
      'My Models/Crate.GLTF': `\ufeff${textured('..\\maps\\caf%C3%A9.PNG', 'crate.bin').replaceAll(',"', ',\r\n"')}`,
      'My Models/CRATE.BIN': CUBE_BIN,
      ['Maps/Café.png'.normalize('NFD')]: PNG,
    };
    const { model, needs, warnings } = await importModel('my models\\crate.gltf', disk(contents));
    expect([model.meshes, model.materials, model.images[0].bytes]).toEqual([
      clean.model.meshes,
      clean.model.materials,
      clean.model.images[0].bytes,
    ]);
    expect([needs, warnings]).toEqual([Object.keys(contents), []]);
  });

  test.each([
    ['missing', {}, /cannot find the texture "t\.png"/],
    ['a Git LFS pointer', { 't.png': LFS_POINTER }, /Git LFS pointer/],
    ['not an image', { 't.png': 'text' }, /not a PNG, JPEG or WebP/],
  ])('a texture that is %s is a warning', async (_, others, cause) => {
    const { model, warnings } = await importFiles({ 'a.gltf': textured('t.png'), ...others });
    expect(warnings).toEqual([expect.stringMatching(cause)]);
    expect([model.images, model.materials[0].textures]).toEqual([[], {}]);
  });

  test('a texture in another format is taken from a PNG of the same name', async () => {
    const { needs } = await importFiles({ 'a.gltf': textured('t.dds'), 't.dds': 'DDS', 't.png': PNG });
    expect(needs).toEqual(['a.gltf', 't.png']);
  });

  test.each(['gltf', 'glb', 'obj', 'fbx', 'stl'])(
    'a .%s that is a Git LFS pointer, empty or missing says so',
    async (extension) => {
      const path = `a.${extension}`;
      await expect(importFiles({ [path]: LFS_POINTER })).rejects.toThrow(/Git LFS pointer.*git lfs pull/);
      await expect(importFiles({ [path]: '' })).rejects.toThrow(`${path}: the file is cut off: it is empty`);
      await expect(importModel(path, disk({}))).rejects.toThrow(`cannot find ${path}`);
    },
  );
});

describe('what a model can reach', () => {
  test.each([
    ['a level that names another sort of file', 'notes.txt', {}, /not a model file/],
    ['a level that names a URL', 'https://example.invalid/a.glb', {}, /fetches nothing/],
    ['a buffer at a URL', 'a.gltf', { 'a.gltf': cubeGltf({}, 'https://example.invalid/a.bin') }, /fetches nothing/],
    ['a texture at a URL', 'a.gltf', { 'a.gltf': textured('//example.invalid/a.png') }, /fetches nothing/],
    ['a buffer that is another sort of file', 'a.gltf', { 'a.gltf': cubeGltf({}, 'notes.txt') }, /not a buffer file/],
    [
      'a material library that is another sort of file',
      'a.obj',
      { 'a.obj': 'mtllib notes.txt' },
      /not a material file/,
    ],
  ])('%s is refused before the disk is asked', async (_, path, contents, cause) => {
    const files = disk({ ...contents, 'notes.txt': CUBE_BIN });
    await expect(importModel(path, files)).rejects.toThrow(cause);
    expect(files.touched.filter((asked) => /notes|example/.test(asked))).toEqual([]);
  });

  test('a texture on a network share is looked for only beside the model', async () => {
    const files = disk({ 'a.gltf': textured('\\\\example.invalid\\art\\t.png') });
    expect((await importModel('a.gltf', files)).warnings).toHaveLength(1);
    expect(files.touched.filter((asked) => asked.includes('example'))).toEqual([]);
  });

  test('a file past the size limit is not read', async () => {
    const files = { ...disk({}), stat: async () => ({ size: LIMITS.modelBytes + 1, version: '1' }) };
    await expect(importModel('a.glb', files)).rejects.toThrow('a.glb: the model takes more than the limit of 1 GB');
  });
});

describe('fitting', async () => {
  const { model } = await importFiles({
    'a.gltf': cubeGltf({ nodes: [{ mesh: 0, scale: [2, 4, 6], translation: [1, 1, 1] }] }),
  });

  test.each([
    [{ pivot: 'base', up: 'y' }, [-1, 0, -3, 1, 4, 3]],
    [{ pivot: 'file', up: 'y', unit: 0.5 }, [0.5, 0.5, 0.5, 1.5, 2.5, 3.5]],
    [{ pivot: 'base', up: 'z', height: 3, unit: 100 }, [-0.5, 0, -1, 0.5, 3, 1]],
  ] as const)('%o', (fit, box) => {
    expect(rounded(modelBounds(fitModel(model, fit)))).toEqual(box);
  });

  test('a mirror keeps faces and normals outward', () => {
    const mirrored = transformModel(model, { linear: diagonal([1, 1, -1]), offset: [0, 0, 0] });
    expect(signedVolume(mirrored)).toBeCloseTo(48, 4);
    expect(mirrored.meshes[0].normals[2]).toBe(-model.meshes[0].normals[2]);
  });
});
