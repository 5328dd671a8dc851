import { capMesh, facetMeshes } from '../../../geometry/mesh/piece-meshes.ts';
import { groupBy } from '../../../group-by.ts';
import { PLAIN_MATERIAL } from '../../../models/model-builder.ts';
import type { Model, ModelMaterial } from '../../../models/model.ts';
import { joinSurfaces } from '../../../models/surface.ts';
import type { PartMesh, PartModel } from '../../../structure/asset.ts';
import { CAVITY, type CutPortion } from './cut-portion.ts';

/** The room side of a hollow model's walls. */
const LINING: ModelMaterial = { ...PLAIN_MATERIAL, name: 'lining', color: [0.62, 0.59, 0.53, 1], roughness: 0.95 };

/** A mesh of one portion, whose parts are counted from `first`. */
type Placed = PartMesh & { readonly first: number };

/** Every mesh has a row for every part, so a mesh for each node would grow with the square of their number. */
function joinAlike(meshes: readonly Placed[], parts: number): PartMesh {
  const { indices, ...vertices } = joinSurfaces(meshes);
  const runs: { part: number; corners: Uint32Array }[] = [];
  let offset = 0;
  for (const { first, triangleStarts: starts } of meshes) {
    for (let row = 0; row + 1 < starts.length; row++) {
      if (starts[row] === starts[row + 1]) continue;
      runs.push({
        part: first + row,
        corners: indices.subarray(offset + 3 * starts[row], offset + 3 * starts[row + 1]),
      });
    }
    offset += 3 * starts.at(-1)!;
  }
  const sorted = new Uint32Array(indices.length);
  const triangleStarts = new Uint32Array(parts + 1);
  offset = 0;
  for (const { part, corners } of runs.sort((a, b) => a.part - b.part)) {
    sorted.set(corners, offset);
    triangleStarts[part + 1] = (offset += corners.length) / 3;
  }
  for (let part = 0; part < parts; part++) triangleStarts[part + 1] ||= triangleStarts[part];
  const { positions, normals, uvs, colors } = vertices;
  const { path, properties, material } = meshes[0];
  const surface = { positions, normals, uvs, ...(colors && { colors }), indices: sorted };
  return { path, properties, material, ...surface, triangleStarts, inner: false };
}

/** The model's own triangles, the caps over its cuts and the lining of its cavity, each sorted by part. */
export function partModelOf(source: Model, cuts: readonly CutPortion[]): PartModel {
  const shards = cuts.flatMap((cut) => cut.shards);
  let parts = 0;
  const placed = cuts.flatMap((cut): Placed[] => {
    const first = parts;
    parts += cut.shards.length;
    return facetMeshes(cut.meshes, cut.shards).map((mesh) => ({ ...mesh, inner: false, first }));
  });
  const outer =
    cuts.length === 1
      ? placed.map(({ first: _first, node: _node, ...mesh }) => mesh)
      : [...groupBy(placed, (mesh) => [mesh.material, mesh.uvs.length, !mesh.colors].join()).values()].map((alike) =>
          joinAlike(alike, parts),
        );
  const capsOf = (isLining: boolean) =>
    capMesh(shards.map(({ caps }) => ({ caps: caps.filter(({ neighbour }) => (neighbour === CAVITY) === isLining) })));
  const inner = { path: ['inner'], properties: {}, material: 0, ...capsOf(false), inner: true };
  const lining = { path: ['lining'], properties: {}, material: source.materials.length, ...capsOf(true), inner: false };
  return {
    ...source,
    materials: lining.indices.length > 0 ? [...source.materials, LINING] : source.materials,
    meshes: [...outer, lining, inner].filter((mesh) => mesh.indices.length),
  };
}
