import { boundsAround, grow, overlaps, type Bounds } from '../../geometry/bounds.ts';
import { applyPose } from '../../geometry/pose.ts';
import { mixSeed, Random } from '../../geometry/random.ts';
import { add, addScaled, DOWN, length, normalize, scale, UP, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { memoize } from '../../memoize.ts';
import { poseOfBody, velocityAt } from '../../physics/body.ts';
import type { Asset } from '../../structure/asset.ts';
import { GROUND } from '../../structure/bonds.ts';
import { HEAP_CELL, HEAP_TILE } from '../../structure/heap-field.ts';
import { STANDING } from '../../structure/holders.ts';
import { GRAVITY } from '../../structure/materials.ts';
import { Trait } from '../../structure/parts.ts';
import { groundLevel } from '../../structure/scene.ts';
import type { Blow } from '../../techniques/behaviour.ts';
import type { Change, ChangeList } from '../state/changes.ts';
import { sceneryFloor, SWELL, typicalRowOf, type Deposit, type Heap } from '../state/heaps.ts';
import type { Queries } from '../state/queries.ts';
import type { State } from '../state/state.ts';
import { GENTLE_SPEED } from './force/impacts.ts';
import { Pouring } from './pouring.ts';
import { abyssOf } from './rest.ts';

/** A deposit flies in straight hops of this many seconds. */
const HOP = 0.125;
/** The bulk of a broken part flies slower than its chips: at this share of their speed, and no faster than this, in m/s. */
const BULK_SHARE = 0.3;
const FASTEST_BULK = 4;
/** Parts that break in one tick and one cube of this side, in metres, fly as one deposit. */
const BATCH = 1;
/** What a hop and a grain cost, against the budget of a second. */
const WORK_A_SECOND = 9000;
/** This share of that is left to bodies when as many move as may. */
const GIVEN_UP = 0.45;
/** A busy tick does only this share of the rest. */
const BUSY_SHARE = 0.4;
/** A blast digs a crater of this share of its radius. */
const CRATER = 0.7;

/** In kg for each swollen m³. */
const heapDensityOf = memoize(({ parts }: Asset): number => {
  const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);
  return sum(parts.masses) / sum(parts.volumes) / SWELL;
});

const mayTakeFloor = ({ type }: Change): boolean => ['broke', 'vanished', 'formed', 'entry'].includes(type);

/** Keeps the mass of broken parts: it flies, lands, and slides to the slope of a heap. */
export class Heaping {
  /** Floors whose load has changed since it was last taken. */
  readonly reloaded = new Set<number>();
  private readonly state: State;
  private readonly queries: Queries;
  private readonly pouring: Pouring;
  /** The deposits that this tick's breaks have begun. */
  private readonly batches = new Map<number, Deposit>();
  private batchTick = -1;
  private readonly changes: ChangeList;
  /** Floors may have gone unseen. */
  private isStale = true;

  constructor(state: State, queries: Queries) {
    this.state = state;
    this.queries = queries;
    this.pouring = new Pouring(state, queries, (cell, strata) => this.write(cell, strata));
    this.changes = state.follow();
  }

  /** For a part that is about to break. A chunk that lies whole where it falls is its own ruin. */
  deposit(part: number, blow: Blow): void {
    const { state, batches } = this;
    const { structure } = state;
    if (!state.scene.settings.ruins || structure.traits[part] & Trait.crumbling) return;
    if (this.batchTick !== state.tick) batches.clear();
    this.batchTick = state.tick;
    const body = state.islandOf(part)?.body;
    const position = body ? applyPose(poseOfBody(body), structure.centroidOf(part)) : structure.centroidOf(part);
    const [object, volume] = [structure.objectOf[part], SWELL * structure.volumeOf(part)];
    const key = mixSeed(
      object,
      Math.floor(position[0] / BATCH),
      Math.floor(position[1] / BATCH),
      Math.floor(position[2] / BATCH),
    );
    const batch = batches.get(key);
    if (batch?.object === object && batch.volume > 0) return void (batch.volume += volume);
    const way = addScaled(blow.direction, new Random(key + part).direction(), 0.6);
    const velocity = addScaled(
      body ? velocityAt(body, position) : ZERO,
      way,
      Math.min(BULK_SHARE * blow.speed, FASTEST_BULK),
    );
    batches.set(key, this.launch(object, volume, position, velocity));
  }

