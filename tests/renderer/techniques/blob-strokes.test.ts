import { expect, test } from 'vitest';
import { addScaled, affineFrom, composeAffines, normalize } from '../../../core/authoring.ts';
import { transformConvex } from '../../../core/geometry/convex.ts';
import { heightOverConvex } from '../../../core/geometry/convex-queries.ts';
import { blobShape } from '../../../core/techniques/alpha-clip/blobs/placed.ts';
import { blobFields } from '../../../core/techniques/alpha-clip/fields.ts';
import { extendStroke, strokeBlobs } from '../../../renderer/techniques/alpha-clip/blob-strokes.ts';

const normal = normalize([1, 0, 1]);
const path = Array.from({ length: 31 }, (_, step) => ({ point: [4, 2 + step / 10, -3] as const, normal }));

test.each(['box', 'sphere', 'hull'])(
  'a stroke of %s blobs covers its path on a turned, mirrored, scaled model',
  (shape) => {
    const world = affineFrom([5, 1, -2], [0, 30, 0], [-2, 2, 2]);
    const stroke = path.reduce((dabs, dab) => extendStroke(dabs, dab, shape, 1), []);
    const hulls = strokeBlobs(stroke, shape, 1, world).map(
      ({ position = [0, 0, 0], rotation = [0, 0, 0], ...fields }: any) =>
        transformConvex(
          blobShape(blobFields.parse(fields)),
          composeAffines(world, affineFrom(position, rotation, [1, 1, 1])),
        ),
    );
    const covers = (point) => hulls.some((hull) => heightOverConvex(hull, point) < 0);
    expect(hulls).toHaveLength(shape === 'hull' ? 1 : 4);
    expect(path.slice(0, 28).every(({ point }) => covers(point))).toBe(true);
    expect(path.some(({ point }) => covers(addScaled(point, normal, 0.55)))).toBe(false);
  },
);
