import { z } from 'zod';
import type { Asset } from '../../structure/asset.ts';
import { vector } from '../fields.ts';
import type { Bindings, DeformableData } from './data.ts';

/** Beyond any length in a level, in metres. */
const FAR = 1e9;

const points = z
  .instanceof(Float32Array)
  .refine((rows) => rows.length % 3 === 0 && rows.every((x) => Math.abs(x) < FAR));

const mesh = z
  .object({ positions: points, indices: z.instanceof(Uint32Array) })
  .refine(({ positions, indices }) => indices.length % 3 === 0 && indices.every((i) => 3 * i < positions.length));

const bindings = z
  .object({
    triangles: z.instanceof(Int32Array),
    weights: z.instanceof(Float32Array),
  })
  .refine(
    ({ triangles, weights }) => weights.length === 2 * triangles.length && weights.every((w) => Math.abs(w) <= 2),
  );

const positive = z.number().positive();
const amount = z.number().min(0);

const metal = z.object({
  mass: positive,
  skeletonMass: positive,
  stiffness: amount,
  hardness: amount,
  maxStretch: amount,
  maxImpulse: amount,
  thickness: amount,
  explosionScale: amount,
});

const cells = z
  .object({
    points,
    bindings,
    starts: z.instanceof(Uint32Array),
    skips: z.instanceof(Uint32Array),
  })
  .refine(({ points, starts, skips }) => {
    const fits = (skip: number, cell: number): boolean =>
      skip > cell && skip <= skips.length && starts[cell + 1] - starts[cell] >= 4;
    return skips.length > 0 && skips.every(fits) && 3 * starts[skips.length] === points.length;
  });

export const deformableData: z.ZodType<DeformableData> = z
  .object({
    metal,
    skeleton: mesh,
    pinned: z.instanceof(Uint8Array),
    spacing: positive,
    travel: vector.refine((sides) => sides.every((side) => side > 0)),
    skins: z.array(bindings),
    physics: mesh,
    physicsSkin: bindings,
    cells,
    shells: z.array(z.array(z.number())),
  })
  .refine(({ skeleton, pinned, skins, physicsSkin, cells }) => {
    const count = skeleton.indices.length / 3;
    const bound = [...skins, physicsSkin, cells.bindings].every(({ triangles }) => triangles.every((t) => t < count));
    return bound && count > 0 && 3 * pinned.length === skeleton.positions.length;
  });

export function deformableFits({ parts, partModel, data }: Asset<DeformableData>): boolean {
  const binds = ({ triangles }: Bindings, bound: Float32Array | undefined): boolean =>
    3 * triangles.length === bound?.length;
  return (
    parts.count === 1 &&
    data.skins.every((skin, mesh) => binds(skin, partModel?.meshes[mesh]?.positions)) &&
    binds(data.physicsSkin, data.physics.positions) &&
    binds(data.cells.bindings, data.cells.points)
  );
}
