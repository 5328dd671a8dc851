import { ZERO } from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import { HEAP_ROW, type Frame } from '../runtime/frame.ts';
import type { Impact } from '../runtime/state/changes.ts';
import { heapRow, volumeIn } from '../runtime/state/heaps.ts';
import { barRow } from '../runtime/state/joints.ts';
import { isParted } from '../runtime/state/record.ts';
import type { World } from '../runtime/world.ts';
import { GROUND } from '../structure/bonds.ts';
import { objectsUnder } from '../structure/families.ts';
import { BROKEN } from '../structure/holders.ts';
import { IslandWriter } from './island-writer.ts';
import { BLOW_CAUSES, OBJECT_EVENTS, packFloats, type UpdateDraft } from './messages.ts';

/** Of the collisions in one update, only this many of the loudest are sent. */
const LOUDEST = 4;
/** While islands move, wear of under this share of a part's strength waits up to so many seconds. Much of it ends in a break. */
const SLIGHT_WEAR = 0.25;
const WEAR_SECONDS = 1;

/** Remembers what the clients have been told, and turns each frame into what they have not. */
export class UpdateWriter {
  private readonly world: World;
  private readonly holders: Int32Array;
  private readonly damage: Float64Array;
  private readonly cracked: Uint8Array;
  private readonly islands: IslandWriter;
  /** Parts whose damage may have yet to be told. */
  private readonly worn = new Set<number>();
  /** The strata of the cells that have been told, by place. */
  private readonly strata = new Map<string, readonly number[]>();
  private tick: number;
  private nextWear = 0;
  /** As text, as they were last told. The balls are undefined where not every client has been told the same. */
  private spent: string;
  private balls: string | undefined = '';
  /** Each row as text, in order. */
  private bars: string[];

  constructor(world: World) {
    const { structure } = world;
    this.world = world;
    this.spent = [...world.simulation.state.spent].join();
    this.bars = world.simulation.state.bars.map((bar) => barRow(bar).join());
    this.islands = new IslandWriter(world.simulation.state);
    this.tick = world.tick;
    this.holders = structure.holders.slice();
    this.damage = structure.damage.slice();
    this.cracked = structure.cut.map((cut, bond) => Number(cut && !isParted(structure, bond)));
  }

  /** Undefined where there is nothing to tell. Before a client joins, nothing is held back, so that all go on from one record. */
  write(frame: Frame, isJoining = false): UpdateDraft | undefined {
    const { tick, timeStep } = this.world.simulation.state;
    const [ticks, wasMoving] = [tick - this.tick, this.islands.isMoving];
    this.tick = tick;
    const islands = this.islands.write(ticks * timeStep);
    const { isMoving } = this.islands;
    if (isJoining) this.islands.forgetTracks();
    const isWearDue = isJoining || !isMoving || tick >= this.nextWear;
    if (isWearDue) this.nextWear = tick + WEAR_SECONDS / timeStep;
    const spent = [...this.world.simulation.state.spent];
    const draft: UpdateDraft = {
      b: this.breaks(frame),
      ...this.partChanges(frame),
      d: this.wear(frame, isWearDue),
      ...islands,
      r: frame.records.map(({ object, entry }) => [object, entry ? packFloats(entry) : null]),
      p: this.heaps(frame),
      e: this.events(frame),
      x: packFloats(worthSending(frame.impacts).flatMap(impactRow)),
      l: landingRuns(frame),
      n: frame.strains.map(({ material, point, share }) => [material, packFloats([...point, share])]),
    };
    const told: [string, unknown][] = Object.entries(draft).filter(
      ([, value]) => (value as ArrayLike<unknown>).length > 0,
    );
    if (this.spent !== (this.spent = spent.join())) told.push(['s', spent]);
    const bars = this.barChanges();
    if (bars) told.push(['j', bars]);
    if (this.balls !== (this.balls = frame.balls.join())) told.push(['o', packFloats(frame.balls)]);
    // A client that joins gets the damage record in place of this update, and that has no balls.
    if (isJoining && frame.balls.length > 0) this.balls = undefined;
    // Even an empty update tells a client that its predictions hold.
    if (told.length === 0 && !(wasMoving && ticks > 0) && wasMoving === isMoving) return undefined;
    return Object.fromEntries(isMoving ? [...told, ['t', ticks]] : told);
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

  private partChanges(frame: Frame): Pick<UpdateDraft, 'h' | 'c'> {
    const { structure } = this.world;
    const parts = [...frame.parts.toSorted()];
    const moved = parts.filter((part) => this.holders[part] !== structure.holders[part]);
    const toggled: number[] = [];
    for (const part of parts) {
      this.holders[part] = structure.holders[part];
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
      c: toggled,
    };
  }

  private wear({ parts }: Frame, isAllDue: boolean): [number, number][] {
    const { structure } = this.world;
    for (const part of parts) this.worn.add(part);
    const told: [number, number][] = [];
    for (const part of isAllDue ? this.worn : parts) {
      const added = structure.damage[part] - this.damage[part];
      if (!isAllDue && added > 0 && added < SLIGHT_WEAR * structure.strengthOf(part)) continue;
      this.worn.delete(part);
      if (added !== 0) told.push([part, (this.damage[part] = structure.damage[part])]);
    }
    return told;
  }

  private barChanges(): UpdateDraft['j'] {
    const rows = this.world.simulation.state.bars.map(barRow);
    const known = this.bars;
    this.bars = rows.map((row) => row.join());
    if (known.join() === this.bars.join()) return undefined;
    const indices = new Map(known.map((text, index) => [text, index]));
    return rows.map((row, at) => indices.get(this.bars[at]) ?? row);
  }

  private heaps({ heaps }: Frame): number[][] {
    // A cell that was emptied and filled again is in the frame twice.
    const places = new Map<string, number[]>();
    for (let at = 0; at < heaps.length; at += HEAP_ROW) {
      const place = [...heaps.subarray(at, at + 3)];
      places.set(place.join(), place);
    }
    return Array.from(places, ([place, [x, z, base]]) => {
      const cell = this.world.simulation.state.heaps.cellOf([x, z, base, GROUND]);
      const known = this.strata.get(place) ?? [];
      if (cell.strata.length > 0) this.strata.set(place, cell.strata);
      else this.strata.delete(place);
      const isKnown = (at: number): boolean => at % 2 === 1 && volumeIn(known, cell.strata[at - 1]) === cell.strata[at];
      return heapRow({ ...cell, strata: cell.strata.map((value, at) => (isKnown(at) ? 0 : value)) });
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

function landingRuns({ landings }: Frame): UpdateDraft['l'] {
  const runs: [string, number[]][] = [];
  for (const { material, point, mass, speed } of landings) {
    if (runs.at(-1)?.[0] !== material) runs.push([material, []]);
    runs.at(-1)![1].push(...point, mass, speed);
  }
  return runs.map(([material, rows]) => [material, packFloats(rows)]);
}

function worthSending(impacts: readonly Impact[]): Impact[] {
  const collisions = impacts.filter(({ cause }) => cause === 'impact').sort((a, b) => b.energy - a.energy);
  return [...impacts.filter(({ cause }) => cause !== 'impact'), ...collisions.slice(0, LOUDEST)];
}

function impactRow({ cause, point, direction = ZERO, radius = 0, energy }: Impact): number[] {
  return [BLOW_CAUSES.indexOf(cause), ...point, ...direction, radius, energy];
}
