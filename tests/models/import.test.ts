import { describe, expect, test } from 'vitest';
import { cross, dot, subtract, vectorAt } from '../../core/geometry/vector.ts';
import { importModel } from '../../core/models/import-model.ts';
import { countTriangles, modelBounds } from '../../core/models/measure-model.ts';
import { EXPECTED, sharedModels } from './shared-models.ts';

describe.each(Object.entries(EXPECTED))('%s', (path, expected) => {
  test('has the triangles, box, materials and files that other readers find', async () => {
    const { model, needs, warnings, notes } = await importModel(path, sharedModels);
    // Readers cut polygons with repeated corners differently.
    const slack = /allow a small difference/.test(expected.note) ? 5 : 0;
    expect(Math.abs(countTriangles(model) - expected.triangles)).toBeLessThanOrEqual(slack);
    const bounds = modelBounds(model);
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
