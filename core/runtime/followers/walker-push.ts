import { boundsAround } from '../../geometry/bounds.ts';
import { add, dot, length, normalize, scale, subtract, type Vec3 } from '../../geometry/vector.ts';
import { NO_PART } from '../../structure/pick.ts';
import type { Action } from '../actions.ts';
import type { Queries } from '../state/queries.ts';

/** Of the hand, from the feet and from the middle of the body, in metres. */
const HAND_HEIGHT = 0.9;
const REACH = 0.55;
/** In newtons: it opens a wooden door in well under a second. */
const FORCE = 100;
const SECONDS = 0.1;
/** The cosine of the widest angle from the way ahead at which a leaf is in the way. */
const AHEAD = 0.3;

/** Turns walking against what hangs on a hinge into `push` actions, one after another. */
export class DoorPusher {
  readonly #queries: Queries;
  #lastTick = -Infinity;

  constructor(queries: Queries) {
    this.#queries = queries;
  }

  next(feet: Vec3, [x, , z]: Vec3): Action | undefined {
    const queries = this.#queries;
    const { state, structure } = queries;
    const hand = add(feet, [0, HAND_HEIGHT, 0]);
    // By the world's time, so that pushes do not pile up while it is paused.
    const isPushing = Math.abs(state.tick - this.#lastTick) < Math.round(SECONDS / state.timeStep);
    if (isPushing || !(x || z) || queries.islandsNear(boundsAround(hand, REACH)).length === 0) return undefined;
    const leaves = new Set(state.joints().flatMap(({ a, axis }) => (axis ? (state.islandOf(a)?.id ?? []) : [])));
    const part = queries.nearestPart(hand, REACH, (each) => leaves.has(structure.holders[each]));
    if (part === NO_PART) return undefined;
    const point = queries.nearestPoint(part, hand);
    const toward = subtract([point[0], hand[1], point[2]], hand);
    if (dot(toward, normalize([x, 0, z])) <= AHEAD * length(toward)) return undefined;
    this.#lastTick = state.tick;
    return { type: 'push', point, force: scale(normalize(toward), FORCE), seconds: SECONDS };
  }
}
