import { boundsAround } from '../../../geometry/bounds.ts';
import { faceNormal } from '../../../geometry/convex.ts';
import { rotate, unapplyPose } from '../../../geometry/pose.ts';
import { mixSeed, Random } from '../../../geometry/random.ts';
import { addScaled, distance, DOWN, normalize, scale, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import { partTree } from '../../../structure/asset-trees.ts';
import type { Asset } from '../../../structure/asset.ts';
import { hullsOfPart } from '../../../structure/parts.ts';
import type { BehaviourHost, Blow } from '../../behaviour.ts';
import { Role } from '../kinds.ts';

/** A shot shakes tiles loose about this far from where it lands, in metres, and no blow does further than the most. */
const SHOT_REACH = 0.7;
const MOST_REACH = 2;
/** The impulse, in N·s, below which an impact shakes none, so that one sliding tile does not start the rest. */
const LEAST_IMPULSE = 120;
/** A tile starts off down the slope at about this speed, in m/s, and hops clear of the course below at this one. */
const SLIDE = 2.2;
const HOP = 0.9;

function reachOf({ cause, impulse, damage }: Blow): number {
  if (cause === 'shot' || cause === 'blast') return damage > 0 ? SHOT_REACH : 0;
  return impulse < LEAST_IMPULSE ? 0 : Math.min(SHOT_REACH * Math.sqrt(impulse / LEAST_IMPULSE), MOST_REACH);
}

/** Shakes loose the tiles round a blow on any part of a roof. */
export function joltTiles(host: BehaviourHost, struck: number, blow: Blow): void {
  const { structure } = host;
  const reach = reachOf(blow);
  if (reach === 0 || structure.bondsOf(struck).every((bond) => structure.cut[bond])) return;
  const [asset, pose] = [structure.assetOf(struck), host.poseOf(struck)];
  const point = unapplyPose(pose, blow.point);
  const firstPart = struck - structure.rowOf(struck);
  for (const row of partTree(asset).overlapping(boundsAround(point, reach))) {
    const tile = firstPart + row;
    if (asset.parts.roles[row] !== Role.tile || structure.holders[tile] !== structure.holders[struck]) continue;
    const random = new Random(mixSeed(structure.scene.settings.seed, row));
    if (distance(vectorAt(asset.parts.centroids, row), point) > reach * random.between(0.7, 1.3)) continue;
    const under = undersideOf(asset, row);
    const downhill = normalize(addScaled(DOWN, under, under[1]));
    const velocity = addScaled(scale(downhill, SLIDE * random.between(0.7, 1.3)), under, -HOP);
    host.loosen(tile, rotate(pose.rotation, velocity));
  }
}

/** The normal of the face that it lies on. */
function undersideOf(asset: Asset, row: number): Vec3 {
  const [hull] = hullsOfPart(asset, row);
  return hull.tags.map((_, face) => faceNormal(hull, face)).reduce((low, each) => (each[1] < low[1] ? each : low));
}
