import { poseConvex, type Convex } from '../../../geometry/convex.ts';
import { clipConvex, intersectConvexes, subtractConvex } from '../../../geometry/cutter.ts';
import { movePatch } from '../../../geometry/patch.ts';
import { composePoses, invertPose } from '../../../geometry/pose.ts';
import { dot } from '../../../geometry/vector.ts';
import { GROUND } from '../../../structure/bonds.ts';
import { TOUCH } from '../../../structure/contacts.ts';
import { hullsOfPart } from '../../../structure/parts.ts';
import type { Structure } from '../../../structure/structure.ts';

/** Physics leaves an overlap of less than this alone, in metres. */
const HARMLESS = 2 * TOUCH;

/**
 * A freed part's hulls, less whatever lies inside the parts or the ground that it was bonded into: physics would
 * otherwise throw it out of them. In asset space. Undefined where it overlaps nothing.
 */
export function hullsClearOfOverlaps(structure: Structure, part: number): Convex[] | undefined {
  const { objects } = structure.scene;
  let hulls: Convex[] | undefined;
  let trimmed = false;
  for (let at = structure.bondStarts[part]; at < structure.bondStarts[part + 1]; at++) {
    const bond = structure.bondsOfParts[at];
    const other = structure.across(bond, part);
    if (!structure.isOuterBond(bond) || !structure.cut[bond] || (other !== GROUND && structure.isBroken(other)))
      continue;
    const intoAsset = invertPose(objects[structure.objectOf[part]].pose);
    hulls ??= hullsOfPart(structure.assetOf(part), structure.rowOf(part));
    if (other === GROUND) {
      const { normal, centroid } = movePatch(structure.patchOf(bond), intoAsset);
      const surface = dot(normal, centroid);
      if (hulls.every((hull) => clipConvex(hull, normal, surface + HARMLESS) === hull)) continue;
      hulls = hulls.flatMap((hull) => clipConvex(hull, normal, surface) ?? []);
      trimmed = true;
      continue;
    }
    const pose = composePoses(intoAsset, objects[structure.objectOf[other]].pose);
    for (const obstacle of hullsOfPart(structure.assetOf(other), structure.rowOf(other)).map((hull) =>
      poseConvex(hull, pose),
    )) {
      if (!hulls.some((hull) => intersectConvexes(hull, obstacle, -HARMLESS))) continue;
      hulls = hulls.flatMap((hull) => subtractConvex(hull, obstacle));
      trimmed = true;
    }
  }
  return trimmed ? hulls : undefined;
}
