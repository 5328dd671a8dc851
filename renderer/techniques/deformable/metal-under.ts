import {
  addScaled,
  conjugate,
  deformableTechnique,
  isAssetOf,
  raycastMesh,
  rotate,
  unapplyPose,
  type BakedScene,
  type DeformableData,
  type Vec3,
} from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { solidsAlong, type Hit } from '../../viewport/picking.ts';
import type { Ray } from '../../viewport/ray.ts';

export interface BakedMetal {
  /** Its index in the scene. */
  readonly index: number;
  readonly object: BakedScene['objects'][number];
  readonly data: DeformableData;
}

export function findMetal(scene: BakedScene | undefined, id: string): BakedMetal | undefined {
  const index = scene?.objects.findIndex((object) => object.id === id) ?? -1;
  const object = scene?.objects[index];
  const asset = object && scene.assets[object.asset];
  return object && isAssetOf(deformableTechnique, asset) ? { index, object, data: asset.data } : undefined;
}

/** What the ray meets first, if that is deformable. */
export function metalUnder(ray: Ray): (Hit & BakedMetal) | undefined {
  const [hit] = solidsAlong(ray);
  const metal = hit && findMetal(useBake.getState().scene, hit.shape.id);
  return metal && { ...hit, ...metal };
}

/** The ray in the object's asset space. */
export function aimAt({ object: { pose } }: BakedMetal, { origin, direction }: Ray): Ray {
  return { origin: unapplyPose(pose, origin), direction: rotate(conjugate(pose.rotation), direction) };
}

/** Where the ray meets the undented metal, in the world. */
export function pointOnMetal(metal: BakedMetal, ray: Ray): Vec3 | undefined {
  const { origin, direction } = aimAt(metal, ray);
  const hit = raycastMesh(metal.data.physics, origin, direction);
  return hit && addScaled(ray.origin, ray.direction, hit.distance);
}
