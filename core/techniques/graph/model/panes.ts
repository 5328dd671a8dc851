import { convexThickness } from '../../../geometry/convex-queries.ts';
import { GROUND } from '../../../structure/bonds.ts';
import { hullsOfPart } from '../../../structure/parts.ts';
import type { Structure } from '../../../structure/structure.ts';

/**
 * In an object of several materials: the parts of one material that were baked together with this one, such as a
 * window's. None where any of them is thicker than `thickest`.
 */
export function paneAround(structure: Structure, part: number, thickest: number): number[] {
  const asset = structure.assetOf(part);
  if (asset.materials.length === 1) return [];
  const pane = new Set([part]);
  for (const member of pane) {
    if (hullsOfPart(asset, structure.rowOf(member)).some((hull) => convexThickness(hull) > thickest)) return [];
    for (const bond of structure.bondsOf(member)) {
      const other = structure.across(bond, member);
      if (other === GROUND || structure.objectOf[other] !== structure.objectOf[part]) continue;
      if (structure.materialOf(other) === structure.materialOf(part)) pane.add(other);
    }
  }
  return [...pane];
}
