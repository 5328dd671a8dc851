import { boundsAround, boundsOfPoints, grow, overlaps, type Bounds } from '../../geometry/bounds.ts';
import { cubeRoot } from '../../geometry/portable-math.ts';
import { applyPose } from '../../geometry/pose.ts';
import { mixSeed, Random } from '../../geometry/random.ts';
import {
  add,
  addScaled,
  DOWN,
  length,
  normalize,
  scale,
  subtract,
  UP,
  ZERO,
  type Vec3,
} from '../../geometry/vector.ts';
import { memoize } from '../../memoize.ts';
import { poseOfBody, velocityAt } from '../../physics/body.ts';
import type { Asset } from '../../structure/asset.ts';
import { GROUND } from '../../structure/bonds.ts';
import { HEAP_CELL, HEAP_TILE } from '../../structure/heap-field.ts';
import { STANDING } from '../../structure/holders.ts';
import { GRAVITY } from '../../structure/materials.ts';
import { Trait } from '../../structure/parts.ts';
import { NO_PART } from '../../structure/pick.ts';
import { groundLevel } from '../../structure/scene.ts';
import type { Blow } from '../../techniques/behaviour.ts';
import type { Change, ChangeList } from '../state/changes.ts';
import { CELL_AREA, sceneryFloor, SWELL, typicalRowOf, type Deposit, type Heap } from '../state/heaps.ts';
import type { Queries } from '../state/queries.ts';
import type { State } from '../state/state.ts';
import { GENTLE_SPEED } from './force/impacts.ts';
import { abyssOf } from './rest.ts';

