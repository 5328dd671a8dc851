import { poseConvex, type Convex } from '../../../geometry/convex.ts';
import { clipConvex, intersectConvexes, subtractConvex } from '../../../geometry/cutter.ts';
import { movePatch } from '../../../geometry/patch.ts';
import { composePoses, conjugate, invertPose, rotate } from '../../../geometry/pose.ts';
import { dot } from '../../../geometry/vector.ts';
import { GROUND } from '../../../structure/bonds.ts';
import { TOUCH } from '../../../structure/contacts.ts';
import { heightsAlong, hullsOfPart } from '../../../structure/parts.ts';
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
    if (other !== GROUND && isKeptApart(structure, bond)) continue;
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

/** Most parts only touch, and the normal of their bond shows that with no cutting. */
function isKeptApart(structure: Structure, bond: number): boolean {
  const { normal } = structure.patchOf(bond);
  const [below, above] = [structure.bondA[bond], structure.bondB[bond]].map((part) => {
    const { pose } = structure.scene.objects[structure.objectOf[part]];
    const heights = heightsAlong(
      structure.assetOf(part),
      structure.rowOf(part),
      rotate(conjugate(pose.rotation), normal),
    );
    return heights.map((height) => height + dot(pose.position, normal));
  });
  return below.reduce((a, b) => Math.max(a, b)) - above.reduce((a, b) => Math.min(a, b)) <= HARMLESS;
}
