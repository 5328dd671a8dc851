import { applyPose, rotate } from '../geometry/pose.ts';
import { normalize, vectorAt } from '../geometry/vector.ts';
import type { BehaviourHost, Blow } from './behaviour.ts';

/** For a part that breaks because another did: it leaves outward from its object's upright axis. */
export function collapseBlow(host: Pick<BehaviourHost, 'structure' | 'poseOf'>, part: number, speed: number): Blow {
  const { structure } = host;
  const centroid = vectorAt(structure.assetOf(part).parts.centroids, structure.rowOf(part));
  const pose = host.poseOf(part);
  return {
    cause: 'collapse',
    point: applyPose(pose, centroid),
    direction: rotate(pose.rotation, normalize([centroid[0], 0, centroid[2]])),
    damage: 0,
    impulse: 0,
    speed,
  };
}
