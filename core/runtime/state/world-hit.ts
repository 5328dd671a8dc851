import { addScaled, distance, normalize, subtract, type Vec3 } from '../../geometry/vector.ts';
import type { Queries } from './queries.ts';

export interface WorldHit {
  /** Its id; absent for the ground plane and for heaps. */
  readonly object?: string;
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly distance: number;
}

/** @internal Where a shot through `toward` would stop. */
export function findHit(queries: Queries, from: Vec3, toward: Vec3): WorldHit | undefined {
  const direction = normalize(subtract(toward, from));
  const hit = distance(from, toward) > 0 ? queries.raycast(from, direction) : undefined;
  if (!hit) return undefined;
  return {
    object: queries.structure.scene.objects[hit.object]?.id,
    point: addScaled(from, direction, hit.distance),
    normal: hit.normal,
    distance: hit.distance,
  };
}
