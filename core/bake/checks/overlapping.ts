import { boundsVolume, intersect } from '../../geometry/bounds.ts';
import { unapplyPose, type Pose } from '../../geometry/pose.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { isInParts, objectTree } from '../../structure/asset-trees.ts';
import type { Asset } from '../../structure/asset.ts';
import type { Structure } from '../../structure/structure.ts';
import type { Finding } from './check.ts';

/** Less is how objects are joined; more is most often a copy that was never moved. */
const BURIED_SHARE = 0.5;
const MOST_SAMPLES = 64;

function contains(asset: Asset, pose: Pose, point: Vec3): boolean {
  return isInParts(asset, unapplyPose(pose, point), 1e-9);
}

/** Whether most of one object lies in another, judged by the centres of some of its parts. */
function isBuried(structure: Structure, inner: number, outer: number): boolean {
  const { [inner]: small, [outer]: large } = structure.scene.objects;
  const [smallVolume, largeVolume] = [boundsVolume(small.bounds), boundsVolume(large.bounds)];
  // Of two equal objects, the later one is named.
  if (smallVolume > largeVolume || (smallVolume === largeVolume && inner <= outer)) return false;
  if (boundsVolume(intersect(small.bounds, large.bounds)) <= BURIED_SHARE * smallVolume) return false;
  const parts = structure.partsOf(inner);
  const samples = parts.filter((_, row) => row % Math.ceil(parts.length / MOST_SAMPLES) === 0);
  const asset = structure.assetOfObject(outer);
  const inside = samples.filter((part) => contains(asset, large.pose, structure.centroidOf(part)));
  return inside.length > BURIED_SHARE * samples.length;
}

export function overlapping(structure: Structure): Finding[] {
  const { scene } = structure;
  return scene.objects.flatMap(({ id, bounds }, inner) => {
    const near = objectTree(scene).overlapping(bounds);
    const outer = near.find((other) => isBuried(structure, inner, other));
    if (outer === undefined) return [];
    return {
      object: id,
      other: scene.objects[outer].id,
      message: `most of it overlaps ${JSON.stringify(scene.objects[outer].id)}. Move it, or delete it.`,
    };
  });
}
