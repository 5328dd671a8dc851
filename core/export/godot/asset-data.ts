import { boundsAt } from '../../geometry/bounds.ts';
import type { Convex } from '../../geometry/convex.ts';
import { vectorAt, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { colorOf } from '../../looks/looks.ts';
import { assetBounds } from '../../structure/asset-trees.ts';
import type { Asset } from '../../structure/asset.ts';
import { hullsOfPart } from '../../structure/parts.ts';
import { solidSurfaces } from '../part-surfaces.ts';
import { surfaceMaterial } from '../surface-materials.ts';
import { EXPORT_FACETS } from '../techniques/list.ts';
import { surfacesByPart, type MaterialIndex } from './mesh-arrays.ts';
import { aabb, colors, planes, vector3s, type Variant } from './variant.ts';

/** Its points are about its part's centre of mass, as Godot takes a shape's origin for its centre. */
function hullData(hull: Convex, center: Vec3): Variant {
  return { points: vector3s(hull.vertices.map((value, i) => value - center[i % 3])), planes: planes(hull.planes) };
}

/** The fields of the add-on's `asset.gd`. */
export function assetData(asset: Asset, indexOf: MaterialIndex): Record<string, Variant> {
  const { parts, solids, partModel } = asset;
  const rows = [...parts.roles.keys()];
  const facet = EXPORT_FACETS.get(asset.technique);
  const insides = asset.materials.map((each) => {
    const { material, images } = surfaceMaterial(each, true);
    return indexOf({ materials: [material], images }, 0);
  });
  const dusts = asset.materials.map((each) => [...colorOf(each, true).convertLinearToSRGB().toArray(), 1]);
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
    surfaces: surfacesByPart(facet?.godotMeshes ? [] : rows.map((row) => solidSurfaces(asset, [row], ZERO)), indexOf),
    insides: Int32Array.from(parts.materials, (material) => insides[material]),
    dusts: colors(Float32Array.from(rows.flatMap((row) => dusts[parts.materials[row]]))),
    // How many pieces a shot makes of each part: 0 leaves only chips, and 1 leaves it whole.
    piece_counts: new Int32Array(parts.count).fill(1),
    ...facet?.godotAsset?.(asset, indexOf),
  };
}
