import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { load } from '../core/level/levels.ts';
import { exportGodot, makeProject, runGodot } from './godot-project.ts';

const SIDE = 200;
const NEAREST = 9728;

const dataUri = (type, bytes) => `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;
const twoByTwo = (...texels) => ({
  uri: dataUri('image/png', encode({ width: 2, height: 2, channels: 3, data: Uint8Array.from(texels.flat()) })),
});

/** A cube of 2 m whose colour, glow and occlusion each differ from quarter to quarter of a face, with sharp edges. */
function chequeredCube() {
  const { attributes, index } = new BoxGeometry(2, 2, 2);
  const arrays = [attributes.position, attributes.normal, attributes.uv, index].map(({ array }) => array);
  return {
    asset: { version: '2.0' },
    buffers: arrays.map(({ buffer, byteLength }) => ({ uri: dataUri('application/octet-stream', buffer), byteLength })),
    bufferViews: arrays.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    accessors: ['VEC3', 'VEC3', 'VEC2', 'SCALAR'].map((type, bufferView) => ({
      bufferView,
      type,
      ...(type === 'SCALAR' ? { componentType: 5123, count: 36 } : { componentType: 5126, count: 24 }),
    })),
    images: [
      twoByTwo([30, 30, 200], [200, 200, 200], [200, 200, 200], [30, 120, 30]),
      twoByTwo([255, 255, 255], [0, 0, 0], [0, 0, 0], [0, 0, 0]),
      twoByTwo([255, 255, 255], [255, 255, 255], [0, 0, 0], [255, 255, 255]),
    ],
    samplers: [{ magFilter: NEAREST, minFilter: NEAREST }],
    textures: [0, 1, 2].map((source) => ({ source, sampler: 0 })),
    materials: [
      {
        pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 },
        emissiveTexture: { index: 1 },
        emissiveFactor: [0.6, 0, 0],
        occlusionTexture: { index: 2 },
      },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 }, indices: 3, material: 0 }] }],
    nodes: [{ mesh: 0 }],
  };
}

test("a damaged building keeps the glow, occlusion and sharp texels that Godot's own material gave it", async () => {
  const objects = [
    { id: 'hut', kind: 'model', source: 'hut.gltf', technique: 'alpha-clip', pieces: 0, atlasSize: 64 },
    { id: 'back', kind: 'blob', parent: 'hut', position: [0, 0.7, -1], size: [0.6, 0.6, 0.6] },
  ];
  const { scene, problems } = await load(objects, { rubble: { max: 0 } }, { 'hut.gltf': chequeredCube() });
  expect(problems).toEqual([]);
  // The front fills the picture, and the hole is at the back.
  const front = { from: [0, 1, 2], at: [0, 1, 0] };
  const steps = [
    { ...front, picture: 'intact' },
    { from: [0, 1, -4], at: [0, 1, 0], click: [[0, 1, -1]], wait: 10 },
    { ...front, picture: 'damaged' },
  ];
  const files = [...(await exportGodot(scene, 'hut')), ['steps.json', JSON.stringify(steps)] as const];
  const folder = makeProject('building', files, 'godot-render.gd');
  const flags = ['--path', '.', '--resolution', `${SIDE}x${SIDE}`, '--script', 'res://check.gd'];
  expect(await runGodot(folder, flags, { screen: true })).toEqual({ log: '', result: ['hut'] });

  const [intact, damaged] = ['intact', 'damaged'].map((name) => decode(readFileSync(join(folder, `${name}.png`))));
  const differing = intact.data.filter((value, at) => Math.abs(value - damaged.data[at]) > 6).length;
  expect(differing / intact.data.length).toBeLessThan(0.01);

  // Just off the middle, where linear filtering would mix all four quarters.
  const quarter = (right, down) => {
    const at = damaged.channels * ((SIDE / 2 + 10 * down) * damaged.width + SIDE / 2 + 10 * right);
    return [...damaged.data.subarray(at, at + 3)];
  };
  const [glowing, green, open, occluded] = [quarter(-1, 1), quarter(1, -1), quarter(1, 1), quarter(-1, -1)];
  expect(glowing[0]).toBeGreaterThan(glowing[1] + 80);
  expect(green[1]).toBeGreaterThan(green[0] + 30);
  expect(occluded[2]).toBeLessThan(open[2] - 8);
});
