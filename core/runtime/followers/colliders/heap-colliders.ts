import { grow, type Bounds } from '../../../geometry/bounds.ts';
import { NO_ROTATION } from '../../../geometry/pose.ts';
import { mixSeed } from '../../../geometry/random.ts';
import {
  columnOfTile,
  HEAP_CELL,
  HEAP_TILE,
  tilesAround,
  type HeapCell,
  type HeapField,
} from '../../../structure/heap-field.ts';
import type { Heap } from '../../state/heaps.ts';
import { NO_OBJECT } from '../../state/port.ts';
import type { PartColliders } from './part-colliders.ts';

/** How a world's heaps are made, which depends on what meets them. */
export interface HeapGrain {
  /** Takes every so many cells. */
  readonly stride: number;
  /** The most that the surface rises each time a tile is made again, in metres, so that it throws nothing. */
  readonly rise: number;
  /** A tile is made again no sooner than this many ticks after the last time. */
  readonly pause: number;
  /** Whether anything may meet the heaps in these bounds. Elsewhere they can stay out of date. */
  isMet?(bounds: Bounds): boolean;
  /** A shallower cell has no surface, in metres. */
  leastOf?(cell: Heap): number;
  /** Gives a test of whether a moving body lies in a box within these bounds. The surface does not rise there, or it would lift the body. */
  takenWithin?(bounds: Bounds): (box: Bounds) => boolean;
}

export interface Tile {
  collider?: number;
  /** The tick before which it stays as it is. */
  due: number;
  /** The depth that each cell has in the collider. */
  depths: Map<number, number>;
}

/** The heaps in one physics world, as a mesh for each tile. They follow the state one tile at a time. */
export class HeapColliders {
  /** Plain data, for checkpoints. */
  state = { tiles: new Map<number, Tile>(), stale: new Set<number>() };
  private readonly field: HeapField<Heap>;
  private readonly colliders: PartColliders;
  private readonly grain: HeapGrain;

  constructor(field: HeapField<Heap>, colliders: PartColliders, grain: HeapGrain) {
    this.field = field;
    this.colliders = colliders;
    this.grain = grain;
  }

  touch(cell: HeapCell): void {
    const { stride } = this.grain;
    if (cell.x % stride === 0 && cell.z % stride === 0)
      for (const tile of tilesAround(cell, stride)) this.state.stale.add(tile);
  }

  /** With `atOnce`, every tile takes its full height now. */
  update(tick: number, atOnce = false): void {
    if (this.state.stale.size > 0) this.catchUp(tick, atOnce);
  }

  private catchUp(tick: number, atOnce: boolean): void {
    const { tiles, stale } = this.state;
    if (atOnce) return [...stale].forEach((key) => this.rebuild(key, tick, Infinity));
    for (const key of stale) {
      if ((tiles.get(key)?.due ?? 0) <= tick && this.grain.isMet?.(columnOfTile(key)) !== false)
        return this.rebuild(key, tick, this.grain.rise);
    }
  }

  private rebuild(key: number, tick: number, rise: number): void {
    const { colliders, state } = this;
    const old = state.tiles.get(key);
    const depths = new Map<number, number>();
    let isTaken: ((box: Bounds) => boolean) | undefined;
    state.stale.delete(key);
    const surface = this.field.surface(
      key,
      this.grain.stride,
      ({ x, z, base, depth }) => {
        const place = mixSeed(x, z, 100 * base);
        if (depths.has(place)) return depths.get(place)!;
        const before = old?.depths.get(place) ?? 0;
        const risen = Math.min(depth, before + rise);
        const half = (this.grain.stride * HEAP_CELL) / 2;
        const box: Bounds = {
          min: [x * HEAP_CELL - half, base + before, z * HEAP_CELL - half],
          max: [x * HEAP_CELL + half, base + risen, z * HEAP_CELL + half],
        };
        depths.set(
          place,
          risen > before &&
            rise < Infinity &&
            (isTaken ??= this.grain.takenWithin?.(grow(box, HEAP_TILE * HEAP_CELL)))?.(box)
            ? before
            : risen,
        );
        if (depths.get(place)! < depth) state.stale.add(key);
        return depths.get(place)!;
      },
      this.grain.leastOf,
    );
    const isSame =
      old?.depths.size === depths.size && [...depths].every(([place, depth]) => old.depths.get(place) === depth);
    if (isSame) return void (old.due = tick + this.grain.pause);
    if (old?.collider !== undefined) colliders.drop(old.collider);
    if (surface.indices.length === 0) return void state.tiles.delete(key);
    const collider = colliders.addFixed(
      surface,
      { position: surface.origin, rotation: NO_ROTATION },
      'heap',
      NO_OBJECT,
    );
    state.tiles.set(key, { collider, due: tick + this.grain.pause, depths });
  }
}
