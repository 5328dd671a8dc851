import { getBounds } from '@gltf-transform/core';
import { sha256 } from '@noble/hashes/sha2';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { beforeAll, describe, expect, test } from 'vitest';
import { exportScene, InputError, loadScene } from '../../../core/authoring.ts';
import { packTree, unpackTree } from '../../../core/export/array-tree.ts';
import { addSceneData } from '../../../core/export/scene-data.ts';
import { checksumOf } from '../../../core/export/scene-format.ts';
import { GltfFile } from '../../../core/export/gltf-file.ts';
import { playScript } from '../../../core/runtime/play-script.ts';
import { CUBE_OBJ, load } from '../level/levels.ts';
import { gltfJson, measureMesh, readGltf, validatorFindings } from './gltf.ts';

const OBJECTS = [
  { id: 'a', kind: 'pillar', tags: ['cover'], properties: { $array: 'Float32', score: 5 } },
  { id: 'b', kind: 'pillar', position: [3, 0, 0], rotation: [0, 30, 0] },
  { id: 'bags', kind: 'sandbags', position: [0, 0, 3], size: [1, 0.4, 0.3] },
  { id: 'pane', kind: 'block', material: 'glass', position: [6, 0, 0], size: [1, 1, 0.02], pieces: 5 },
  { id: 'slab', kind: 'block', position: [9, 0, 0], size: [2, 1, 3], pieces: 12 },
  { id: 'rock', kind: 'model', source: 'cube.obj', position: [-3, 0, 0] },
  { id: 'boom', kind: 'charge', delay: 1 },
  { id: 'drum', kind: 'barrel', position: [0, 0, -3] },
  { id: 'hut', kind: 'model', source: 'cube.obj', technique: 'alpha-clip', pieces: 3, position: [-6, 0, 0] },
];
const bake = async (objects) => (await load(objects, {}, { 'cube.obj': CUBE_OBJ })).scene;

function sealed(data) {
  const file = new GltfFile('data alone');
  addSceneData(file, data);
  return file.write();
}

let scene, bytes;
beforeAll(async () => {
  scene = await bake(OBJECTS);
  bytes = await exportScene(scene);
});