/** Rubble lies no steeper than this: the tangent of 35°. */
const REPOSE = 0.7;
/** It is poured in grains of this many m³, each of which rolls at most so many cells. */
const GRAIN = 0.025;
const LONGEST_ROLL = 48;
/** A deposit flies in straight hops of this many seconds. */
const HOP = 0.125;
/** The bulk of a broken part flies slower than its chips: at this share of their speed, and no faster than this, in m/s. */
const BULK_SHARE = 0.3;
const FASTEST_BULK = 4;
/** Parts that break in one tick and one cube of this side, in metres, fly as one deposit. */
const BATCH = 1;
const SCATTER = 0.7;
/** What a hop and a grain cost, against the budget of a second. */
const WORK_A_SECOND = 9000;
/** A blast digs a crater of this share of its radius. */
const CRATER = 0.7;
/** A floor ends where there is nothing for this far below its level, in metres. */
const LEDGE = 0.4;
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
].map(([x, z]) => ({ x, z, fall: REPOSE * HEAP_CELL * Math.sqrt(x * x + z * z) }));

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
  /** The deposits that this tick's breaks have begun. */
  private readonly batches = new Map<number, Deposit>();
  private batchTick = -1;
  private readonly changes: ChangeList;
  /** Floors may have gone unseen. */
  private isStale = true;

  constructor(state: State, queries: Queries) {
    this.state = state;
    this.queries = queries;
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

  step(): void {
    const { heaps, timeStep } = this.state;
    const changes = this.changes.take();
    const isStale = this.isStale || changes.some(mayTakeFloor);
    this.isStale = false;
    if (isStale && heaps.floors.size > 0) this.dropWithFloors();
    for (const change of changes) if (change.type === 'undermined') this.dropWithin(change.bounds);
    const { deposits } = heaps;
    if (deposits.length === 0) return;
    let work = WORK_A_SECOND * timeStep;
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
      return this.pour(deposit, work);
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

  /** As many grains as there is work for. */
  private pour(deposit: Deposit, work: number): number {
    const { object, position } = deposit;
    const random = new Random(mixSeed(object, this.state.tick, 100 * position[0], 100 * position[2]));
    // It lands over about the area that its parts had.
    const scatter = SCATTER + cubeRoot(deposit.volume);
    let spent = 1;
    for (; deposit.volume > 0 && spent < work + 2; spent++) {
      const [nearest, far] = [0, scatter].map((reach) =>
        [0, 2].map((axis) =>
          Math.floor((position[axis] + reach * (random.next() - random.next())) / HEAP_CELL + random.next()),
        ),
      );
      const near = this.queries.game ? this.onThisSide(position, nearest) : nearest;
      const isOpen = !this.isWalled({ x: near[0], z: near[1] }, far[0], far[1], position[1] + 0.1);
      const [x, z] = isOpen ? far : near;
      // The column may be over an edge, with nothing under it at all.
      const start = this.cellUnder(x, position[1], z);
      const grain = start ? Math.min(deposit.volume, GRAIN) : deposit.volume;
      deposit.volume -= grain;
      if (!start) break;
      const cell = this.roll(start, grain / CELL_AREA, random.integer(0, 7));
      const strata = cell.strata.slice();
      let at = 0;
      while (at < strata.length && strata[at] !== object) at += 2;
      strata[at + 1] = (strata[at + 1] ?? 0) + grain;
      strata[at] = object;
      this.write(cell, strata);
    }
    return spent;
  }

  /** Where a grain of this depth comes to rest. `turn` picks which of equal ways it tries first. */
  private roll(start: Heap, depth: number, turn: number): Heap {
    const { field } = this.state.heaps;
    let cell = start;
    for (let step = 0, walls = 0; step < LONGEST_ROLL; step++) {
      const top = cell.base + cell.depth + depth;
      // prettier-ignore
      let way = -1, steepest = 0;
      for (let i = 0; i < 8; i++) {
        const { x, z, fall } = NEIGHBOURS[(i + turn) & 7];
        const next = field.beside(cell, cell.x + x, cell.z + z);
        const excess = (top - (next ? next.base + next.depth : cell.base)) / fall - 1;
        if (excess <= steepest || walls & (1 << ((i + turn) & 7))) continue;
        way = (i + turn) & 7;
        steepest = excess;
      }
      if (way < 0) break;
      const [x, z] = [cell.x + NEIGHBOURS[way].x, cell.z + NEIGHBOURS[way].z];
      const next = this.isWalled(cell, x, z, top) ? undefined : (field.beside(cell, x, z) ?? this.cellUnder(x, top, z));
      if (next && next.base + next.depth < top - depth) [cell, walls] = [next, 0];
      else walls |= 1 << way;
    }
    return cell;
  }

  private isWalled(from: Pick<Heap, 'x' | 'z'>, x: number, z: number, y: number): boolean {
    const ends = [from.x * HEAP_CELL, y, from.z * HEAP_CELL, x * HEAP_CELL, y, z * HEAP_CELL];
    return (
      this.queries.standingPartsNear(boundsOfPoints(ends)).length > 0 ||
      this.isWalledByGame([ends[0], y, ends[2]], x, z)
    );
  }

  /** A slope is no wall. */
  private isWalledByGame(from: Vec3, x: number, z: number): boolean {
    const way = this.queries.game && subtract([x * HEAP_CELL, from[1], z * HEAP_CELL], from);
    const hit =
      way && length(way) > 0 ? this.queries.game!.groundHit(from, normalize(way), length(way) + 0.01) : undefined;
    return hit !== undefined && hit.normal[1] < 0.5;
  }

  /** The column, or if that is in a game's wall or behind it, another of those round the point. */
  private onThisSide(point: Vec3, column: number[]): number[] {
    const [x, z] = [Math.floor(point[0] / HEAP_CELL), Math.floor(point[2] / HEAP_CELL)];
    const columns = [column, ...[0, 1, 2, 3].map((corner) => [x + (corner >> 1), z + (corner & 1)])];
    return columns.find((each) => !this.isWalledByGame(addScaled(point, UP, 0.1), each[0], each[1])) ?? column;
  }

  /** On the first floor below a point: a cell that is there, or a new and empty one. */
  private cellUnder(x: number, from: number, z: number): Heap | undefined {
    const { heaps } = this.state;
    // Uphill, the point lies under the terrain, and a ray from there would go on down.
    const y = this.queries.unburied([x * HEAP_CELL, from, z * HEAP_CELL])[1];
    const known = heaps.field.column(x, z).findLast(({ base }) => base <= y + 0.05);
    if (known && y < known.base + known.depth + HEAP_CELL) return known;
    const hit = this.queries.raycast([x * HEAP_CELL, y + 0.05, z * HEAP_CELL], DOWN, Infinity, 'standing');
    if (!hit) return known;
    const base = Math.round((y + 0.05 - hit.distance) * 1000) / 1000 + 0;
    if (known && base < known.base + known.depth + 0.05) return known;
    const drop = hit.part === NO_PART && !hit.isGames ? undefined : this.dropBeside(x, base, z);
    if (drop) return this.cellUnder(x + drop.x, base - LEDGE, z + drop.z);
    const floor = hit.part !== NO_PART ? hit.part : hit.object < 0 ? GROUND : sceneryFloor(hit.object);
    return heaps.cellOf([x + 0, z + 0, base, floor]);
  }

  /** The way off a floor that is too narrow for a heap, such as the top of a wall, or a hole in a pillar. */
  private dropBeside(x: number, base: number, z: number): { x: number; z: number } | undefined {
    const drops = NEIGHBOURS.slice(0, 4).filter((way) => {
      const [atX, atZ] = [(x + way.x) * HEAP_CELL, (z + way.z) * HEAP_CELL];
      const low: Vec3 = [atX, base - LEDGE, atZ];
      const { game } = this.queries;
      if (game && (game.groundHit([atX, base + LEDGE, atZ], DOWN, 2 * LEDGE) || this.queries.unburied(low) !== low))
        return false;
      return (
        !this.isWalledByGame([x * HEAP_CELL, base + 0.1, z * HEAP_CELL], x + way.x, z + way.z) &&
        this.queries.standingPartsNear({ min: low, max: [atX, base, atZ] }).length === 0
      );
    });
    const isRaised = base - LEDGE > groundLevel(this.state.scene);
    return isRaised && drops.length > 1 ? drops[(x + z + this.state.tick) & 1] : undefined;
  }
}
