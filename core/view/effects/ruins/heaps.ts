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

interface PaintedCell extends HeapCell {
  paint: number;
}

/** The squares between the cell at x and z and the three beyond it: a row for each floor that has rubble there. */
interface Column {
  readonly x: number;
  readonly z: number;
  readonly rows: number[];
}

const corner = new Vector2();

/** The heaps that frames have told of, in one draw call. A cell that changes rewrites only the four squares round it. */
export class Heaps extends Rows {
  /** Where the last frame lowered them, in x and z of drawing space. */
  readonly sunk = new Box2();
  private readonly skin: Skin;
  private readonly studio: Studio;
  private readonly paints: Paints;
  private readonly field = new HeapField<PaintedCell>();
  /** By x, then z. */
  private readonly columns = new Map<number, Map<number, Column>>();
  /** By row. */
  private readonly owners: Column[] = [];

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
    const stale = new Set<Column>();
    for (let at = 0; at < cells.length; at += HEAP_ROW) {
      // prettier-ignore
      const x = cells[at], z = cells[at + 1], base = cells[at + 2], depth = cells[at + 3];
      let cell = field.column(x, z).find((each) => each.base === base);
      if (!cell) field.add((cell = { x, z, base, depth, paint: 0 }));
      if (depth < cell.depth) this.sunk.expandByPoint(corner.set(x * HEAP_CELL - origin.x, z * HEAP_CELL - origin.z));
      cell.depth = depth;
      if (depth > 0) cell.paint = this.paints.ofObject(cells[at + 4]);
      else field.delete(cell);
      for (let around = 0; around < 4; around++) stale.add(this.columnAt(x - (around >> 1), z - (around & 1)));
    }
    this.sunk.expandByScalar(HEAP_CELL);
    for (const column of stale) this.rebuild(column);
  }

  /** The top of the highest heap whose floor is under a point. All in drawing space. */
  heightAt(x: number, y: number, z: number): number {
    const { origin } = this.studio.state.placements;
    const column = this.columns
      .get(Math.floor((x + origin.x) / HEAP_CELL) | 0)
      ?.get(Math.floor((z + origin.z) / HEAP_CELL) | 0);
    if (!column) return -Infinity;
    const { values } = this;
    let highest = -Infinity;
    for (const row of column.rows) {
      const at = this.stride * row;
      if (values[at + HEIGHTS] - values[at + DEPTHS] > y + LEAST_DRAWN) continue;
      const u = (x - values[at + PLACE]) / HEAP_CELL;
      const v = (z - values[at + PLACE + 1]) / HEAP_CELL;
      const near = values[at + HEIGHTS] * (1 - v) + values[at + HEIGHTS + 1] * v;
      const far = values[at + HEIGHTS + 2] * (1 - v) + values[at + HEIGHTS + 3] * v;
      highest = Math.max(highest, near * (1 - u) + far * u);
    }
    return highest;
  }

  empty(): void {
    this.field.clear();
    this.columns.clear();
    this.owners.length = 0;
    this.resize(0);
  }

  override dispose(): void {
    super.dispose();
    this.skin.dispose();
  }

  private columnAt(x: number, z: number): Column {
    if (!this.columns.has(x)) this.columns.set(x, new Map());
    const line = this.columns.get(x)!;
    if (!line.has(z)) line.set(z, { x, z, rows: [] });
    return line.get(z)!;
  }

  private rebuild(column: Column): void {
    const { field, owners } = this;
    const { origin } = this.studio.state.placements;
    const { x, z, rows } = column;
    const done: (PaintedCell | undefined)[] = [];
    let used = 0;
    for (let first = 0; first < 4; first++) {
      for (const cell of field.column(x + (first >> 1), z + (first & 1))) {
        if (cell.depth < LEAST_DRAWN || done.includes(cell)) continue;
        if (used === rows.length) owners[(rows[used] = this.append())] = column;
        this.touch(rows[used]);
        const { values } = this;
        const at = this.stride * rows[used++];
        values[at] = x & (CELL_WRAP - 1);
        values[at + 1] = z & (CELL_WRAP - 1);
        values[at + PLACE] = x * HEAP_CELL - origin.x;
        values[at + PLACE + 1] = z * HEAP_CELL - origin.z;
        for (let each = 0; each < 4; each++) {
          const own = each === first ? cell : field.beside(cell, x + (each >> 1), z + (each & 1));
          done.push(own);
          values[at + HEIGHTS + each] = (own ? own.base + own.depth : cell.base) - origin.y;
          values[at + DEPTHS + each] = own?.depth ?? 0;
          values[at + PAINTS + each] = (own ?? cell).paint;
        }
      }
    }
    while (rows.length > used) this.release(rows.pop()!);
    if (used === 0) this.columns.get(x)!.delete(z);
  }

  private release(row: number): void {
    const moved = this.owners.pop()!;
    this.drop(row);
    if (row === this.rowCount) return;
    this.owners[row] = moved;
    moved.rows[moved.rows.indexOf(this.rowCount)] = row;
  }
}
