import { z } from 'zod';
import type { Asset } from '../../structure/asset.ts';
import { bytes, counts, doubles, floats, integers, shorts } from '../typed-arrays.ts';

// In the atlas and on backsides, a chunk's id is its row in the asset plus one, and 0 is surface in no blob.

export const Role = { chunk: 4 } as const;

/** Numbers in a resting pose: position, then rotation. */
export const RESTING_ROW = 7;

/** One mesh of the whole model, uncut, with the atlas as a set of texture coordinates beside its own. */
const buildingMesh = z.object({
  /** Index into the materials of the asset's part model. */
  material: z.number().int().min(0),
  positions: floats,
  normals: floats,
  uvs: z.array(floats).readonly(),
  colors: floats.optional(),
  indices: counts,
  atlasUvs: floats,
});

const atlas = z
  .object({
    size: z.number().int().min(1),
    /** The chunk at each texel's centre, row after row. */
    ids: shorts,
    /** For a texel that the edge of a blob crosses, its first entry in `candidates`; else 0. */
    rims: shorts,
    /** Linked lists of the chunks that share a texel, in order of priority: an id, then the next entry or 0. */
    candidates: shorts,
  })
  .refine(({ size, ids, rims }) => ids.length === size * size && rims.length === ids.length, 'expected size² texels')
  .refine(({ candidates }) => candidates.every((next, at) => at % 2 === 0 || next < at >> 1 || next === 0), {
    error: 'expected lists that end',
  });

export const alphaClipData = z.object({
  building: z.array(buildingMesh),
  atlas,
  /** Each chunk's blob, as planes: n and d, with n·p ≤ d inside. */
  planes: floats,
  planeStarts: counts,
  /** How far beneath the surface to test a point, so that a blob that only rests on a wall takes none of it. */
  depth: z.number().min(0),
  /** Every cap once. `sides` gives each vertex the id of the chunk behind it, then of the chunk in front. */
  backsides: z.object({ positions: floats, normals: floats, indices: counts, sides: shorts }),
  /** For each mesh of the part model, then of the scenery: whether each vertex burns. */
  burns: z.array(bytes),
  /** For each chunk, the index of the attached blob that marks it, or -1. */
  attachments: integers,
  /** The corners of the automatic blobs before the object's stretch, from which editable ones are made. */
  automatic: z.object({ corners: doubles, starts: counts }),
  /** Where each chunk lies beside the building, as a motion. */
  resting: doubles,
});

export type AlphaClipData = z.output<typeof alphaClipData>;
export type BuildingMesh = z.output<typeof buildingMesh>;
export type Atlas = z.output<typeof atlas>;

export function alphaClipFits({ parts: { count }, partModel, data }: Asset<AlphaClipData>): boolean {
  const { building, backsides, planes, planeStarts, resting } = data;
  const isMesh = ({ positions, normals, indices }: BuildingMesh | typeof backsides): boolean =>
    normals.length === positions.length && indices.every((vertex) => 3 * vertex < positions.length);
  return (
    building.every((mesh) => isMesh(mesh) && mesh.material < (partModel?.materials.length ?? 0)) &&
    isMesh(backsides) &&
    planeStarts.length === count + 1 &&
    planeStarts.every((start) => 4 * start <= planes.length) &&
    resting.length === RESTING_ROW * count &&
    resting.every(Number.isFinite)
  );
}