describe('an exported scene', () => {
  test('passes the Khronos validator, even when empty', async () => {
    expect(await validatorFindings(bytes)).toEqual([]);
    expect(await validatorFindings(await exportScene(await bake([])))).toEqual([]);
    expect(gltfJson(bytes).extensionsRequired).toBeUndefined();
  });

  test('loads back whole, from any offset in a buffer', async () => {
    const shifted = new Uint8Array(bytes.length + 1);
    shifted.set(bytes, 1);
    expect(await loadScene(shifted.subarray(1))).toEqual({ ...scene, overloaded: new Uint32Array(0) });
  });

  test('has the same bytes from a second bake, and from its own loaded scene', async () => {
    expect(Buffer.compare(await exportScene(await bake(OBJECTS)), bytes)).toBe(0);
    expect(Buffer.compare(await exportScene(await loadScene(bytes)), bytes)).toBe(0);
  });

  test('shows the outer faces only, in place, and shares the meshes of equal objects', async () => {
    const nodes = Object.fromEntries((await readGltf(bytes)).listNodes().map((node) => [node.getName(), node]));
    expect(nodes.a.getMesh()).toBe(nodes.b.getMesh());
    expect(nodes.a.getExtras()).toMatchObject({ tags: ['cover'], properties: { score: 5 } });
    expect(measureMesh(nodes.slab.getMesh()).area).toBeCloseTo(22, 4);
    expect(measureMesh(nodes.slab.getMesh()).volume).toBeCloseTo(6, 4);
    expect(getBounds(nodes.rock)).toEqual({ min: [-3.5, 0, -0.5], max: [-2.5, 1, 0.5] });
    expect(nodes.pane.getMesh().listPrimitives()[0].getMaterial().getAlphaMode()).toBe('BLEND');
    expect(nodes.slab.getMesh().listPrimitives()[0].getMaterial().getBaseColorTexture()).not.toBeNull();
  });

  test('passes the validator with a normal map, and a texture that has a colour profile', async () => {
    const png = Buffer.from(encode({ width: 2, height: 2, channels: 3, data: new Uint8Array(12).fill(128) }));
    const linearGamma = Buffer.from('0000000467414d41000186a031e8965f', 'hex');
    const textured = await load(
      [OBJECTS[5]],
      {},
      {
        'cube.obj': 'mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3',
        'a.mtl': 'newmtl a\nmap_Kd a.png\nnorm a.png',
        'a.png': Buffer.concat([png.subarray(0, 33), linearGamma, png.subarray(33)]),
      },
    );
    const glb = await exportScene(textured.scene);
    expect(await validatorFindings(glb)).toEqual([]);
    const root = await readGltf(glb);
    expect(Buffer.from(root.listTextures()[0].getImage()!)).toEqual(png);
    expect(root.listMeshes()[0].listPrimitives()[0].getAttribute('TANGENT')!.getElement(0, [])).toEqual([1, 0, 0, 1]);
  });

  test('requires the WebP extension, as it has no other image to fall back on, and still loads', async () => {
    const files = {
      'cube.obj': 'mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1',
      'a.mtl': 'newmtl a\nmap_Kd a.webp',
      'a.webp': Buffer.from('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==', 'base64'),
    };
    const glb = await exportScene((await load([OBJECTS[5]], {}, files)).scene);
    expect(gltfJson(glb).extensionsRequired).toEqual(['EXT_texture_webp']);
    expect(await validatorFindings(glb)).toEqual([]);
    expect(Buffer.compare(await exportScene(await loadScene(glb)), glb)).toBe(0);
  });

  test('shows a wall with openings as its few flat faces, however many pieces it has', async () => {
    const openings = [
      { x: -2, y: 0, width: 1, height: 2 },
      { x: 1, y: 1, width: 2, height: 1 },
    ];
    const wall = { id: 'wall', kind: 'block', size: [8, 3, 0.5], pieces: 60, openings };
    const [mesh] = (await readGltf(await exportScene(await bake([wall])))).listMeshes();
    // Two faces of 20 m², and edges 0.5 m deep: 22 m round it, 4 m more for the door and 6 m for the window.
    expect(measureMesh(mesh)).toMatchObject({ area: expect.closeTo(56, 4), volume: expect.closeTo(10, 4) });
    expect(mesh.listPrimitives()[0].getIndices().getCount() / 3).toBeLessThan(80);
  });

  test('of unlike brick walls takes under 1,000 bytes a part', async () => {
    const wall = { kind: 'block', material: 'brick', size: [8, 2.7, 0.22], pieces: 36 };
    const row = (count) =>
      Array.from({ length: count }, (_, at) => ({ ...wall, id: `w${at}`, variant: at, position: [0, 0, at] }));
    const [few, many] = [await bake(row(1)), await bake(row(7))];
    const added = (await exportScene(many)).length - (await exportScene(few)).length;
    // A quarter of 43 MB, for the street's 10,800 parts.
    expect(added / (many.partCount - few.partCount)).toBeLessThan(995);
  });

  test("holds a model's triangles once", () => {
    const { positions } = scene.assets.find((asset) => asset.scenery).scenery.meshes[0];
    const [file, wanted] = [Buffer.from(bytes), Buffer.from(positions.buffer)];
    expect(file.indexOf(wanted)).toBeGreaterThan(0);
    expect(file.lastIndexOf(wanted)).toBe(file.indexOf(wanted));
  });
});

test('any tree of JSON values and typed arrays survives packing', () => {
  const key = fc.constantFrom('a', '$array', '$number', '$$', '$block', '__proto__');
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.double(), fc.string(), fc.constant(null), fc.float64Array(), fc.int8Array(), fc.uint16Array()),
      fc.array(tie('tree'), { maxLength: 3 }),
      fc.dictionary(key, tie('tree'), { noNullPrototype: true }),
    ),
  }));
  const check = (value) => {
    const blocks: Uint8Array[] = [];
    const packed = packTree(value, (array) => blocks.push(new Uint8Array(array.buffer)) - 1);
    expect(unpackTree(JSON.parse(JSON.stringify(packed)), blocks)).toEqual(value);
  };
  fc.assert(fc.property(tree, check), { seed: 1, numRuns: 300 });
});

