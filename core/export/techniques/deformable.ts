import type { Asset } from '../../structure/asset.ts';
import type { Bindings, DeformableData } from '../../techniques/deformable/data.ts';
import { edgesOf } from '../../techniques/deformable/edges.ts';
import { METAL_DEFAULTS } from '../../techniques/deformable/kinds.ts';
import { dentMeshes } from '../../techniques/deformable/skinning.ts';
import { meshArrays, type MaterialIndex } from '../godot/mesh-arrays.ts';
import { vector3, vector3s, type Variant } from '../godot/variant.ts';
import type { ExportFacet } from './facet.ts';

function skinOf({ triangles, weights }: Bindings): Variant {
  return { triangles, weights };
}

/** For the add-on's `metal.gd`. */
function metalData(asset: Asset<DeformableData>, indexOf: MaterialIndex): Variant {
  const { metal, skeleton, pinned, spacing, travel, skins, physics, physicsSkin, cells } = asset.data;
  const model = asset.partModel!;
  return {
    points: vector3s(skeleton.positions),
    triangles: Int32Array.from(skeleton.indices),
    edges: Int32Array.from(edgesOf(skeleton).ends),
    pinned,
    spacing,
    travel: vector3(travel),
    resistance: Math.sqrt(metal.mass * metal.skeletonMass) * (0.5 + (0.5 * metal.hardness) / METAL_DEFAULTS.hardness),
    stiffness: metal.stiffness,
    hardness: metal.hardness,
    max_stretch: metal.maxStretch,
    max_impulse: metal.maxImpulse,
    explosion_scale: metal.explosionScale,
    surfaces: model.meshes.flatMap((mesh, index) => {
      if (mesh.indices.length === 0) return [];
      const arrays = meshArrays(mesh, model.materials[mesh.material]);
      return { material: indexOf(model, mesh.material), arrays, skin: skins[index] && skinOf(skins[index]) };
    }),
    target_points: vector3s(physics.positions),
    target_triangles: Int32Array.from(physics.indices),
    target_skin: skinOf(physicsSkin),
    cell_points: vector3s(cells.points),
    cell_skin: skinOf(cells.bindings),
    cell_starts: Int32Array.from(cells.starts),
    cell_skips: Int32Array.from(cells.skips),
  };
}

export const deformableExport: ExportFacet<DeformableData> = {
  dented: dentMeshes,
  godotAsset: (asset, indexOf) => ({
    metal: metalData(asset, indexOf),
    piece_counts: new Int32Array(asset.parts.count),
  }),
  godotMeshes: true,
  godotTake: (ends) => ({ dents: ends.map(({ object, entry }) => ({ object, offsets: vector3s(entry) })) }),
};
