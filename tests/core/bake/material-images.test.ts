import { readFileSync } from 'node:fs';
import { encode } from 'fast-png';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  BakeCache,
  copyObjects,
  dressObject,
  EXPORT_TARGETS,
  exportScene,
  pasteObjects,
  rebasePaths,
  resolveLevel,
  texturesFrom,
} from '../../../core/authoring.ts';
import { createWorld, loadScene } from '../../../core/index.ts';
import { colorOf } from '../../../core/looks/looks.ts';
import { meanColorOf, readTextureImage } from '../../../core/models/texture-image.ts';
import { sceneFingerprint } from '../../../core/runtime/saves/signatures.ts';
import { gltfJson, readGltf, validatorFindings } from '../export/gltf.ts';
import { bakeWith, jpeg, png } from './images.ts';

const YELLOW = png(6, 3, () => [220, 190, 40]);
const DISK = {
  'art é/yellow.png': YELLOW,
  'blue.jpg': jpeg(20, 20, () => [30, 60, 200]),
  'flat.png': png(4, 4, () => [128, 128, 255]),
  'grey.png': png(4, 4, () => [90, 90, 90]),
};
const OWN = {
  base: 'brick',
  textures: { color: 'art é/yellow.png', normal: 'flat.png', roughness: 'grey.png', occlusion: 'grey.png', size: 2 },
  innerTextures: { color: 'blue.jpg' },
};
const wall = (more = {}) => ({ id: 'w', kind: 'block', size: [2, 1, 0.2], pieces: 6, material: 'own', ...more });
const levelOf = (own, objects = [wall()]) => ({ spall: 1, materials: { own }, objects });
const BLAST = { seconds: 0.2, actions: [{ at: 0, type: 'blast', center: [0.8, 0.5, 0], radius: 0.4 }] };
const copiesOf = (part, whole) =>
  Buffer.from(whole).toString('latin1').split(Buffer.from(part).toString('latin1')).length - 1;

test('images change no crack, hash or fingerprint, and cost no new bake', async () => {
  const cache = new BakeCache();
  const scenes = [];
  for (const own of [{ base: 'brick' }, OWN]) scenes.push((await bakeWith(DISK, levelOf(own), { cache })).scene);
  const [plain, textured] = scenes;
  expect(textured.assets[0].parts).toBe(plain.assets[0].parts);
  expect(textured.assetKeys).not.toEqual(plain.assetKeys);
  expect(sceneFingerprint(textured)).toEqual(sceneFingerprint(plain));
  const hashes = [];
  for (const scene of [plain, await loadScene(await exportScene(textured))]) {
    const world = await createWorld(scene);
    world.blast(BLAST.actions[0]);
    world.advance(0.1);
    expect(world.report('w').intact).toBeLessThan(scene.partCount);
    hashes.push(world.hash());
    world.dispose();
  }
  expect(hashes[1]).toBe(hashes[0]);
});

test('rubble takes the colour of the outside, unless that is a coat or the inside has an image', async () => {
  const rubbleOf = async (own) => colorOf((await bakeWith(DISK, levelOf(own))).scene.assets[0].materials[0], true);
  const hueOf = async (own) => 360 * (await rubbleOf(own)).getHSL({}, 'srgb').h;
  expect(await hueOf({ base: 'brick', color: '#dcbe28' })).toBeCloseTo(50, -0.7);
  expect(await hueOf({ ...OWN, innerTextures: {} })).toBeCloseTo(50, -0.7);
  expect(await hueOf(OWN)).toBeCloseTo(229, -0.7);
  expect(await rubbleOf({ base: 'plaster', color: '#dcbe28' })).toEqual(await rubbleOf({ base: 'brick' }));
});

test('the mean of an image is taken in linear light, however the file stores it', () => {
  const meanOf = (bytes) => meanColorOf(readTextureImage(bytes));
  // Half of white is 188 in sRGB.
  expect(meanOf(png(2, 1, (x) => Array(3).fill(255 * x)))).toBe(0xbcbcbc);
  expect(meanOf(encode({ width: 2, height: 1, channels: 1, depth: 16, data: Uint16Array.of(0, 65535) }))).toBe(
    0xbcbcbc,
  );
  const palette = [
    [255, 0, 0],
    [0, 0, 255],
  ];
  expect(meanOf(encode({ width: 2, height: 1, channels: 1, palette, data: Uint8Array.of(0, 1) }))).toBe(0xbc00bc);
  expect(meanOf(png(512, 512, (x) => Array(3).fill(255 * (x & 1)))) & 255).toBeCloseTo(188, -0.7);
});

test('a material inherits image by image, and an empty path takes one away', () => {
  const materials = { own: OWN, heir: { base: 'own', textures: { size: 3, normal: '' } } };
  const { textures, innerTextures } = resolveLevel({ spall: 1, objects: [], materials }).materials.get('heir');
  expect(textures).toEqual({ ...OWN.textures, size: 3, normal: undefined });
  expect(innerTextures).toEqual(OWN.innerTextures);
});

