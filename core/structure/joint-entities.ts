import { applyPose } from '../geometry/pose.ts';
import { distance, type Vec3 } from '../geometry/vector.ts';
import { objectsUnder } from './families.ts';
import type { BakedScene, SceneEntity } from './scene.ts';

type JointFields = {
  readonly a: string;
  readonly b?: string;
  /** N. Absent where it never tears. */
  readonly strength?: number;
};
/** In a scene the limits rise, and are degrees about the y axis of the entity's pose, however it was mirrored. */
export type HingeFields = JointFields & { readonly limits?: readonly [number, number] };
export type RopeFields = JointFields & { readonly from: Vec3; readonly to: Vec3; readonly length?: number };

export type HingeEntity = SceneEntity & { readonly kind: 'hinge'; readonly fields: HingeFields };
export type RopeEntity = SceneEntity & { readonly kind: 'rope'; readonly fields: RopeFields };
export type JointEntity = HingeEntity | RopeEntity;

export function jointEntities({ entities }: BakedScene): JointEntity[] {
  return entities.filter((entity): entity is JointEntity => entity.kind === 'hinge' || entity.kind === 'rope');
}

/** The indices of the objects at each end. `b` is empty for the ground or a fixed point. */
export function jointObjects(scene: BakedScene, { fields: { a, b } }: JointEntity): { a: number[]; b: number[] } {
  return { a: objectsUnder(scene, a), b: b === undefined ? [] : objectsUnder(scene, b) };
}

/** In rest space. */
export function ropeSpan({ pose, scale, fields }: RopeEntity): { from: Vec3; to: Vec3; length: number } {
  const [from, to] = [fields.from, fields.to].map(([x, y, z]) =>
    applyPose(pose, [x * scale[0], y * scale[1], z * scale[2]]),
  );
  return { from, to, length: fields.length ?? distance(from, to) };
}
