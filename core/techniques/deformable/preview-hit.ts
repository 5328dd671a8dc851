import { raycastMesh } from '../../geometry/mesh/raycast-mesh.ts';
import { addScaled, type Vec3 } from '../../geometry/vector.ts';
import { collisionsOf } from './collisions.ts';
import type { DeformableData } from './data.ts';
import { dentedPhysicsMesh } from './dented-shape.ts';
import { Denting } from './denting.ts';
import { pushOf, type Hit } from './push.ts';

/** A hit that is aimed along a ray in asset space, and lands on the surface as earlier dents have left it. */
export interface AimedHit extends Pick<Hit, 'cause' | 'direction' | 'impulse'> {
  readonly origin: Vec3;
}

/** The offsets that a hit leaves once it has frozen, on an object with nothing around it. */
export function previewHit(
  data: DeformableData,
  offsets: Float32Array | undefined,
  hit: AimedHit,
  toughness = 1,
): Float32Array {
  const dented = offsets?.slice() ?? new Float32Array(data.skeleton.positions.length);
  const landing = raycastMesh(dentedPhysicsMesh(data, dented), hit.origin, hit.direction);
  const point = landing && addScaled(hit.origin, hit.direction, landing.distance);
  const push = point && pushOf(data, dented, { ...hit, point }, toughness);
  if (!push) return dented;
  const denting = new Denting(data, dented);
  const collide = collisionsOf(data);
  denting.push(push);
  while (denting.step(collide));
  return dented;
}
