import { baseCentredBounds, boundsOfPoints } from '../geometry/bounds.ts';
import { boxConvex, poseConvex, transformConvex, type Convex } from '../geometry/convex.ts';
import { convexThickness } from '../geometry/convex-queries.ts';
import { intersectConvexes } from '../geometry/cutter.ts';
import { invertPose } from '../geometry/pose.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { ResolvedLevel, ResolvedObject } from '../level/level.ts';
import { objectTree, partTree } from '../structure/asset-trees.ts';
import { TOUCH } from '../structure/contacts.ts';
import { hullsOfPart } from '../structure/parts.ts';
import type { BakedScene } from '../structure/scene.ts';

export function anchorVolume({ fields, world }: ResolvedObject): Convex {
  return transformConvex(boxConvex(baseCentredBounds(fields.size as Vec3)), world);
}

/** The parts that overlap an anchor by more than a touch, in rising order. */
export function findBedrock(scene: BakedScene, level: ResolvedLevel): Uint32Array {
  const bedrock = new Set<number>();
  for (const volume of level.objects.filter(({ kind }) => kind === 'anchor').map(anchorVolume)) {
    for (const index of objectTree(scene).overlapping(boundsOfPoints(volume.vertices))) {
      const { pose, firstPart, prop } = scene.objects[index];
      if (prop) continue;
      const asset = scene.assets[scene.objects[index].asset];
      const local = poseConvex(volume, invertPose(pose));
      for (const row of partTree(asset).overlapping(boundsOfPoints(local.vertices))) {
        const overlaps = hullsOfPart(asset, row).map((hull) => intersectConvexes(hull, local));
        if (overlaps.some((overlap) => overlap && convexThickness(overlap) > TOUCH * (1 + 1e-6)))
          bedrock.add(firstPart + row);
      }
    }
  }
  return Uint32Array.from(bedrock).sort();
}
