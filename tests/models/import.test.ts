import { describe, expect, test } from 'vitest';
import { diagonal } from '../../core/geometry/affine.ts';
import { cross, dot, subtract, vectorAt } from '../../core/geometry/vector.ts';
import { importModel } from '../../core/models/import-model.ts';
import { countTriangles, modelBounds } from '../../core/models/measure-model.ts';
import { transformModel } from '../../core/models/transform-model.ts';
import { EXPECTED, sharedModels } from './shared-models.ts';

describe.each(Object.entries(EXPECTED))('%s', (path, expected) => {
  test('has the triangles, box, materials and files that other readers find', async () => {
    const { model, needs, warnings, notes } = await importModel(path, sharedModels);
    // Readers cut polygons with repeated corners differently.
    const slack = /allow a small difference/.test(expected.note) ? 5 : 0;
    expect(Math.abs(countTriangles(model) - expected.triangles)).toBeLessThanOrEqual(slack);
    // The boxes were measured after standing a file up. This one also says that its front is +y, which is a half turn more.
    const turn = path.endsWith('NormalCar1.fbx') ? -1 : 1;
    const bounds = modelBounds(transformModel(model, { linear: diagonal([turn, 1, turn]), offset: [0, 0, 0] }));
    for (const side of ['min', 'max'] as const) {
      bounds[side].forEach((value, axis) => {
        expect(value).toBeCloseTo(expected.bbox[side][axis] * (expected.metresPerUnit ?? 1), 5);
      });
    }
    expect(model.materials).toHaveLength(expected.materials || 1);
    expect(needs.toSorted()).toEqual([path, ...expected.needs].toSorted());
    expect(warnings).toEqual([]);
    expect(notes.some(({ message }) => message.includes('points and lines'))).toBe(!!expected.nonTrianglePrimitives);
    expect(notes.filter(({ nodes }) => nodes)).toEqual([]);
    const textured = expected.needs.some((need) => need.endsWith('.png'));
    expect(model.materials.filter(({ textures }) => textures.color).length).toBeGreaterThanOrEqual(Number(textured));
  });

  test('winds its triangles to agree with its normals', async () => {
    const { model } = await importModel(path, sharedModels);
    let against = 0;
    for (const { positions, normals, indices } of model.meshes) {
      for (let i = 0; i < indices.length; i += 3) {
        const [a, b, c] = [0, 1, 2].map((corner) => vectorAt(positions, indices[i + corner]));
        if (dot(cross(subtract(b, a), subtract(c, a)), vectorAt(normals, indices[i])) < 0) against++;
      }
    }
    expect(against / countTriangles(model)).toBeLessThan(0.02);
  });

  test('is refused when cut off', async () => {
    const bytes = await sharedModels.read(path);
    const half = bytes.subarray(0, bytes.length >> 2);
    const cut = { ...sharedModels, read: async (file) => (file === path ? half : sharedModels.read(file)) };
    await expect(importModel(path, cut)).rejects.toThrow(/cut off|no triangles/);
  });
});
