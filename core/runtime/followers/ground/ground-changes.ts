import { grow, poseBounds, type Bounds } from '../../../geometry/bounds.ts';
import { composePoses, IDENTITY_POSE, type Pose } from '../../../geometry/pose.ts';
import { length } from '../../../geometry/vector.ts';
import { poseOfBody, ROTATION, STATE_SIZE, VELOCITY, type Body } from '../../../physics/body.ts';
import type { DirtySet } from '../../../structure/dirty-set.ts';
import { HEAP_CELL, LEAST_HEAP } from '../../../structure/heap-field.ts';
import { STANDING } from '../../../structure/holders.ts';
import type { Change } from '../../state/changes.ts';
import type { Heap } from '../../state/heaps.ts';
import type { Island } from '../../state/islands.ts';
import type { Queries } from '../../state/queries.ts';
import { ChangedBoxes } from './changed-boxes.ts';

/** An island that stays within this many metres of where it rested has not left, however it is woken or jostled. */
const RESTING_RANGE = 0.03;
/** More parts of one object than this change as one box. */
const FEW_PARTS = 32;

interface RestingPlace {
  /** The body's position and rotation. */
  readonly state: readonly number[];
  readonly pose: Pose;
  readonly bounds: Bounds;
}

/** Follows the ground to walk on: which islands count as part of it, and where it has changed. */
export class GroundChanges {
  private readonly queries: Queries;
  private readonly boxes = new ChangedBoxes();
  private readonly parts: DirtySet;
  /** 1 for each part that was last known not to stand. */
  private readonly missing: Uint8Array;
  private readonly resting = new Map<Island, RestingPlace>();
  /** What has yet to be looked at: islands, objects with a new entry, and cells with the most depth that they had. */
  private readonly stirred = new Set<Island>();
  private readonly reshaped = new Set<number>();
  private readonly cells = new Map<Heap, number>();
  /** The last known shapes that entries gave. */
  private readonly razed = new Set<number>();
  private readonly dents = new Map<number, number>();

  constructor(queries: Queries) {
    this.queries = queries;
    this.parts = queries.structure.watch();
    this.missing = new Uint8Array(queries.structure.partCount);
  }

  follow(change: Change): void {
    switch (change.type) {
      case 'formed':
        // A prop counts from the start, and not only once it has fallen asleep.
        if (this.queries.state.tick === 0) this.review(change.island);
        return;
      case 'moved':
        if (change.island) this.stirred.add(change.island);
        return;
      case 'shed': {
        const place = this.resting.get(change.island);
        return place && this.addParts(change.parts, place.pose);
      }
      case 'ended':
        this.stirred.delete(change.island);
        return this.leave(change.island);
      case 'entry':
        return void this.reshaped.add(change.object);
      case 'heaped': {
        const { cell, sank } = change;
        return void this.cells.set(cell, Math.max(this.cells.get(cell) ?? 0, cell.depth, cell.depth + sank));
      }
      case 'everything':
        return this.restart();
    }
  }

  /** After the islands and entries were replaced. */
  restart(): void {
    const { islands, entries } = this.queries.state;
    for (const island of this.resting.keys()) this.leave(island);
    this.stirred.clear();
    for (const island of islands) if (island) this.review(island);
    for (const object of [...entries.keys(), ...this.razed, ...this.dents.keys()]) this.reshaped.add(object);
  }

  /** Rest space to world space, for an island at rest. It changes only where `take` says so. */
  restingPose(island: Island): Pose | undefined {
    this.review(island);
    return this.resting.get(island)?.pose;
  }

  take(): Bounds[] {
    const { missing, queries } = this;
    const { holders } = queries.structure;
    const toggled = this.parts.take().filter((part) => missing[part] !== Number(holders[part] !== STANDING));
    for (const part of toggled) missing[part] ^= 1;
    if (toggled.length > 0) this.addParts(toggled, IDENTITY_POSE);
    for (const object of this.reshaped) this.addShape(object);
    for (const [cell, depth] of this.cells) this.addCell(cell, depth);
    for (const island of queries.state.free) this.review(island);
    for (const island of this.stirred) this.review(island);
    for (const pending of [this.reshaped, this.cells, this.stirred]) if (pending.size > 0) pending.clear();
    return this.boxes.take();
  }

