import { boundsAt, grow, intersect, overlaps, type Bounds } from '../../../geometry/bounds.ts';
import { boxConvex, type Convex } from '../../../geometry/convex.ts';
import { convexHull } from '../../../geometry/hull.ts';
import { partTree } from '../../../structure/asset-trees.ts';
import { hullsOfPart } from '../../../structure/parts.ts';
import type { Queries } from '../../state/queries.ts';
import { countSolids, ROUNDING, solidHullsWithin, solidsWithin } from '../colliders/solids.ts';

/** A merged solid is cut off this far outside the box, so that no cut looks like a floor or a wall in it, in metres. */
const OVERHANG = 0.5;

/** Convex solids that make up what one holder has of an object within a box, both in asset space. Undamaged stretches are merged. */
export function solidHulls(queries: Queries, object: number, holder: number, box: Bounds): Convex[] {
  const { structure } = queries;
  const asset = structure.assetOfObject(object);
  const { firstPart } = structure.scene.objects[object];
  const isHeld = (row: number): boolean => structure.holders[firstPart + row] === holder;
  const dented = queries.shapeOf(object).hulls;
  if (dented) return isHeld(0) ? dented().map((points) => convexHull(points)) : [];

  const tree = partTree(asset);
  if (countSolids(asset) === 0)
    return tree.overlapping(box).flatMap((row) => (isHeld(row) ? hullsOfPart(asset, row) : []));

  const reach = grow(box, OVERHANG);
  const hulls: Convex[] = [];
  const visit = (node: number, holesAround: readonly Bounds[]): void => {
    if (!tree.touches(node, box)) return;
    const holes = holesAround.filter((hole) => tree.touches(node, hole));
    const link = tree.links[node];
    if (holes.length === 0) {
      const whole = intersect(boundsAt(tree.boxes, node), reach);
      for (const solid of solidsWithin(asset, whole)) if (overlaps(solid.box, box)) hulls.push(boxConvex(solid.box));
      hulls.push(...solidHullsWithin(asset, whole));
    } else if (link >= 0) {
      visit(node + 1, holes);
      visit(link, holes);
    } else if (isHeld(~link)) hulls.push(...hullsOfPart(asset, ~link));
  };
  const lost = tree.overlapping(reach).filter((row) => !isHeld(row));
  visit(
    0,
    lost.map((row) => grow(boundsAt(asset.parts.bounds, row), -ROUNDING)),
  );
  return hulls;
}
