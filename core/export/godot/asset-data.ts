import { boundsAt } from '../../geometry/bounds.ts';
import type { Convex } from '../../geometry/convex.ts';
import { vectorAt, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { assetBounds } from '../../structure/asset-trees.ts';
import type { Asset } from '../../structure/asset.ts';
import { hullsOfPart } from '../../structure/parts.ts';
import type { AlphaClipData } from '../../techniques/alpha-clip/data.ts';
import { alphaClipTechnique } from '../../techniques/alpha-clip/technique.ts';
import type { DeformableData } from '../../techniques/deformable/data.ts';
import { deformableTechnique } from '../../techniques/deformable/technique.ts';
import type { LayeredData } from '../../techniques/layered/data.ts';
import { layeredTechnique } from '../../techniques/layered/technique.ts';
import { solidSurfaces } from '../part-surfaces.ts';
import { surfaceMaterial } from '../surface-materials.ts';
import { buildingData } from './building-data.ts';
import { layeredFields } from './layered-data.ts';
import { surfacesByPart, type MaterialIndex } from './mesh-arrays.ts';
import { metalData } from './metal-data.ts';
import { pieceCounts } from './rubble-data.ts';
import { aabb, planes, vector3s, type Variant } from './variant.ts';

/** Its points are about its part's centre of mass, as Godot takes a shape's origin for its centre. */
function hullData(hull: Convex, center: Vec3): Variant {
  return { points: vector3s(hull.vertices.map((value, i) => value - center[i % 3])), planes: planes(hull.planes) };
}

function techniqueFields(asset: Asset, indexOf: MaterialIndex): Record<string, Variant> {
  switch (asset.technique) {
    case layeredTechnique.name:
      return layeredFields(asset as Asset<LayeredData>);
    case alphaClipTechnique.name:
      return { building: buildingData(asset as Asset<AlphaClipData>, indexOf) };
    case deformableTechnique.name:
      return { metal: metalData(asset as Asset<DeformableData>, indexOf) };
    default:
      return {};
  }
}

/** The fields of the add-on's `asset.gd`. */
export function assetData(asset: Asset, indexOf: MaterialIndex): Record<string, Variant> {
  const { parts, solids, partModel } = asset;
  const rows = [...parts.roles.keys()];
  const isMetal = asset.technique === deformableTechnique.name;
  const insides = asset.materials.map((each) => {
    const { material, images } = surfaceMaterial(each, true);
    return indexOf({ materials: [material], images }, 0);
  });
  return {
    bounds: aabb(assetBounds(asset)),
    reach: asset.reach,
    roles: parts.roles,
    masses: parts.masses,
    volumes: parts.volumes,
    centroids: vector3s(parts.centroids),
    boxes: rows.map((row) => aabb(boundsAt(parts.bounds, row))),
    hulls: rows.map((row) => hullsOfPart(asset, row).map((hull) => hullData(hull, vectorAt(parts.centroids, row)))),
    solids: Array.from({ length: solids.length / 6 }, (_, row) => aabb(boundsAt(solids, row))),
    is_model: partModel !== undefined,
    surfaces: surfacesByPart(isMetal ? [] : rows.map((row) => solidSurfaces(asset, [row], ZERO)), indexOf),
    insides: Int32Array.from(parts.materials, (material) => insides[material]),
    piece_counts: pieceCounts(asset),
    ...techniqueFields(asset, indexOf),
  };
}
