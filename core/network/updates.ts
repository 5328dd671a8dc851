import { ZERO } from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import { VELOCITY } from '../physics/body.ts';
import { HEAP_ROW, type Frame } from '../runtime/frame.ts';
import type { Impact } from '../runtime/state/changes.ts';
import { heapRow } from '../runtime/state/heaps.ts';
import type { Island } from '../runtime/state/islands.ts';
import { barRow } from '../runtime/state/joints.ts';
import { isParted } from '../runtime/state/record.ts';
import type { World } from '../runtime/world.ts';
import { GROUND } from '../structure/bonds.ts';
import { objectsUnder } from '../structure/families.ts';
import { BROKEN } from '../structure/holders.ts';
import { BLOW_CAUSES, OBJECT_EVENTS, packFloats, type UpdateDraft } from './messages.ts';

/** Of the collisions in one update, only this many of the loudest are sent. */
const LOUDEST = 4;

/** Remembers what the clients have been told, and turns each frame into what they have not. */
export class UpdateWriter {
  private readonly world: World;
  private readonly holders: Int32Array;
  private readonly damage: Float64Array;
  private readonly cracked: Uint8Array;
  /** The islands that the clients know, each with the state in which they know it to rest, if they do. */
  private readonly islands = new Map<Island, readonly number[] | undefined>();
  private spent = '';
  private balls = '';
  private bars = '';

  constructor(world: World) {
    const { structure } = world;
    this.world = world;
    this.spent = [...world.simulation.state.spent].join();
    this.bars = world.simulation.state.bars.map(barRow).join();
    this.holders = structure.holders.slice();
    this.damage = structure.damage.slice();
    this.cracked = structure.cut.map((cut, bond) => Number(cut && !isParted(structure, bond)));
  }

  /** Undefined where there is nothing to tell. */
  write(frame: Frame): UpdateDraft | undefined {
    const spent = [...this.world.simulation.state.spent];
    const draft: UpdateDraft = {
      b: this.breaks(frame),
      ...this.partChanges(frame),
      ...this.islandChanges(),
      r: frame.records.map(({ object, entry }) => [object, entry ? packFloats(entry) : null]),
      p: this.heaps(frame),
      e: this.events(frame),
      x: packFloats(worthSending(frame.impacts).flatMap(impactRow)),
      l: frame.landings.map(({ material, point, mass, speed }) => [material, packFloats([...point, mass, speed])]),
      n: frame.strains.map(({ material, point, share }) => [material, packFloats([...point, share])]),
    };
    const told = Object.entries(draft).filter(([, value]) => value.length > 0);
    if (this.spent !== (this.spent = spent.join())) told.push(['s', spent]);
    const bars = this.world.simulation.state.bars.map(barRow);
    if (this.bars !== (this.bars = bars.join())) told.push(['j', bars]);
    if (this.balls !== (this.balls = frame.balls.join())) told.push(['o', packFloats(frame.balls)]);
    return told.length > 0 ? Object.fromEntries(told) : undefined;
  }

  private breaks({ events }: Frame): number[][] {
    const runs: number[][] = [];
    let previous = 0;
    for (const event of events) {
      if (event.type !== 'break') continue;
      const cause = BLOW_CAUSES.indexOf(event.cause);
      if (runs.at(-1)?.[0] !== cause) runs.push([cause]);
      runs.at(-1)!.push(event.part - previous);
      previous = event.part;
      this.holders[event.part] = BROKEN;
      this.damage[event.part] = 0;
    }
    return runs;
  }

  private partChanges(frame: Frame): Pick<UpdateDraft, 'h' | 'd' | 'c'> {
    const { structure } = this.world;
    const parts = [...frame.parts.toSorted()];
    const moved = parts.filter((part) => this.holders[part] !== structure.holders[part]);
    const damaged = parts.filter((part) => this.damage[part] !== structure.damage[part]);
    const toggled: number[] = [];
    for (const part of parts) {
      this.holders[part] = structure.holders[part];
      this.damage[part] = structure.damage[part];
      for (const bond of structure.bondsOf(part)) {
        const cracked = Number(structure.cut[bond] && !isParted(structure, bond));
        if (this.cracked[bond] !== cracked) toggled.push(bond);
        this.cracked[bond] = cracked;
      }
    }
    return {
      h: [...groupBy(moved, (part) => structure.holders[part])].map(([holder, members]) => [
        holder,
        ...runsOf(members),
      ]),
      d: damaged.map((part) => [part, structure.damage[part]]),
      c: toggled,
    };
  }

  private islandChanges(): Pick<UpdateDraft, 'i' | 'm'> {
    const all = this.world.simulation.state.islands;
    for (const island of this.islands.keys()) if (all[island.id] !== island) this.islands.delete(island);
    const exact: number[][] = [];
    const moves: number[] = [];
    for (const island of all.filter((each) => each !== undefined)) {
      const { pivot, state, awake } = island.body;
      if (!awake && this.islands.get(island)?.every((value, at) => value === state[at])) continue;
      if (awake && this.islands.has(island)) moves.push(island.id, ...state.slice(0, VELOCITY));
      else exact.push([island.id, ...pivot, ...state]);
      this.islands.set(island, awake ? undefined : [...state]);
    }
    return { i: exact, m: packFloats(moves) };
  }

  private heaps({ heaps }: Frame): number[][] {
    return Array.from({ length: heaps.length / HEAP_ROW }, (_, row) => {
      const [x, z, base] = heaps.subarray(HEAP_ROW * row);
      return heapRow(this.world.simulation.state.heaps.cellOf([x, z, base, GROUND]));
    });
  }

  private events({ events }: Frame): UpdateDraft['e'] {
    return events.flatMap((event): NonNullable<UpdateDraft['e']> => {
      if (event.type === 'break') return [];
      if (event.type === 'signal') return [event.signal];
      const [object] = objectsUnder(this.world.scene, event.object);
      const type = OBJECT_EVENTS.indexOf(event.type === 'collapse' ? event.cause : event.type);
      return [[type, object, packFloats([...event.bounds.min, ...event.bounds.max])]];
    });
  }
}

/** Rising indices as pairs: the gap before a run, and its length. */
function runsOf(indices: readonly number[]): number[] {
  const runs: number[] = [];
  let end = 0;
  for (const index of indices) {
    if (index === end && runs.length > 0) runs[runs.length - 1]++;
    else runs.push(index - end, 1);
    end = index + 1;
  }
  return runs;
}

function worthSending(impacts: readonly Impact[]): Impact[] {
  const collisions = impacts.filter(({ cause }) => cause === 'impact').sort((a, b) => b.energy - a.energy);
  return [...impacts.filter(({ cause }) => cause !== 'impact'), ...collisions.slice(0, LOUDEST)];
}

function impactRow({ cause, point, direction = ZERO, radius = 0, energy }: Impact): number[] {
  return [BLOW_CAUSES.indexOf(cause), ...point, ...direction, radius, energy];
}
