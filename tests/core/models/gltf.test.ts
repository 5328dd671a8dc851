import { Logger, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression, KHRMeshQuantization } from '@gltf-transform/extensions';
import { draco, meshopt } from '@gltf-transform/functions';
import draco3d from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { expect, test } from 'vitest';
import { countTriangles, modelBounds } from '../../../core/models/measure-model.ts';
import { CUBE_BIN, cubeGltf, importFiles, PNG, rounded, signedVolume } from './model-files.ts';

const cube = async (changes?) => (await importFiles({ 'a.gltf': cubeGltf(changes) })).model;

async function cubeGlb(...transforms) {
  await MeshoptEncoder.ready;
  const io = new NodeIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression, KHRMeshQuantization])
    .registerDependencies({
      'draco3d.encoder': await draco3d.createEncoderModule(),
      'meshopt.encoder': MeshoptEncoder,
    });
  const json = JSON.parse(cubeGltf({ scenes: [{ nodes: [0] }] }));
  return io.writeBinary(await (await io.readJSON({ json, resources: {} })).transform(...transforms));
}

test.each([
  ['plain', () => []],
  ['Draco', () => [draco()]],
  ['meshopt, quantised', () => [meshopt({ encoder: MeshoptEncoder })]],
])('a %s GLB gives the cube', async (_, transforms) => {
  const { model } = await importFiles({ 'a.GLB': await cubeGlb(...transforms()) });
  expect(countTriangles(model)).toBe(12);
  expect(signedVolume(model)).toBeCloseTo(1, 3);
});

test('KHR_meshopt_compression is read as its forerunner is', async () => {
  const glb = Buffer.from(await cubeGlb(meshopt({ encoder: MeshoptEncoder })));
  const renamed = Buffer.from(glb.toString('latin1').replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1');
  const { model, notes } = await importFiles({ 'a.glb': renamed });
  expect([renamed.equals(glb), signedVolume(model), notes]).toEqual([false, expect.closeTo(1, 3), []]);
});

test('morph targets count by their weights', async () => {
  const primitives = [{ attributes: { POSITION: 0 }, indices: 1, targets: [{ POSITION: 0 }] }];
  const nodes = [{ mesh: 0 }, { mesh: 0, weights: [2] }];
  const { meshes } = await cube({ meshes: [{ primitives, weights: [0.5] }], nodes });
  expect(meshes.map((mesh) => Math.max(...mesh.positions))).toEqual([1.5, 3]);
});

test('a GLB that is cut off anywhere is refused', async () => {
  const glb = await cubeGlb();
  for (let length = 4; length < glb.length; length += 7) {
    await expect(importFiles({ 'a.glb': glb.subarray(0, length) })).rejects.toThrow(/^a\.glb: the file is cut off/);
  }
});

test('nested, sheared and mirrored nodes keep their volume and face outward', async () => {
  const shear = [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1];
  const model = await cube({
    nodes: [
      { name: 'root', matrix: shear, children: [1] },
      { name: 'leaf', mesh: 0, scale: [-2, 3, 0.5] },
    ],
  });
  expect(signedVolume(model)).toBeCloseTo(3, 5);
  expect(rounded(modelBounds(model))).toEqual([8, 0, 0, 11.5, 3, 0.5]);
  expect(model.meshes[0].path).toEqual(['root', 'leaf']);
});

test('only the chosen scene is read', async () => {
  const model = await cube({
    nodes: [{ mesh: 0 }, { mesh: 0, translation: [5, 0, 0] }],
    scenes: [{ nodes: [0] }, { nodes: [1] }],
    scene: 1,
  });
  expect(rounded(modelBounds(model))).toEqual([5, 0, 0, 6, 1, 1]);
});

test('instances are placed within their node', async () => {
  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
  const model = await cube({
    extensionsUsed: Object.keys(extensions),
    nodes: [{ mesh: 0, scale: [2, 2, 2], extensions }],
  });
  expect(countTriangles(model)).toBe(8 * 12);
  expect(rounded(modelBounds(model))).toEqual([0, 0, 0, 4, 4, 4]);
});

test('a strip alternates its winding, and a fan shares its first vertex', async () => {
  const accessors = [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 4 }];
  const normalsOf = async (mode) => {
    const [{ normals, indices }] = (
      await cube({ accessors, meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode }] }] })
    ).meshes;
    return [normals[3 * indices[0] + 2], normals[3 * indices[3] + 2]];
  };
  expect(await normalsOf(5)).toEqual([1, 1]);
  expect(await normalsOf(6)).toEqual([1, -1]);
});

