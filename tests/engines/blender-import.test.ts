import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { diskFiles } from '../../core/cli/disk-files.ts';
import { polygonArea } from '../../core/geometry/mesh/flat-polygon.ts';
import { joinMeshes, trianglePoints } from '../../core/geometry/mesh/mesh.ts';
import { importModel } from '../../core/models/import-model.ts';
import { modelBounds } from '../../core/models/measure-model.ts';
import { signedVolume } from '../core/models/model-files.ts';

const FOLDER = resolve(import.meta.dirname, '../../test-results/blender-import');
const FILES = [
  'plain.fbx',
  'embedded.fbx',
  'z-up.fbx',
  'x-up.fbx',
  'plain.obj',
  'physical.obj',
  'plain.glb',
  'separate.gltf',
];
const near = (value) => expect.closeTo(value, 3);
let measured;

beforeAll(async () => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const script = join(import.meta.dirname, 'blender-import.py');
  const flags = ['-b', '--factory-startup', '--python-exit-code', '1', '-P', script, '--', FOLDER];
  await promisify(execFile)('blender', flags, { maxBuffer: Infinity });
  measured = JSON.parse(readFileSync(join(FOLDER, 'measured.json'), 'utf8'));
}, 120_000);

describe.each(FILES)('%s, as Blender writes it', (file) => {
  const read = (choices?) => importModel(file, diskFiles(FOLDER), choices);

  test("has the meshes that Blender's import finds, in the same places", async () => {
    const { model } = await read({ include: ['*'] });
    const named = (name) => model.meshes.filter(({ path }) => path.at(-1) === name);
    const names = [...new Set(model.meshes.map(({ path }) => path.at(-1)!))];
    expect(names.toSorted()).toEqual(['UCX_wall_01', 'floor', 'mirrored', 'ring', 'twin', 'wall']);
    for (const name of names) {
      const mesh = joinMeshes(named(name));
      const areas = Array.from({ length: mesh.indices.length / 3 }, (_, at) => polygonArea(trianglePoints(mesh, at)));
      const { min, max } = modelBounds({ meshes: named(name) });
      const { triangles, box, area } = measured[file].meshes[name];
      expect([name, areas.length, ...min, ...max]).toEqual([name, triangles, ...box.map(near)]);
      expect(areas.reduce((sum, each) => sum + each) / area).toBeCloseTo(1, 4);
    }
    // 4 × 0.3 × 3 m, in a group of twice the size.
    expect(signedVolume({ meshes: named('wall') })).toBeCloseTo(8 * 3.6, 2);
    expect(signedVolume({ meshes: named('mirrored') })).toBeGreaterThan(0);
  });

  test("has the materials that Blender's import finds, and leaves out only the collision mesh", async () => {
    const { model, warnings, notes } = await read();
    expect([warnings, notes.map(({ nodes, message }) => nodes ?? message)]).toEqual([[], [['UCX_wall_01']]]);
    expect(model.materials).toHaveLength(3);
    for (const { name, color, roughness, metallic, textures, normalScale } of model.materials) {
      const expected = measured[file].materials[name];
      expect({
        name,
        color: textures.color ? null : color.slice(0, 3),
        opacity: color[3],
        roughness,
        metallic,
        normalScale: textures.normal ? normalScale : null,
      }).toEqual({
        name,
        color: expected.color?.map(near) ?? null,
        opacity: near(expected.opacity),
        roughness: near(expected.roughness),
        metallic: near(expected.metallic),
        normalScale: expected.normalMap ? 0.5 : null,
      });
    }
  });
});
