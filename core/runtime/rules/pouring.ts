import { boundsOfPoints } from '../../geometry/bounds.ts';
import { cubeRoot } from '../../geometry/portable-math.ts';
import { mixSeed, Random } from '../../geometry/random.ts';
import { addScaled, DOWN, length, normalize, subtract, UP, type Vec3 } from '../../geometry/vector.ts';
import { GROUND } from '../../structure/bonds.ts';
import { HEAP_CELL } from '../../structure/heap-field.ts';
import { NO_PART } from '../../structure/pick.ts';
import { groundLevel } from '../../structure/scene.ts';
import { CELL_AREA, sceneryFloor, type Deposit, type Heap } from '../state/heaps.ts';
import type { Queries } from '../state/queries.ts';
import type { State } from '../state/state.ts';

/** Rubble lies no steeper than this: the tangent of 35°. */
const REPOSE = 0.7;
/** It is poured in grains of this many m³, each of which rolls at most so many cells. */
const GRAIN = 0.025;
const LONGEST_ROLL = 48;
const SCATTER = 0.7;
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

/** Pours rubble that has landed onto the heaps, grain by grain: each finds a floor and rolls down to where it can lie. */
export class Pouring {
  private readonly state: State;
  private readonly queries: Queries;
  private readonly write: (cell: Heap, strata: number[]) => void;

  constructor(state: State, queries: Queries, write: Pouring['write']) {
    this.state = state;
    this.queries = queries;
    this.write = write;
  }

  /** As many grains as there is work for. Gives the work that it took. */
  pour(deposit: Deposit, work: number): number {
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