test('extras come from the mesh, its node and the groups above it, but not from another mesh', async () => {
  const { meshes } = await cube({
    nodes: [
      { mesh: 0, extras: { mass: 20 }, children: [1] },
      { extras: { stiffness: 1, hardness: 2 }, children: [2] },
      { mesh: 0, extras: { hardness: 3, nested: {} } },
    ],
  });
  expect(meshes.map((mesh) => mesh.properties)).toEqual([{ mass: 20 }, { stiffness: 1, hardness: 3 }]);
});

test('a material keeps its factors, sampler and texture transform', async () => {
  const transform = { offset: [0.5, 0], rotation: 1, scale: [2, 3] };
  const { model, needs } = await importFiles({
    'a.gltf': cubeGltf({
      images: [{ uri: 'red%20100%.png' }],
      samplers: [{ magFilter: 9728, wrapS: 33071 }],
      textures: [{ source: 0, sampler: 0 }],
      materials: [
        {
          alphaMode: 'MASK',
          pbrMetallicRoughness: {
            baseColorFactor: [1, 0.5, 0, 1],
            metallicFactor: 0.25,
            baseColorTexture: { index: 0, extensions: { KHR_texture_transform: transform } },
          },
        },
      ],
    }),
    'red 100%.png': PNG,
  });
  expect(model.materials).toMatchObject([{ color: [1, 0.5, 0, 1], metallic: 0.25, roughness: 1, alphaMode: 'MASK' }]);
  expect(model.materials[0].textures.color).toEqual({
    image: 0,
    uvSet: 0,
    wrapS: 33071,
    wrapT: 10497,
    nearest: true,
    transform,
  });
  expect(model.images[0].mimeType).toBe('image/png');
  expect(model.meshes[0].uvs).toHaveLength(1);
  expect(needs).toEqual(['a.gltf', 'red 100%.png']);
});

const withNaN = Buffer.concat([Buffer.from(Float32Array.of(NaN).buffer), CUBE_BIN.subarray(4)]);
const lyingAccessor = (count, bufferView?) => [{ bufferView, componentType: 5126, type: 'VEC3', count }];
const unindexed = [{ primitives: [{ attributes: { POSITION: 0 } }] }];

test.each([
  ['a missing .bin', { 'a.gltf': cubeGltf({}, 'a.bin') }, /cannot find "a\.bin"/],
  [
    'a short .bin',
    { 'a.gltf': cubeGltf({}, 'a.bin'), 'a.bin': CUBE_BIN.subarray(0, 50) },
    /cut off: "a\.bin" holds 50 of its 168/,
  ],
  ['a coordinate that is not a number', { 'a.gltf': cubeGltf({}, 'a.bin'), 'a.bin': withNaN }, /not a finite number/],
  [
    'a scale past any float',
    { 'a.gltf': cubeGltf({ nodes: [{ mesh: 0, scale: [1e300, 1, 1] }] }) },
    /not a finite number/,
  ],
  [
    'a node inside itself',
    { 'a.gltf': cubeGltf({ nodes: [{ mesh: 0, children: [0] }], scenes: [{ nodes: [0] }] }) },
    /inside itself/,
  ],
  [
    'an accessor past its view',
    { 'a.gltf': cubeGltf({ accessors: lyingAccessor(9, 0), meshes: unindexed }) },
    /accessor 0 runs past/,
  ],
  [
    'too many triangles',
    { 'a.gltf': cubeGltf({ accessors: lyingAccessor(15_000_003), meshes: unindexed }) },
    /limit of 5,000,000 triangles/,
  ],
  ['glTF 1', { 'a.gltf': cubeGltf({ asset: { version: '1.0' } }) }, /Export it as glTF 2\.0/],
  ['an unknown required extension', { 'a.gltf': cubeGltf({ extensionsRequired: ['ACME_squeeze'] }) }, /ACME_squeeze/],
  ['a merge conflict', { 'a.gltf': '{\n<<<<<<< HEAD\n}' }, /merge conflict/],
  ['no meshes', { 'a.gltf': cubeGltf({ nodes: [] }) }, /no triangles/],
])('%s is refused with its cause', async (_, contents, cause) => {
  await expect(importFiles(contents)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(cause),
  });
});
