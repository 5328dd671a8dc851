import { groupBy } from '../../group-by.ts';
import type { Asset } from '../../structure/asset.ts';
import { BondKind } from '../../structure/bonds.ts';
import { CRUSH_SPEED } from '../../techniques/layered/behaviour.ts';
import { Role, type LayeredData } from '../../techniques/layered/data.ts';
import { LEAST_FREE_LENGTH } from '../../techniques/layered/rebar.ts';
import { HOLED, PUFFS_A_SECOND, SPILL_SPEED } from '../../techniques/layered/spills.ts';
import { vector3, vector3s, type Variant } from '../godot/variant.ts';
import type { ExportFacet } from './facet.ts';

/** For the count rule: each layer's cells, the tiles that hang on them, and how many cells are too few. */
function layersOf({ parts, bonds, data: { groups, failShare } }: Asset<LayeredData>): Variant[] {
  if (failShare === undefined) return [];
  const cells = [...parts.roles.keys()].filter((part) => parts.roles[part] === Role.cell);
  const cladding = [...bonds.kinds.keys()].filter((bond) => bonds.kinds[bond] === BondKind.cladding);
  const hanging = groupBy(cladding, (bond) => groups[bonds.b[bond]]);
  return [...groupBy(cells, (cell) => groups[cell])].map(([layer, members]) => ({
    cells: Int32Array.from(members),
    tiles: Int32Array.from(new Set(hanging.get(layer)?.map((bond) => bonds.a[bond]))),
    too_few: Math.floor(failShare * members.length),
  }));
}

function godotAsset(asset: Asset<LayeredData>): Record<string, Variant> {
  const { data } = asset;
  const pieces: Record<number, number> = { [Role.tile]: 1, [Role.cell]: data.cellPieces[1], [Role.bag]: 0 };
  return {
    piece_counts: Int32Array.from(asset.parts.roles, (role) => pieces[role]),
    tile_centers: vector3s(data.tileCenters),
    tile_faces: Int32Array.from(data.groups.subarray(0, data.tileCenters.length / 3)),
    pop_radius: data.popRadius,
    layers: layersOf(asset),
    shatters_whole: data.shatterPieces !== undefined,
    spill_seconds: data.spillSeconds,
    bar_radius: data.barRadius,
    tethered: data.tethered,
    bars: data.bars
      .filter(({ cells }) => cells.length)
      .map(({ from, to, cells, spans }) => ({
        from: vector3(from),
        to: vector3(to),
        cells: Int32Array.from(cells),
        spans,
      })),
  };
}

export const layeredExport: ExportFacet<LayeredData> = {
  cage: ({ data }) => data,
  features: ({ data }) => ({ rebar: data.bars.length > 0, sand: data.spillSeconds !== undefined }),
  godotAsset,
  godotConstants: { CRUSH_SPEED, HOLED, PUFFS_A_SECOND, SPILL_SPEED, LEAST_FREE_LENGTH },
};