  /** After the state was replaced. These floors are still to be weighed. */
  restart(reloaded: readonly number[]): void {
    this.batches.clear();
    this.isStale = true;
    this.reloaded.clear();
    for (const floor of reloaded) this.reloaded.add(floor);
  }

  /** `crowding` is the share of the budget of colliders that is in use. */
  step(crowding = 0): void {
    const { heaps, timeStep, pace } = this.state;
    const changes = this.changes.take();
    const isStale = this.isStale || changes.some(mayTakeFloor);
    this.isStale = false;
    if (isStale && heaps.floors.size > 0) this.dropWithFloors();
    for (const change of changes) if (change.type === 'undermined') this.dropWithin(change.bounds);
    const { deposits } = heaps;
    if (deposits.length === 0) return;
    let work = WORK_A_SECOND * timeStep * (1 - GIVEN_UP * Math.min(crowding, 1)) * (pace.isBusy ? BUSY_SHARE : 1);
    for (const deposit of deposits) {
      if (deposit.ticks > 0) deposit.ticks--;
      else if (work > 0) work -= this.hop(deposit, work);
    }
    heaps.deposits = deposits.filter(({ volume }) => volume > 0);
  }

  /** Throws up the rubble round a blast. */
  scoop(center: Vec3, blastRadius: number): void {
    const radius = CRATER * blastRadius;
    const near = this.cellsWithin(boundsAround(center, radius));
    for (const cell of near) {
      const [x, z] = [cell.x * HEAP_CELL - center[0], cell.z * HEAP_CELL - center[2]];
      const rise = Math.sqrt(radius * radius - x * x - z * z);
      const dug = cell.base + cell.depth - (center[1] - rise);
      if (!(dug > 0 && cell.base < center[1] + rise)) continue;
      // At 45°, this carries it about a radius.
      const velocity = scale(addScaled(normalize([x, 0, z]), UP, 1), Math.sqrt((GRAVITY * blastRadius) / 2));
      this.lift(cell, Math.min(dug / cell.depth, 1), velocity);
    }
  }

  /** Takes that share of what the object gave out of the heaps. Gives the cells that have sunk. */
  takeBack(object: number, share: number): Heap[] {
    const { heaps } = this.state;
    for (const deposit of heaps.deposits) if (deposit.object === object) deposit.volume *= 1 - share;
    heaps.deposits = heaps.deposits.filter(({ volume }) => volume > 0);
    const cells = heaps.field
      .cells()
      .filter(({ strata }) => strata.some((value, at) => at % 2 === 0 && value === object));
    for (const cell of cells) this.thin(cell, (giver) => (giver === object ? share : 0));
    return cells;
  }

  /** In newtons, with the point where it acts. */
  loadOn(floor: number): { weight: number; point: Vec3 } {
    // prettier-ignore
    let mass = 0, moment = ZERO;
    for (const { x, z, base, strata } of this.state.heaps.floors.get(floor) ?? []) {
      for (let at = 0; at < strata.length; at += 2) {
        const own = strata[at + 1] * heapDensityOf(this.state.structure.assetOfObject(strata[at]));
        mass += own;
        moment = addScaled(moment, [x * HEAP_CELL, base, z * HEAP_CELL], own);
      }
    }
    return { weight: GRAVITY * mass, point: scale(moment, 1 / mass) };
  }

  private cellsWithin({ min, max }: Bounds): Heap[] {
    const { field } = this.state.heaps;
    const [fromX, , fromZ] = min.map((value) => Math.ceil(value / HEAP_CELL));
    const [toX, , toZ] = max.map((value) => Math.floor(value / HEAP_CELL));
    // A huge blast would have more columns to look at than there are cells.
    if (toX - fromX > 8 * HEAP_TILE) return field.cells();
    const cells: Heap[] = [];
    for (let x = fromX; x <= toX; x++) for (let z = fromZ; z <= toZ; z++) cells.push(...field.column(x, z));
    return cells;
  }

  private launch(object: number, volume: number, position: Vec3, velocity: Vec3): Deposit {
    const deposit = { object, volume, position, velocity, ticks: Math.round(HOP / this.state.timeStep) };
    this.state.heaps.deposits.push(deposit);
    return deposit;
  }