test.each([
  ['gone.png', undefined, 'missing-image', 'cannot find gone.png'],
  ['a.png', Buffer.from('hello'), 'bad-image', 'neither a PNG nor a JPEG'],
  ['a.png', png(8193, 1, () => [0, 0, 0]), 'bad-image', 'the limit is 8,192'],
  ['a.psd', YELLOW, 'missing-image', 'not a .png or .jpg'],
])('%s is a warning, and the wall keeps its built-in look', async (path, bytes, code, words) => {
  const { scene, problems } = await bakeWith(
    { ...DISK, [path]: bytes },
    levelOf({ textures: { ...OWN.textures, color: path } }),
  );
  expect(problems).toMatchObject([{ severity: 'warning', code, image: path, message: expect.stringContaining(words) }]);
  expect(scene.assets[0].materials[0].outerImages).toBeUndefined();
});

test('an image that is cut off anywhere is refused in words', () => {
  fc.assert(
    fc.property(fc.constantFrom(YELLOW, DISK['blue.jpg']), fc.nat(), (file, cut) => {
      expect(() => readTextureImage(file.slice(0, cut % (file.length - 4)))).toThrow(/Save it|save it/);
    }),
    { seed: 1 },
  );
});

test("a prefab's images lie beside the prefab, and it takes none from the level's concrete", async () => {
  const prefab = levelOf({ base: 'brick', textures: { color: 'Yellow.PNG' } });
  const { scene, problems, inputs } = await bakeWith(
    { ...DISK, 'art é/kit.spall': prefab },
    {
      materials: { concrete: { textures: { normal: 'flat.png', size: 5 } } },
      objects: [{ id: 'k', kind: 'instance', source: 'art é/kit.spall' }],
    },
  );
  expect(problems).toEqual([]);
  expect(inputs).toContain('art é/yellow.png');
  expect(scene.assets[0].materials[0].outerImages).toEqual({ size: 1, color: expect.objectContaining({ width: 6 }) });
});

test('paths follow Save as and the clipboard', () => {
  const level = levelOf({ textures: { color: 'art é/a.png', size: 2 } });
  expect(rebasePaths(level, '/x', '/x/y').materials.own.textures).toEqual({ color: '../art é/a.png', size: 2 });
  const copied = copyObjects(level, ['w'], '/x');
  expect(pasteObjects({ spall: 1, objects: [] }, copied, '/z').level.materials.own.textures.color).toBe(
    '../x/art é/a.png',
  );
  expect(pasteObjects(level, copied, '/x').level.materials).toEqual(level.materials);
});

test('dropped files are sorted by name, and make a material that breaks as the old one', () => {
  const set = ['Old_Wall_nor_gl_2k.png', 'Old_Wall_disp_2k.png', 'Old_Wall_arm_2k.jpg', 'Old_Wall_diff_2k.jpg'];
  const textures = { color: set[3], normal: set[0], roughness: set[2], occlusion: set[2] };
  expect(texturesFrom(set)).toEqual(textures);
  const plain = { spall: 1, objects: [wall({ material: 'brick' })] };
  const { level } = dressObject(plain, plain.objects[0], textures);
  expect(level).toMatchObject({
    materials: { 'old-wall': { base: 'brick', textures } },
    objects: [{ material: 'old-wall' }],
  });
  const again = dressObject(level, level.objects[0], texturesFrom(['wood.png']));
  expect(again.level.materials[again.material]).toEqual({ base: 'brick', textures: { color: 'wood.png' } });
});

test('a GLB has the images as glTF textures, upright and at true size', async () => {
  const objects = [wall(), { id: 't', kind: 'terrain', size: [8, 1, 8], position: [20, 0, 0], material: 'own' }];
  const root = await readGltf(await exportScene((await bakeWith(DISK, levelOf(OWN, objects))).scene));
  for (const [mesh, facing] of [
    [0, 2],
    [1, 1],
  ]) {
    const [primitive] = root.listMeshes()[mesh].listPrimitives();
    expect(new Uint8Array(primitive.getMaterial().getBaseColorTexture().getImage())).toEqual(YELLOW);
    const read = (name, vertex) => primitive.getAttribute(name).getElement(vertex, []);
    const front = [...Array(primitive.getAttribute('NORMAL').getCount()).keys()].filter(
      (at) => read('NORMAL', at)[facing] > 0.99,
    );
    expect(front.length).toBeGreaterThan(3);
    for (const vertex of front) {
      const [x, y, z] = read('POSITION', vertex);
      // The image is 2 m wide and so 1 m high, and glTF's v runs down it.
      expect(read('TEXCOORD_0', vertex)).toEqual([expect.closeTo(x / 2), expect.closeTo(facing === 2 ? -y : z)]);
    }
  }
});

test.each(EXPORT_TARGETS)('$name: each image is stored once, in files that validate', async (target) => {
  const { scene } = await bakeWith(DISK, levelOf(OWN, [wall(), wall({ id: 'v', variant: 1, position: [4, 0, 0] })]));
  const readResource = async (path) =>
    path.startsWith('godot') ? readFileSync(`resources/${path}`) : new Uint8Array();
  const { files } = await target.write(scene, { name: 'a', script: BLAST, readResource });
  const glbs = [...files].filter(([path]) => path.endsWith('.glb'));
  expect(glbs.length).toBeGreaterThan(0);
  for (const [, bytes] of glbs) {
    expect(await validatorFindings(bytes)).toEqual([]);
    expect(Object.values(DISK).map((image) => copiesOf(image, bytes))).toEqual([1, 1, 1, 1]);
    expect(gltfJson(bytes).materials.find(({ name }) => name === 'own')).toHaveProperty('normalTexture');
  }
});