  private review(island: Island): void {
    const { body } = island;
    const place = this.resting.get(island);
    if (place && strayOf(island, place) <= RESTING_RANGE) return;
    if (place) this.leave(island);
    if (!isStill(body) || this.queries.state.islands[island.id] !== island) return;
    const pose = poseOfBody(body);
    const bounds = poseBounds(pose, island.bounds);
    this.resting.set(island, { state: body.state.slice(0, VELOCITY), pose, bounds });
    this.addIsland(island, bounds);
  }

  private leave(island: Island): void {
    const place = this.resting.get(island);
    if (place) this.addIsland(island, place.bounds);
    this.resting.delete(island);
  }

  private addIsland({ objects }: Island, bounds: Bounds): void {
    const dent = this.dents.get(objects[0]);
    this.boxes.add(dent ? grow(bounds, dent) : bounds);
  }

  private addParts(parts: readonly number[], motion: Pose): void {
    const { structure } = this.queries;
    for (const [object, own] of structure.groupByObject(parts)) {
      const pose = composePoses(motion, structure.scene.objects[object].pose);
      const boxes = own.length > FEW_PARTS ? [structure.boxOfParts(own)] : own.map((part) => structure.boxOf(part));
      for (const box of boxes) this.boxes.add(grow(poseBounds(pose, box), this.dents.get(object) ?? 0));
    }
  }

  private addShape(object: number): void {
    const { razed, dents, queries } = this;
    const { bounds, firstPart } = queries.structure.scene.objects[object];
    const shape = queries.shapeOf(object);
    if (Boolean(shape.razed) !== razed.has(object)) {
      if (!razed.delete(object)) razed.add(object);
      this.boxes.add(bounds);
    }
    const dent = shape.dent?.() ?? 0;
    const deepest = Math.max(dent, dents.get(object) ?? 0);
    if (deepest === 0) return;
    dents.set(object, dent);
    const island = queries.state.islandOf(firstPart);
    const box = island ? this.resting.get(island)?.bounds : bounds;
    if (box) this.boxes.add(grow(box, deepest));
  }

  /** A cell shapes the triangles that reach to its eight neighbours, if it or one of them is deep enough to have any. */
  private addCell(cell: Heap, mostDepth: number): void {
    const { x, z, base } = cell;
    const { field } = this.queries.state.heaps;
    const fullest = { x, z, base, depth: mostDepth };
    let [low, high, deepest] = [base, base + mostDepth, mostDepth];
    for (let at = 0; at < 9; at++) {
      const other = field.beside(fullest, x - 1 + (at % 3), z - 1 + Math.floor(at / 3));
      if (!other) continue;
      low = Math.min(low, other.base);
      high = Math.max(high, other.base + other.depth);
      deepest = Math.max(deepest, other.depth);
    }
    if (deepest < LEAST_HEAP) return;
    this.boxes.add({
      min: [(x - 1) * HEAP_CELL, low - LEAST_HEAP, (z - 1) * HEAP_CELL],
      max: [(x + 1) * HEAP_CELL, high, (z + 1) * HEAP_CELL],
    });
  }
}

/** A save or a late join does not say what was asleep, but such a body has no speed at all. */
function isStill({ awake, state }: Body): boolean {
  if (awake) for (let at = VELOCITY; at < STATE_SIZE; at++) if (state[at] !== 0) return false;
  return true;
}

/** No point of the island is farther than this from where it rested, in metres. */
function strayOf({ body, reach }: Island, { state: was }: RestingPlace): number {
  const { state } = body;
  let [shift, turn, turnBack] = [0, 0, 0];
  for (let at = 0; at < ROTATION; at++) shift += (state[at] - was[at]) ** 2;
  // A quaternion and its opposite are one rotation.
  for (let at = ROTATION; at < VELOCITY; at++) {
    turn += (state[at] - was[at]) ** 2;
    turnBack += (state[at] + was[at]) ** 2;
  }
  return Math.sqrt(shift) + 2 * Math.sqrt(Math.min(turn, turnBack)) * (reach + length(body.center));
}
