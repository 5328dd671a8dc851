import type { Asset } from '../../structure/asset.ts';
import type { Bindings, DeformableData } from '../../techniques/deformable/data.ts';
import { UNDENTED } from '../../techniques/deformable/dented-shape.ts';
import { HALF_HARDNESS, HALF_STIFFNESS, LIMIT_PASSES, OVERSHOOT } from '../../techniques/deformable/denting.ts';
import { edgesOf } from '../../techniques/deformable/edges.ts';
import {
  BLUNT_RADIUS,
  CRUSH_DEPTH,
  CRUSH_YIELD,
  DEEPEST_CRUSH,
  DEEPEST_SHOT,
  FAR_SIDE,
  LEAST_DEPTH,
  SHOT_DEPTH,
  SHOT_RADIUS,
  SLACK_RADIUS,
  SPREAD,
  WIDEST_BLAST,
  hardnessFactor,
} from '../../techniques/deformable/push.ts';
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
    resistance: Math.sqrt(metal.mass * metal.skeletonMass) * hardnessFactor(asset.data),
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
  features: () => ({ dents: true }),
  godotAsset: (asset, indexOf) => ({
    metal: metalData(asset, indexOf),
    piece_counts: new Int32Array(asset.parts.count),
  }),
  godotConstants: {
    SHOT_DEPTH,
    CRUSH_DEPTH,
    CRUSH_YIELD,
    SHOT_RADIUS,
    BLUNT_RADIUS,
    SLACK_RADIUS,
    LEAST_DEPTH,
    FAR_SIDE,
    SPREAD,
    DEEPEST_SHOT,
    DEEPEST_CRUSH,
    WIDEST_BLAST,
    HALF_STIFFNESS,
    HALF_HARDNESS,
    LIMIT_PASSES,
    OVERSHOOT,
    UNDENTED,
  },
  godotMeshes: true,
  godotTake: (ends) => ({ dents: ends.map(({ object, entry }) => ({ object, offsets: vector3s(entry) })) }),
};
