import { boundsAt } from '../../geometry/bounds.ts';
import { boxConvex, type Convex } from '../../geometry/convex.ts';
import type { Random } from '../../geometry/random.ts';
import { shatterConvexes } from '../../geometry/shatter.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { partTree } from '../../structure/asset-trees.ts';
import type { Structure } from '../../structure/structure.ts';

/** The first part to break gives the pieces of the whole object, and the others none. */
export function shatterWhole(
  structure: Structure,
  part: number,
  impact: Vec3,
  count: number,
  random: Random,
): Convex[] {
  const asset = structure.assetOf(part);
  const firstPart = part - structure.rowOf(part);
  for (let other = firstPart; other < firstPart + asset.parts.count; other++) {
    if (other !== part && structure.isBroken(other)) return [];
  }
  const boxes = Array.from({ length: asset.solids.length / 6 }, (_, row) => boundsAt(asset.solids, row));
  // A sheared object has no solid boxes.
  const hulls = (boxes.length > 0 ? boxes : [partTree(asset).bounds]).map((box) => boxConvex(box));
  return shatterConvexes(hulls, impact, count, random);
}
