import { boundsSize } from '../../geometry/bounds.ts';
import { assetBounds } from '../../structure/asset-trees.ts';
import type { Asset } from '../../structure/asset.ts';
import { isRazed } from '../../techniques/alpha-clip/damage-entry.ts';
import { RESTING_ROW, type AlphaClipData } from '../../techniques/alpha-clip/data.ts';
import { BLAST_LAG, FASTEST_LAUNCH, LAUNCH_LEAN, SLOWEST_LAUNCH } from '../../techniques/alpha-clip/form.ts';
import { atlasTexels, blobRows, MOST_REPEATS } from '../../techniques/alpha-clip/shader-tables.ts';
import { meshArrays, type MaterialIndex } from '../godot/mesh-arrays.ts';
import { transform3d, type Variant } from '../godot/variant.ts';
import type { ExportFacet } from './facet.ts';

/** Of the textures that hold the add-on's tables. */
const TABLE_WIDTH = 256;

/** For the add-on's `building.gd`. The second texture coordinates are the atlas's, or a backside's two chunks. */
function buildingData(asset: Asset<AlphaClipData>, indexOf: MaterialIndex): Variant {
  const { atlas, building, backsides, depth, resting } = asset.data;
  const model = asset.partModel!;
  const rows = blobRows(asset.data);
  const blobs = new Float32Array(4 * TABLE_WIDTH * Math.ceil((rows.length / 4 + 1) / TABLE_WIDTH));
  blobs.set(rows);
  const sides = Float32Array.from(backsides.sides);
  return {
    atlas_size: atlas.size,
    atlas: new Uint8Array(atlasTexels(asset.data).buffer),
    blobs: new Uint8Array(blobs.buffer),
    depth,
    size: Math.max(...boundsSize(assetBounds(asset))),
    image_size: asset.materials[0].innerImages?.size ?? 0,
    surfaces: building
      .filter(({ indices }) => indices.length)
      .map((mesh) => {
        const material = model.materials[mesh.material];
        const own = mesh.uvs[material.textures.color?.uvSet ?? 0] ?? mesh.atlasUvs;
        const arrays = meshArrays({ ...mesh, uvs: [own, mesh.atlasUvs, ...mesh.uvs.slice(2)] }, material);
        return { material: indexOf(model, mesh.material), arrays };
      }),
    backsides: backsides.indices.length ? meshArrays({ ...backsides, uvs: [sides, sides] }) : [],
    resting: Array.from({ length: asset.parts.count }, (_, row) => {
      const [x, y, z, i, j, k, w] = resting.subarray(RESTING_ROW * row, RESTING_ROW * (row + 1));
      return transform3d({ position: [x, y, z], rotation: [i, j, k, w] });
    }),
  };
}

export const alphaClipExport: ExportFacet<AlphaClipData> = {
  isRazed,
  features: ({ parts }) => ({ burning: parts.count > 0 }),
  godotAsset: (asset, indexOf) => ({ building: buildingData(asset, indexOf) }),
  godotConstants: { LAUNCH_LEAN, SLOWEST_LAUNCH, FASTEST_LAUNCH, BLAST_LAG, MOST_REPEATS, TABLE_WIDTH },
  godotTake: (ends) => ({ razed: ends.flatMap(({ object, entry }) => (isRazed(entry) ? [object] : [])) }),
};
