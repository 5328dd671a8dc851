import { addScaled, distance, normalize, subtract, type Vec3 } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import type { GameCollider } from '../../physics/game-port.ts';
import { NO_PART } from '../../structure/pick.ts';
import type { Queries } from './queries.ts';

export interface WorldHit {
  /** Its id; absent for the ground plane, for heaps and for the game's colliders. */
  readonly object?: string;
  /** Its number in the scene, where a part was hit. */
  readonly part?: number;
  /** That of the part, or of most of a heap there. */
  readonly material?: string;
  /** One of the game's, which `affects` picked. */
  readonly collider?: GameCollider;
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly distance: number;
}

export interface RaycastOptions {
  /** In metres. By default the ray has no end. */
  readonly maxDistance?: number;
  /** Gets each hit in turn, nearest first, and returns false to let the ray go on. */
  readonly filter?: (hit: WorldHit) => boolean;
}

/** A ray goes on from this far before a part that it passes, to meet any that starts there too, or this far after a surface. In metres. */
const BEFORE = 1e-6;
const AFTER = 1e-4;

/** @internal Where a shot through `toward` would stop. */
export function findHit(
  queries: Queries,
  from: Vec3,
  toward: Vec3,
  { maxDistance = Infinity, filter }: RaycastOptions = {},
): WorldHit | undefined {
  if (!(maxDistance >= 0)) throw new InputError(`raycast: maxDistance is ${maxDistance}. Give metres, from 0 up.`);
  if (!(distance(from, toward) > 0 && distance(from, toward) < Infinity)) return undefined;
  const direction = normalize(subtract(toward, from));
  const games = (queries.game?.hitsAlong(from, direction, maxDistance) ?? []).map((hit): WorldHit => ({
    ...hit,
    point: addScaled(from, direction, hit.distance),
  }));
  const stops = (hit: WorldHit): boolean => !filter || filter(hit);
  for (const hit of levelHits(queries, from, direction, maxDistance)) {
    while (games.length > 0 && games[0].distance < hit.distance) {
      const nearer = games.shift()!;
      if (stops(nearer)) return nearer;
    }
    if (stops(hit)) return hit;
  }
  return games.find(stops);
}

/** Nearest first, and each part once. */
function* levelHits(queries: Queries, from: Vec3, direction: Vec3, reach: number): Generator<WorldHit> {
  const { structure, state } = queries;
  const passed = new Set<number>();
  for (let start = 0; start <= reach;) {
    const hit = queries.raycast(addScaled(from, direction, start), direction, reach - start, 'all', { passed });
    if (!hit) return;
    const { part, object, normal, isHeap } = hit;
    const along = start + hit.distance;
    const point = addScaled(from, direction, along);
    const typical = isHeap ? state.heaps.typicalPartAt(state.scene, point) : part;
    yield {
      object: state.scene.objects[object]?.id,
      part: part === NO_PART ? undefined : part,
      material: typical === NO_PART ? undefined : structure.materialOf(typical).id,
      point,
      normal,
      distance: along,
    };
    if (part !== NO_PART) passed.add(part);
    start = part === NO_PART ? along + AFTER : Math.max(along - BEFORE, start);
  }
}
