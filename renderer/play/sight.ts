import { Box3, Frustum, Matrix4 } from 'three';
import type { Bounds } from '../../core/index.ts';

/** Whether a camera sees any of an object, given its projection times its view matrix. */
export function sightTest(viewProjection: readonly number[]): (object: { readonly bounds: Bounds }) => boolean {
  const frustum = new Frustum().setFromProjectionMatrix(new Matrix4().fromArray(viewProjection));
  return ({ bounds }) => frustum.intersectsBox(new Box3().setFromArray([...bounds.min, ...bounds.max]));
}
