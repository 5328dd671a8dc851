import fc from 'fast-check';
import { expect, test } from 'vitest';
import { affineFrom } from '../../../../core/geometry/affine.ts';
import { transformConvex } from '../../../../core/geometry/convex.ts';
import { heightOverConvex } from '../../../../core/geometry/convex-queries.ts';
import { areaVector, enclosedVolume } from '../../../../core/geometry/mesh/flat-polygon.ts';
import { add, length } from '../../../../core/geometry/vector.ts';
import { blobShape } from '../../../../core/techniques/alpha-clip/blobs/placed.ts';
import { blobFields } from '../../../../core/techniques/alpha-clip/fields.ts';
import { box, modelOf } from '../../geometry/mesh/shapes.ts';
import { bake, probeSurface, trianglesOfChunk } from './houses.ts';

const BLOCK = modelOf([box([-2, 0, -1], [2, 3, 1])]);

// On a coarse grid, faces often lie in each other and in the walls, and hulls are often flat.
const onGrid = (min, max) => fc.integer({ min: 2 * min, max: 2 * max }).map((halves) => halves / 2);
const blobs = fc.array(
  fc.record({
    shape: fc.constantFrom('box', 'box', 'sphere', 'hull'),
    position: fc.tuple(onGrid(-2, 2), onGrid(-1, 3), onGrid(-1, 1)),
    rotation: fc.tuple(fc.constantFrom(0, 0, 90), fc.constantFrom(0, 0, 45, 90), fc.constant(0)),
    size: fc.tuple(onGrid(0.5, 3), onGrid(0.5, 3), onGrid(0.5, 3)),
    points: fc.array(fc.tuple(onGrid(-1, 1), onGrid(0, 1), onGrid(-1, 1)), { minLength: 4, maxLength: 8 }),
  }),
  { minLength: 1, maxLength: 7 },
);

test('any blobs give closed chunks that add up to the model, and the atlas finds the first that holds a point', async () => {
  const holds = async (placed) => {
    const asset = await bake(BLOCK, { atlasSize: 64 }, placed);
    const chunks = Array.from(asset.parts.roles, (_, chunk) => trianglesOfChunk(asset, chunk));
    const meshes = (asset.scenery?.meshes ?? []).map((mesh) => ({
      ...mesh,
      triangleStarts: [0, mesh.indices.length / 3],
    }));
    const all = [...chunks, trianglesOfChunk({ partModel: { meshes } }, 0)];
    for (const triangles of all) expect(length(triangles.map(areaVector).reduce(add, [0, 0, 0]))).toBeLessThan(0.01);
    expect(enclosedVolume(all.flat(), [0, 0, 0])).toBeCloseTo(24, 2);
    expect(asset.parts.masses.every((mass) => mass > 0 && mass < Infinity)).toBe(true);

    const hulls = Array.from(asset.data.attachments, (index: number) => {
      const { position, rotation, ...fields } = placed[index];
      return transformConvex(blobShape(blobFields.parse(fields)), affineFrom(position, rotation, [1, 1, 1]));
    });
    for (const { point, chunk } of probeSurface(asset, 20)) {
      const heights = hulls.map((hull) => heightOverConvex(hull, point));
      if (heights.some((height) => Math.abs(height) <= 1e-3)) continue;
      expect(chunk).toBe(1 + heights.findIndex((height) => height < 0));
    }
  };
  await fc.assert(fc.asyncProperty(blobs, holds), { seed: 1, numRuns: 60 });
});
