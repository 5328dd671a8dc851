import { collisionsOf } from './collisions.ts';
import type { DeformableData } from './data.ts';
import { Denting } from './denting.ts';
import { pushOf, type Hit } from './push.ts';

/** The offsets that a hit leaves once it has frozen, on an object with nothing around it. */
export function previewHit(
  data: DeformableData,
  offsets: Float32Array | undefined,
  hit: Hit,
  toughness = 1,
): Float32Array {
  const dented = offsets?.slice() ?? new Float32Array(data.skeleton.positions.length);
  const push = pushOf(data, dented, hit, toughness);
  if (!push) return dented;
  const denting = new Denting(data, dented);
  const collide = collisionsOf(data);
  denting.push(push);
  while (denting.step(collide));
  return dented;
}
