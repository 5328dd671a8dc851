import { conjugate, multiplyRotations, normalizeRotation, type Quat } from '../geometry/pose.ts';
import { addScaled, clamp, subtract, type Vec3 } from '../geometry/vector.ts';
import { STATE_SIZE } from '../physics/body.ts';
import type { Island } from '../runtime/state/islands.ts';
import type { Queries } from '../runtime/state/queries.ts';
import { ISLAND_ROW } from '../runtime/state/record.ts';
import type { State } from '../runtime/state/state.ts';
import { malformedMessage, type Update } from './messages.ts';
import { mirrorUpdate } from './mirror.ts';
import { gapBetween, predict, readCorrections, stateOf, trackOf, type Track } from './tracks.ts';

/** A correction of under this many metres is spread over this many seconds, so that a slow island does not twitch. */
const SLIGHT = 0.04;
const SLOW_FADE = 0.1;
/** Any other is a collision, and is made by its own moment, but in no fewer seconds than this. */
const QUICK_FADE = 1 / 30;

/** An island is shown on its track, plus what is left of the step from where it was shown before. */
interface Motion {
  readonly track: Track;
  /** The exact state in which it ends, if it has come to rest. */
  readonly rest?: readonly number[];
  readonly shift: Vec3;
  readonly turn: Quat;
  readonly fade: number;
  /** Seconds of the fade. */
  left: number;
}

/** Moves a client's islands along the server's tracks, and from one track to the next without a jump. */
export class IslandMotion {
  private readonly state: State;
  private readonly queries: Queries;
  private readonly motions = new Map<Island, Motion>();
  /** The last for each id, which the next is told against. */
  private readonly tracks = new Map<number, Track>();

  constructor(state: State, queries: Queries) {
    this.state = state;
    this.queries = queries;
  }

  clear(): void {
    this.motions.clear();
    this.tracks.clear();
  }

  /** The state in which an island will rest, while it is still on its way there. */
  restOf(id: number): readonly number[] | undefined {
    return this.motions.get(this.state.islands[id]!)?.rest;
  }

  /** Applies a whole update of the moment `seconds`, while `now` is shown. Both are on the server's clock. */
  follow(update: Update, seconds: number, now: number): void {
    const tracks = readCorrections(update.m ?? new Uint8Array(), seconds, (id) => this.tracks.get(id));
    const rows = update.i.map((row) => {
      if (row.length === ISLAND_ROW) return row;
      if (!tracks.has(row[0])) throw malformedMessage();
      return [...row, ...stateOf(tracks.get(row[0])!)];
    });
    mirrorUpdate(this.state, this.queries, { ...update, i: rows });
    const { islands } = this.state;
    for (const [id, track] of tracks) {
      if (!islands[id]) continue;
      this.tracks.set(id, track);
      this.steer(islands[id], track, now);
    }
    for (const [id, ...row] of rows) {
      const [island, rest] = [islands[id], row.slice(3)];
      if (island && !tracks.has(id)) this.steer(island, trackOf(rest, island.body.center, seconds), now, rest);
    }
  }

  /** One of the client's ticks, which ends at `now`. */
  step(now: number): void {
    for (const [island, motion] of this.motions) {
      const { body } = island;
      if (this.state.islands[island.id] !== island) {
        this.motions.delete(island);
        continue;
      }
      body.awake = !motion.rest || motion.left > 0;
      motion.left = Math.max(motion.left - this.state.timeStep - 1e-9, 0);
      const shown = (motion.left === 0 && motion.rest) || stateOf(shownAt(motion, now));
      for (let i = 0; i < STATE_SIZE; i++) [body.before[i], body.state[i]] = [body.state[i], shown[i]];
      if (body.awake) continue;
      this.motions.delete(island);
      this.state.note({ type: 'moved', body, island });
    }
  }

  private steer(island: Island, track: Track, now: number, rest?: readonly number[]): void {
    const [shown, aim] = [trackOf(island.body.state, track.center, now), predict(track, now)];
    const isSlight = gapBetween(shown, aim, island.reach) < SLIGHT;
    const fade = isSlight && !rest ? SLOW_FADE : clamp(Math.abs(track.seconds - now), QUICK_FADE, SLOW_FADE);
    const shift = subtract(shown.position, aim.position);
    const turn = multiplyRotations(shown.rotation, conjugate(aim.rotation));
    this.motions.set(island, { track, rest, shift, turn, fade, left: fade });
  }
}

function shownAt({ track, shift, turn: [x, y, z, w], fade, left }: Motion, now: number): Track {
  const aim = predict(track, now);
  const share = left / fade;
  // Of the two quaternions of a turn, the one that goes the short way round.
  const part = w < 0 ? -share : share;
  const turn: Quat = [x * part, y * part, z * part, w * part + 1 - share];
  return {
    ...aim,
    position: addScaled(aim.position, shift, share),
    rotation: normalizeRotation(multiplyRotations(turn, aim.rotation)),
  };
}
