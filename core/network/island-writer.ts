import { clamp, length } from '../geometry/vector.ts';
import { VELOCITY } from '../physics/body.ts';
import type { Island } from '../runtime/state/islands.ts';
import type { State } from '../runtime/state/state.ts';
import { GRAVITY } from '../structure/materials.ts';
import type { UpdateDraft } from './messages.ts';
import { gapBetween, predict, roundedCenter, trackOf, writeCorrection, type Track } from './tracks.ts';

/** An island may be shown this many metres off, and as much more as it moves in this many seconds. */
const LEEWAY = 0.008;
const LEEWAY_SECONDS = 0.01;
/** The budget: only so many islands are corrected in a second, the most noticeable first. */
const CORRECTIONS_PER_SECOND = 900;
/** An island that is this many metres off is corrected whatever the budget. */
const GLARING = 0.15;

/** What the clients know of an island. */
interface Told {
  /** The state in which it rests, or else the track that it follows. */
  rest?: readonly number[];
  track?: Track;
  /** Its true speed upwards at the update before, which tells how freely it falls. */
  rise: number;
}

/** Predicts islands as the clients do, and tells them only where that goes wrong. */
export class IslandWriter {
  /** Whether any island moved at the last update. */
  isMoving = false;
  private readonly state: State;
  private readonly told = new Map<Island, Told>();

  constructor(state: State) {
    this.state = state;
  }

  /** For a client that has just joined, and knows no track: the next ones are sent whole. */
  forgetTracks(): void {
    for (const told of this.told.values()) told.track = undefined;
  }

  /** `elapsed` is the seconds since the update before. */
  write(elapsed: number): Pick<UpdateDraft, 'i' | 'm'> {
    const { islands, tick, timeStep, pace } = this.state;
    const seconds = tick * timeStep;
    for (const island of this.told.keys()) if (islands[island.id] !== island) this.told.delete(island);
    const rows: number[][] = [];
    const wrong: { id: number; told: Told; track: Track; gap: number; rank: number }[] = [];
    this.isMoving = false;
    for (const island of islands) {
      if (!island) continue;
      const { id, reach, body } = island;
      const isNew = !this.told.has(island);
      if (isNew) this.told.set(island, { rise: body.state[VELOCITY + 1] });
      const told = this.told.get(island)!;
      if (!body.awake) {
        if (told.rest?.every((value, at) => value === body.state[at])) continue;
        rows.push([id, ...body.pivot, ...body.state]);
        this.told.set(island, { rest: [...body.state], rise: 0 });
        continue;
      }
      this.isMoving = true;
      if (isNew) rows.push([id, ...body.pivot]);
      const fall = elapsed > 0 ? clamp((told.rise - body.state[VELOCITY + 1]) / elapsed, 0, GRAVITY) : 0;
      Object.assign(told, { rest: undefined, rise: body.state[VELOCITY + 1] });
      // Where physics has fallen behind, the body is told where it is heading, as a frame shows it.
      const stepped = seconds - pace.counts.owed * timeStep;
      const track = predict(trackOf(body.state, roundedCenter(body.center), stepped, fall), seconds);
      const gap = told.track ? gapBetween(track, predict(told.track, seconds), reach) : Infinity;
      const leeway = LEEWAY + LEEWAY_SECONDS * (length(track.velocity) + reach * length(track.spin));
      if (gap > Math.min(leeway, GLARING))
        wrong.push({ id, told, track, gap, rank: (gap / leeway) * Math.sqrt(reach) });
    }

    const bytes: number[] = [];
    const ranked = wrong.filter(({ gap }) => gap <= GLARING).sort((a, b) => b.rank - a.rank);
    const urgent = wrong.filter(({ gap }) => gap > GLARING);
    const room = Math.max(Math.ceil(CORRECTIONS_PER_SECOND * elapsed) - urgent.length, 0);
    for (const { id, told, track } of [...urgent, ...ranked.slice(0, room)])
      told.track = writeCorrection(bytes, { id, track, known: told.track });
    return { i: rows, m: new Uint8Array(bytes) };
  }
}