describe('loading refuses', () => {
  let small, smallBytes;
  beforeAll(async () => {
    small = await bake([{ ...OBJECTS[3], pieces: 2 }, OBJECTS[5], OBJECTS[6]]);
    smallBytes = await exportScene(small);
  });
  const replaced = (from, to) => Buffer.from(Buffer.from(smallBytes).toString('latin1').replace(from, to), 'latin1');

  test('a file that is not a scene, with its name and the cause', async () => {
    await expect(loadScene(new Uint8Array(3), 'a.glb')).rejects.toThrow('a.glb: is not a GLB file');
    await expect(loadScene(smallBytes.subarray(0, 999))).rejects.toThrow('is cut off after 999 bytes');
    await expect(loadScene(await new GltfFile('other').write())).rejects.toThrow('holds no Spall scene');
    await expect(loadScene(replaced('"version":2,', '"version":3,'))).rejects.toThrow('version 3, newer');
    await expect(loadScene(smallBytes.with(-9, smallBytes.at(-9) ^ 1))).rejects.toThrow('checksum');
  });

  test('packed blocks of the wrong length under a right checksum', async () => {
    const file = Buffer.from(smallBytes);
    const binary = file.subarray(28 + file.readUInt32LE(12));
    for (const extra of [1, 1e12]) {
      const json = gltfJson(smallBytes);
      const extension = json.extensions.SPALL_scene;
      const bytesAt = ([view, offset, length]) =>
        binary.subarray(json.bufferViews[view].byteOffset + offset).subarray(0, length);
      extension.blocks.push(extension.blocks.pop() + extra);
      const digests = extension.blocks.filter(Array.isArray).map((place) => sha256(bytesAt(place)));
      extension.checksum = checksumOf(digests, bytesAt(extension.packed), extension.blocks.filter(Number.isInteger));
      const text = Buffer.from(JSON.stringify(json));
      const changed = Buffer.concat([file.subarray(0, 20), text, Buffer.alloc(8), binary]);
      changed.writeUInt32LE(changed.length, 8);
      changed.writeUInt32LE(text.length, 12);
      await expect(loadScene(changed)).rejects.toThrow('cannot be unpacked');
    }
  });

  test('damaged bytes, unless the scene in them is untouched', async () => {
    const check = async (changes, length) => {
      const damaged = smallBytes.slice(0, length);
      for (const [at, value] of changes) damaged[at] = value;
      const outcome = await loadScene(damaged).catch((error) => error);
      if (outcome instanceof InputError) return;
      expect(outcome).toMatchObject(small);
    };
    const place = fc.nat(smallBytes.length - 1);
    const changes = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(changes, fc.oneof(place, { arbitrary: fc.constant(undefined), weight: 5 }), check),
      { seed: 1, numRuns: 200 },
    );
  });

  test.each([
    ['bonds.a', (copy) => (copy.assets[0].bonds.a[0] = 2)],
    ['hulls.corners', (copy) => (copy.assets[0].hulls.corners[0] = 999)],
    ['hulls.vertices', (copy) => (copy.assets[0].hulls.vertices[0] = NaN)],
    ['parts.masses', (copy) => (copy.assets[0].parts.masses = new Float64Array(1))],
    ['indices', (copy) => (copy.assets[1].scenery.meshes[0].indices[0] = 9999)],
    ['assets[1].data', (copy) => (copy.assets[1].data = 5)],
    ['"magic"', (copy) => (copy.assets[0].technique = 'magic')],
    ['objects[0]', (copy) => (copy.objects[0].asset = 2)],
    ['partCount', (copy) => copy.partCount++],
    ['joints.b', (copy) => (copy.outerBonds.b[0] = -2)],
    ['entities[0].fields', (copy) => delete copy.entities[0].fields.radius],
  ])('a wrong %s under a right checksum', async (place, spoil) => {
    const copy = structuredClone(small);
    spoil(copy);
    await expect(loadScene(await sealed(copy))).rejects.toThrow(place);
  });

  test.each([
    ['layered', (data) => (data.groups = data.groups.slice(1))],
    ['layered', (data) => data.bars[0].cells.fill(464)],
    ['alpha-clip', (data) => (data.resting = data.resting.slice(7))],
    ['alpha-clip', (data) => data.backsides.indices.fill(1e6)],
    ['deformable', (data) => data.skins.push(data.skins[0])],
  ])('%s data that disagrees with its asset', async (technique, spoil) => {
    const copy = structuredClone(scene);
    spoil(copy.assets.find((asset) => asset.technique === technique).data);
    await expect(loadScene(await sealed(copy))).rejects.toThrow('.data is out of range');
  });

  test('any value out of place under a right checksum, unless the scene still plays', async () => {
    const junk = [
      -1,
      0,
      1,
      2,
      0.5,
      1e9,
      NaN,
      Infinity,
      'x',
      null,
      undefined,
      true,
      [],
      {},
      new Uint8Array(3),
      new Float64Array(4),
    ];
    let played = 0;
    const check = async (choices, value) => {
      const copy = structuredClone(small);
      let [holder, key] = [{ copy }, 'copy'] as any;
      for (const choice of choices) {
        const keys = typeof holder[key] === 'object' && holder[key] ? Object.keys(holder[key]) : [];
        if (keys.length) [holder, key] = [holder[key], keys[choice % keys.length]];
      }
      holder[key] = value;
      const outcome = await loadScene(await sealed(copy)).catch((error) => error);
      if (outcome instanceof InputError) return;
      const blast = { at: 0, type: 'blast', center: [6, 0.5, 0], radius: 2 } as const;
      expect((await playScript(outcome, { seconds: 0.05, actions: [blast] })).ticks).toBe(6);
      played++;
    };
    const choices = fc
      .array(fc.noBias(fc.nat(999)), { minLength: 2, maxLength: 8 })
      .chain((path) => fc.constantFrom(path, [1, ...path]));
    await fc.assert(fc.asyncProperty(choices, fc.constantFrom(...junk), check), { seed: 1, numRuns: 250 });
    expect(played).toBeGreaterThan(10);
  });
});
