import { z } from 'zod';
import type { Asset } from '../../structure/asset.ts';
import { vector } from '../fields.ts';
import { bytes, counts, floats, integers } from '../typed-arrays.ts';

export const Role = { shell: 5 } as const;

/** Beyond any length in a level, in metres. */
const FAR = 1e9;

const points = floats.refine((rows) => rows.length % 3 === 0 && rows.every((x) => Math.abs(x) < FAR));

const mesh = z
  .object({ positions: points, indices: counts })
  .refine(({ positions, indices }) => indices.length % 3 === 0 && indices.every((i) => 3 * i < positions.length));

/** Where each of a row of points is tied to the skeleton. */
const bindings = z
  .object({
    /** A skeleton triangle, or -1 for a point that stays still. */
    triangles: integers,
    /** Two for each point: the shares of that triangle's second and third corners. */
    weights: floats,
  })
  .refine(
    ({ triangles, weights }) => weights.length === 2 * triangles.length && weights.every((w) => Math.abs(w) <= 2),
  );

const positive = z.number().positive();
const amount = z.number().min(0);

/** The fields that the solver needs, with every default filled in. */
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

/** The physics mesh cut into halves, and those again, each as the corners of its hull. Those inside a cell follow it. */
const cells = z
  .object({
    points,
    bindings,
    /** Each cell's first point, and where the last one's end. */
    starts: counts,
    /** For each cell, the first cell that is not inside it. */
    skips: counts,
  })
  .refine(({ points, starts, skips }) => {
    const fits = (skip: number, cell: number): boolean =>
      skip > cell && skip <= skips.length && starts[cell + 1] - starts[cell] >= 4;
    return skips.length > 0 && skips.every(fits) && 3 * starts[skips.length] === points.length;
  });

/**
 * A deformable asset, at rest. The state of one of its objects is a row of *offsets*: how far each skeleton vertex
 * has moved, as x, y, z in asset space. That row is the object's entry in the damage record.
 */
export const deformableData = z
  .object({
    metal,
    /** A rod is a triangle that repeats a corner. */
    skeleton: mesh,
    /** 1 for each skeleton vertex that never moves. */
    pinned: bytes,
    /** The mean length of the skeleton's edges. */
    spacing: positive,
    /** The farthest a vertex may go along each axis, which keeps opposite walls from passing through each other. */
    travel: vector.readonly().refine((sides) => sides.every((side) => side > 0)),
    /** For each mesh of the asset's part model. */
    skins: z.array(bindings),
    /** What shots meet. */
    physics: mesh,
    physicsSkin: bindings,
    /** What bodies meet. */
    cells,
    /** The planes of each safety shell, as in `Convex`. */
    shells: z.array(z.array(z.number()).readonly()),
  })
  .refine(({ skeleton, pinned, skins, physicsSkin, cells }) => {
    const count = skeleton.indices.length / 3;
    const bound = [...skins, physicsSkin, cells.bindings].every(({ triangles }) => triangles.every((t) => t < count));
    return bound && count > 0 && 3 * pinned.length === skeleton.positions.length;
  });

export type DeformableData = z.output<typeof deformableData>;
export type Metal = z.output<typeof metal>;
export type Bindings = z.output<typeof bindings>;
export type Cells = z.output<typeof cells>;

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
