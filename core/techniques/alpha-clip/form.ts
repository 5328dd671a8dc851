import { boundsCenter, boundsSize } from '../../geometry/bounds.ts';
import { applyPose, conjugate, rotate, type Pose } from '../../geometry/pose.ts';
import { add, addScaled, normalize, scale, subtract, UP, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import { assetBounds } from '../../structure/asset-trees.ts';
import { GRAVITY } from '../../structure/materials.ts';
import type { Structure } from '../../structure/structure.ts';
import type { SceneReader } from '../behaviour.ts';
import { ONLY_CHIPS, type Break, type Form } from '../form.ts';
import { isConsumed, isRazed } from './damage-entry.ts';
import { RESTING_ROW, type AlphaClipData } from './data.ts';

/** How far a chunk's way out leans away from its building, and upward. */
export const LAUNCH_LEAN = 0.5;
/** Its speed, in shares of the jump that clears its own size; and the blast's speed over what that adds. */
export const SLOWEST_LAUNCH = 0.9;
export const FASTEST_LAUNCH = 1.2;
export const BLAST_LAG = 3;

export function alphaClipForm(scene: SceneReader<AlphaClipData>): Form {
  const { structure } = scene;
  return {
    /** A chunk stays whole. One that a demolition takes leaves nothing: the view burns or dissolves it. */
    remains(broken) {
      const { part } = broken;
      if (isConsumed(scene.entryOf(structure.objectOf[part]), structure.rowOf(part))) return ONLY_CHIPS;
      return { pieces: 1, resting: restingPose(scene, part), launch: launch(structure, broken) };
    },
    shapeOf(object, entry) {
      if (entry && entry.length !== 1 + structure.assetOfObject(object).parts.count)
        throw new InputError(`the damage of "${structure.scene.objects[object].id}" is for another number of chunks.`);
      return { razed: isRazed(entry) };
    },
  };
}

/** A chunk sits in a socket, so it must jump out of the building, far enough to clear its own size. */
function launch(structure: Structure, { part, blow, random }: Break): Vec3 {
  const { pose } = structure.scene.objects[structure.objectOf[part]];
  const middle = applyPose(pose, boundsCenter(assetBounds(structure.assetOf(part))));
  const jump = Math.sqrt(GRAVITY * Math.max(...boundsSize(structure.boxOf(part))));
  const [x, , z] = addScaled(subtract(structure.centroidOf(part), middle), random.direction(), 0.02 * jump * jump);
  const outward = normalize([x, 0, z]);
  if (blow.cause === 'collapse') return scale(outward, random.between(0.5, 0.9) * jump);
  // The way that a shot came in is known to be open.
  const open = blow.cause === 'shot' ? addScaled(scale(outward, LAUNCH_LEAN), blow.direction, -1) : outward;
  const way = addScaled(addScaled(normalize(open), UP, LAUNCH_LEAN), random.direction(), 0.2);
  return scale(way, random.between(SLOWEST_LAUNCH, FASTEST_LAUNCH) * jump + (blow.blast ? blow.speed / BLAST_LAG : 0));
}

function restingPose(scene: SceneReader<AlphaClipData>, part: number): Pose {
  const { structure } = scene;
  const asset = structure.assetOf(part);
  const at = RESTING_ROW * structure.rowOf(part);
  const [x, y, z, ...turn] = scene.dataOf(structure.objectOf[part]).resting.subarray(at, at + RESTING_ROW);
  const baked: Pose = { position: [x, y, z], rotation: [turn[0], turn[1], turn[2], turn[3]] };

  // It was baked for level ground at the building's base; the real ground may lie higher or lower.
  const { pose, bounds } = structure.scene.objects[structure.objectOf[part]];
  const centre = applyPose(baked, vectorAt(asset.parts.centroids, structure.rowOf(part)));
  const underside = applyPose(pose, [centre[0], assetBounds(asset).min[1], centre[2]]);
  const above = boundsSize(bounds)[1] / 2;
  const drop = scene.groundDistance(addScaled(underside, UP, above), scale(UP, -1), 100 * above) - above;
  if (drop === Infinity) return baked;
  return { ...baked, position: add(baked.position, rotate(conjugate(pose.rotation), scale(UP, -drop))) };
}
