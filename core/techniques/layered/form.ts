import { boundsAt } from '../../geometry/bounds.ts';
import { boxConvex, type Convex } from '../../geometry/convex.ts';
import { shatterConvexes } from '../../geometry/shatter.ts';
import { partTree } from '../../structure/asset-trees.ts';
import type { Asset } from '../../structure/asset.ts';
import { unpackHulls } from '../../structure/hulls.ts';
import { hullsOfPart } from '../../structure/parts.ts';
import type { SceneReader } from '../behaviour.ts';
import { cutInto, ONLY_CHIPS, WHOLE, type Form } from '../form.ts';
import { Role, type LayeredData } from './data.ts';
import { rebarTethers } from './rebar.ts';

/** Pieces of a cell that was crushed or blasted: many break at once, so each gets few. */
const CRUSHED_PIECES = 3;

export function layeredForm(scene: SceneReader<LayeredData>): Form {
  const { structure } = scene;
  return {
    remains({ part, blow, impact, isFirst, random }) {
      const asset = structure.assetOf(part);
      const { shatterPieces, cellPieces } = scene.dataOf(structure.objectOf[part]);
      // The first part to break gives the pieces of the whole object.
      if (shatterPieces)
        return isFirst
          ? { ...cutInto(shatterConvexes(solidsOf(asset), impact, shatterPieces, random)), vital: true }
          : ONLY_CHIPS;
      const role = structure.roleOf(part);
      if (role !== Role.cell) return role === Role.bag ? ONLY_CHIPS : WHOLE;
      const cut = (count: number) => shatterConvexes(hullsOfPart(asset, structure.rowOf(part)), impact, count, random);
      if (blow.cause === 'shot') return cutInto(cut(random.integer(...cellPieces)));
      return { pieces: CRUSHED_PIECES, cut: () => cut(CRUSHED_PIECES) };
    },
    tethers: (object) => rebarTethers(structure, object, scene.dataOf(object)),
  };
}

function solidsOf(asset: Asset): Convex[] {
  const { solidHulls } = asset;
  if (solidHulls) return unpackHulls(solidHulls);
  const boxes = Array.from({ length: asset.solids.length / 6 }, (_, row) => boundsAt(asset.solids, row));
  // A sheared object has no solid boxes.
  return (boxes.length > 0 ? boxes : [partTree(asset).bounds]).map((box) => boxConvex(box));
}