  private dropWithFloors(): void {
    const { heaps, structure } = this.state;
    const isGone = (floor: number): boolean =>
      floor >= 0 ? structure.holders[floor] !== STANDING : this.queries.shapeOf(sceneryFloor(floor)).razed === true;
    const gone: number[] = [];
    for (const floor of heaps.floors.keys()) if (isGone(floor)) gone.push(floor);
    for (const floor of gone.sort((a, b) => a - b))
      for (const cell of heaps.floors.get(floor)!) this.lift(cell, 1, ZERO);
  }

  /** Lets fall what lay on a game's ground in these bounds, unless there is other ground in its place. */
  private dropWithin(bounds: Bounds): void {
    for (const cell of this.cellsWithin(bounds)) {
      const foot: Vec3 = [cell.x * HEAP_CELL, cell.base + 0.05, cell.z * HEAP_CELL];
      const isOnIt = cell.floor === GROUND && overlaps(grow(bounds, 0.1), boundsAround(foot, 0));
      if (isOnIt && !this.queries.raycast(foot, DOWN, 0.1, 'standing')) this.lift(cell, 1, ZERO);
    }
  }

  private lift(cell: Heap, share: number, velocity: Vec3): void {
    const { x, z, base, depth, strata } = cell;
    for (let at = 0; at < strata.length; at += 2)
      this.launch(strata[at], share * strata[at + 1], [x * HEAP_CELL, base + depth, z * HEAP_CELL], velocity);
    this.thin(cell, () => share);
  }

  private thin(cell: Heap, shareOf: (object: number) => number): void {
    const strata: number[] = [];
    for (let at = 0; at < cell.strata.length; at += 2) {
      const left = cell.strata[at + 1] * (1 - shareOf(cell.strata[at]));
      if (left > 0) strata.push(cell.strata[at], left);
    }
    this.write(cell, strata);
  }

  private write(cell: Heap, strata: number[]): void {
    this.state.heap(cell, strata);
    if (cell.floor >= 0) this.reloaded.add(cell.floor);
  }

  /** Gives the work that it took. Wreckage stops no deposit: the rubble runs through its gaps. */
  private hop(deposit: Deposit, work: number): number {
    const { position, velocity } = deposit;
    const move = addScaled(scale(velocity, HOP), DOWN, (GRAVITY * HOP * HOP) / 2);
    const direction = normalize(move);
    const hit = this.queries.raycast(position, direction, length(move), 'standing');
    const reached = hit
      ? addScaled(addScaled(position, direction, hit.distance), hit.normal, 0.02)
      : add(position, move);
    const end = this.queries.unburied(reached);
    const isUnder = end !== reached || end[1] < groundLevel(this.state.scene);
    const landed = isUnder || (hit && hit.normal[1] > 0.5) || end[1] < this.state.heaps.field.heightAt(end);
    deposit.position = landed ? [end[0], Math.max(end[1], groundLevel(this.state.scene)), end[2]] : end;
    if (landed) {
      // One that was too much to pour at once lies still, and has been heard.
      if (length(velocity) > 0) this.tellLanding(deposit, position[1]);
      deposit.velocity = ZERO;
      return this.pouring.pour(deposit, work);
    }
    deposit.velocity = addScaled(hit ? [0, Math.min(velocity[1], 0), 0] : velocity, DOWN, GRAVITY * HOP);
    deposit.ticks = Math.round(HOP / this.state.timeStep) - 1;
    if (end[1] < abyssOf(this.state.scene)) deposit.volume = 0;
    return 1;
  }

  /** Its velocity is still the one that it had at that height, where its last hop began. */
  private tellLanding({ object, volume, position, velocity }: Deposit, height: number): void {
    const { state } = this;
    const asset = state.structure.assetOfObject(object);
    const point: Vec3 = [position[0], Math.max(position[1], state.heaps.field.heightAt(position)), position[2]];
    const speed = Math.sqrt(velocity[1] * velocity[1] + 2 * GRAVITY * Math.max(height - point[1], 0));
    if (speed < GENTLE_SPEED) return;
    const part = state.scene.objects[object].firstPart + typicalRowOf(asset);
    state.note({ type: 'landed', part, point, mass: volume * heapDensityOf(asset), speed });
  }
}
