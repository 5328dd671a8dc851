import { Box2, Vector2 } from 'three';
import { HEAP_ROW } from '../../../runtime/frame.ts';
import { HEAP_CELL, HeapField, type HeapCell } from '../../../structure/heap-field.ts';
import type { Skin } from '../../skin.ts';
import type { Studio } from '../../studio.ts';
import { HEAP, LEAST_DRAWN, SQUARE_ATTRIBUTES, squareGeometry } from './heap-shape.ts';
import { lumpSkin } from './lump-shape.ts';
import type { Paints } from './paints.ts';
import { Rows } from './rows.ts';

const [PLACE, HEIGHTS, DEPTHS, PAINTS] = [2, 4, 8, 12];
/** Shaders get a square's cell within this many, which a float holds exactly however fine the stones. */
const CELL_WRAP = 4096;
/** Squares are found through a grid of buckets, with so many along a side, which repeats over the level. */
const BUCKETS = 128;
const NONE = -1;
/** More cells than a level is wide. */
const CELLS_ACROSS = 2 ** 26;

interface PaintedCell extends HeapCell {
  paint: number;
}

const corner = new Vector2();

const bucketOf = (x: number, z: number): number => (x & (BUCKETS - 1)) * BUCKETS + (z & (BUCKETS - 1));

/**
 * The heaps that frames have told of, in one draw call. A row is a square between four cells, on one floor. A cell
 * that changes rewrites only the four squares round it.
 */
export class Heaps extends Rows {
  /** Where the last frame lowered them, in x and z of drawing space. */
  readonly sunk = new Box2();
  private readonly skin: Skin;
  private readonly studio: Studio;
  private readonly paints: Paints;
  private readonly field = new HeapField<PaintedCell>();
  /** The first row in each bucket, and for each row the next. Every hop of every lump reads them, so they are flat. */
  private readonly heads = new Int32Array(BUCKETS * BUCKETS).fill(NONE);
  private readonly next: number[] = [];

  constructor(studio: Studio, paints: Paints) {
    const skin = lumpSkin(studio, paints, HEAP);
    super(squareGeometry(), skin, SQUARE_ATTRIBUTES);
    this.name = 'heaps';
    this.skin = skin;
    this.studio = studio;
    this.paints = paints;
  }

  /** Takes a frame's rows of heaps. */
  show(cells: Float64Array): void {
    this.sunk.makeEmpty();
    if (cells.length === 0) return;
    const { field } = this;
    const { origin } = this.studio.state.placements;
    const stale = new Set<number>();
    for (let at = 0; at < cells.length; at += HEAP_ROW) {
      // prettier-ignore
      const x = cells[at] | 0, z = cells[at + 1] | 0, base = cells[at + 2], depth = cells[at + 3];
      let cell = field.column(x, z).find((each) => each.base === base);
      if (!cell) field.add((cell = { x, z, base, depth, paint: 0 }));
      if (depth < cell.depth) this.sunk.expandByPoint(corner.set(x * HEAP_CELL - origin.x, z * HEAP_CELL - origin.z));
      cell.depth = depth;
      if (depth > 0) cell.paint = this.paints.ofObject(cells[at + 4]);
      else field.delete(cell);
      for (let around = 0; around < 4; around++) stale.add((x - (around >> 1)) * CELLS_ACROSS + z - (around & 1));
    }
    this.sunk.expandByScalar(HEAP_CELL);
    for (const square of stale) {
      const x = Math.round(square / CELLS_ACROSS) | 0;
      this.rebuild(x, (square - x * CELLS_ACROSS) | 0);
    }
  }

  /** The top of the highest heap whose floor is under a point. All in drawing space. */
  heightAt(x: number, y: number, z: number): number {
    const { origin } = this.studio.state.placements;
    const { values, next } = this;
    const bucket = bucketOf(Math.floor((x + origin.x) / HEAP_CELL) | 0, Math.floor((z + origin.z) / HEAP_CELL) | 0);
    let highest = -Infinity;
    for (let row = this.heads[bucket]; row !== NONE; row = next[row]) {
      const at = this.stride * row;
      const u = (x - values[at + PLACE]) / HEAP_CELL;
      const v = (z - values[at + PLACE + 1]) / HEAP_CELL;
      // Another square of the same bucket.
      if (Math.abs(u) + Math.abs(v) > BUCKETS / 2) continue;
      if (values[at + HEIGHTS] - values[at + DEPTHS] > y + LEAST_DRAWN) continue;
      const near = values[at + HEIGHTS] * (1 - v) + values[at + HEIGHTS + 1] * v;
      const far = values[at + HEIGHTS + 2] * (1 - v) + values[at + HEIGHTS + 3] * v;
      highest = Math.max(highest, near * (1 - u) + far * u);
    }
    return highest;
  }

  empty(): void {
    this.field.clear();
    this.heads.fill(NONE);
    this.resize(0);
  }

  override dispose(): void {
    super.dispose();
    this.skin.dispose();
  }

  /** The squares between the cell at x and z and the three beyond it: a row for each floor that has rubble there. */
  private rebuild(x: number, z: number): void {
    const { field } = this;
    const { origin } = this.studio.state.placements;
    const [left, back] = [Math.fround(x * HEAP_CELL - origin.x), Math.fround(z * HEAP_CELL - origin.z)];
    const rows: number[] = [];
    for (let row = this.heads[bucketOf(x, z)]; row !== NONE; row = this.next[row])
      if (this.values[this.stride * row + PLACE] === left && this.values[this.stride * row + PLACE + 1] === back)
        rows.push(row);
    const done: (PaintedCell | undefined)[] = [];
    for (let first = 0; first < 4; first++) {
      for (const cell of field.column(x + (first >> 1), z + (first & 1))) {
        if (cell.depth < LEAST_DRAWN || done.includes(cell)) continue;
        const row = rows.pop() ?? this.link(this.append(), bucketOf(x, z));
        this.touch(row);
        const { values } = this;
        const at = this.stride * row;
        values[at] = x & (CELL_WRAP - 1);
        values[at + 1] = z & (CELL_WRAP - 1);
        values[at + PLACE] = left;
        values[at + PLACE + 1] = back;
        for (let each = 0; each < 4; each++) {
          const own = each === first ? cell : field.beside(cell, x + (each >> 1), z + (each & 1));
          done.push(own);
          values[at + HEIGHTS + each] = (own ? own.base + own.depth : cell.base) - origin.y;
          values[at + DEPTHS + each] = own?.depth ?? 0;
          values[at + PAINTS + each] = (own ?? cell).paint;
        }
      }
    }
    // The highest first, since the last row takes the place of each.
    if (rows.length > 0) for (const row of rows.sort((a, b) => b - a)) this.release(row);
  }

  private release(row: number): void {
    const last = this.rowCount - 1;
    this.unlink(row);
    if (row !== last) this.link(row, this.unlink(last));
    this.drop(row);
  }

  /** Gives the row. */
  private link(row: number, bucket: number): number {
    this.next[row] = this.heads[bucket];
    return (this.heads[bucket] = row);
  }

  /** Gives the bucket that it was in. */
  private unlink(row: number): number {
    const { heads, next, values, stride } = this;
    const bucket = bucketOf(values[stride * row] | 0, values[stride * row + 1] | 0);
    if (heads[bucket] === row) heads[bucket] = next[row];
    else {
      let before = heads[bucket];
      while (next[before] !== row) before = next[before];
      next[before] = next[row];
    }
    return bucket;
  }
}
