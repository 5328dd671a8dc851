import type { Bounds } from '../geometry/bounds.ts';
import type { Mesh } from '../geometry/mesh/mesh.ts';
import type { Vec3 } from '../geometry/vector.ts';

/** Metres between the cells of a heap, and cells along each side of a tile. */
export const HEAP_CELL = 0.5;
export const HEAP_TILE = 16;
/** Shallower rubble is a scatter, with no surface, in metres. */
export const LEAST_HEAP = 0.1;
/** Cells in neighbouring columns are one heap where they come this near in height, in metres. */
const JOIN = 0.5;
/** A heap's rim lies this far under its floor, so that the two never fight, in metres. */
const RIM = 0.02;
const TILES_ACROSS = 2 ** 23;

/** Rubble at one point of a level grid, on one floor. A column has a cell for each floor that bears any. */
export interface HeapCell {
  /** In cells from the origin. */
  readonly x: number;
  readonly z: number;
  /** The height of the floor, and the depth of rubble on it, in metres. */
  readonly base: number;
  depth: number;
}

export interface HeapSurface<Cell> extends Mesh {
  /** The point of world space that the positions count from, so that they keep their precision. */
  readonly origin: Vec3;
  /** For each vertex, its cell or the one whose rim it is. */
  readonly cells: readonly Cell[];
}

function tileOf(x: number, z: number): number {
  return Math.floor(x / HEAP_TILE) * TILES_ACROSS + Math.floor(z / HEAP_TILE);
}

function firstCellOf(tile: number): [x: number, z: number] {
  const tileX = Math.round(tile / TILES_ACROSS);
  return [tileX * HEAP_TILE, (tile - tileX * TILES_ACROSS) * HEAP_TILE];
}

/** All the space over and under a tile's surface. */
export function columnOfTile(tile: number): Bounds {
  const [x, z] = firstCellOf(tile).map((cell) => cell * HEAP_CELL);
  return { min: [x, -1e9, z], max: [x + HEAP_TILE * HEAP_CELL, 1e9, z + HEAP_TILE * HEAP_CELL] };
}

/** The tiles whose surface a cell shapes, where the surface takes every `stride`th cell. */
export function tilesAround({ x, z }: Pick<HeapCell, 'x' | 'z'>, stride = 1): number[] {
  return [tileOf(x, z), tileOf(x - stride, z), tileOf(x, z - stride), tileOf(x - stride, z - stride)];
}

const NO_CELLS: readonly never[] = [];
const placeInTile = (x: number, z: number): number => (x & (HEAP_TILE - 1)) * HEAP_TILE + (z & (HEAP_TILE - 1));

/** Height fields over the ground and over floors, kept only where there is rubble. */
export class HeapField<Cell extends HeapCell = HeapCell> {
  private readonly tiles = new Map<number, Cell[][]>();

  /** Lowest first. */
  column(x: number, z: number): readonly Cell[] {
    return this.tiles.get(tileOf(x, z))?.[placeInTile(x, z)] ?? NO_CELLS;
  }

  /** In an order that depends only on where they are. */
  cells(): Cell[] {
    return [...this.tiles]
      .sort(([a], [b]) => a - b)
      .flatMap(([, columns]) => columns.flatMap((column) => column ?? []));
  }

  /** The cell in another column that is part of the same heap. */
  beside({ base, depth }: HeapCell, x: number, z: number): Cell | undefined {
    const column = this.column(x, z);
    for (let i = column.length - 1; i >= 0; i--) {
      if (column[i].base <= base + depth + JOIN && column[i].base + column[i].depth >= base - JOIN) return column[i];
    }
    return undefined;
  }

  /** No rubble has lain anywhere yet. */
  get isEmpty(): boolean {
    return this.tiles.size === 0;
  }

  /** The top of the highest rubble under a point, or that the point is in. */
  heightAt([x, y, z]: Vec3): number {
    const cell = this.column(Math.round(x / HEAP_CELL), Math.round(z / HEAP_CELL)).findLast(({ base }) => base <= y);
    return cell ? cell.base + cell.depth : -Infinity;
  }

  add(cell: Cell): void {
    const key = tileOf(cell.x, cell.z);
    if (!this.tiles.has(key)) this.tiles.set(key, Array.from({ length: HEAP_TILE * HEAP_TILE }));
    const column = (this.tiles.get(key)![placeInTile(cell.x, cell.z)] ??= []);
    column.splice(column.findLastIndex(({ base }) => base < cell.base) + 1, 0, cell);
  }

  delete(cell: Cell): void {
    const column = this.tiles.get(tileOf(cell.x, cell.z))![placeInTile(cell.x, cell.z)];
    column.splice(column.indexOf(cell), 1);
  }

  clear(): void {
    this.tiles.clear();
  }

  /** Triangles that face up and meet those of the next tiles. `depthOf` may show a cell shallower than it is, and `leastOf` leave it out. */
  surface(
    tile: number,
    stride = 1,
    depthOf = (cell: Cell): number => cell.depth,
    leastOf: (cell: Cell) => number = () => LEAST_HEAP,
  ): HeapSurface<Cell> {
    const [firstX, firstZ] = firstCellOf(tile);
    const [positions, indices, cells]: [number[], number[], Cell[]] = [[], [], []];
    const vertices = new Map<number, number>();
    const vertexAt = (x: number, z: number, own: Cell | undefined, near: Cell): number => {
      const y = own ? own.base + depthOf(own) - RIM : near.base - RIM;
      const key = (x - firstX) * (HEAP_TILE + 1) + z - firstZ + 512 * Math.round(y * 1000);
      if (!vertices.has(key)) {
        positions.push((x - firstX) * HEAP_CELL, y, (z - firstZ) * HEAP_CELL);
        vertices.set(key, cells.push(own ?? near) - 1);
      }
      return vertices.get(key)!;
    };
    const done: (Cell | undefined)[] = [];
    for (let x = firstX; x < firstX + HEAP_TILE; x += stride) {
      for (let z = firstZ; z < firstZ + HEAP_TILE; z += stride) {
        done.length = 0;
        for (let corner = 0; corner < 4; corner++) {
          for (const cell of this.column(x + stride * (corner >> 1), z + stride * (corner & 1))) {
            if (cell.depth < leastOf(cell) || done.includes(cell)) continue;
            const [a, b, c, d] = [0, 1, 2, 3].map((each) => {
              const [atX, atZ] = [x + stride * (each >> 1), z + stride * (each & 1)];
              const own = each === corner ? cell : this.beside(cell, atX, atZ);
              done.push(own);
              return vertexAt(atX, atZ, own, cell);
            });
            indices.push(a, b, c, c, b, d);
          }
        }
      }
    }
    return {
      origin: [firstX * HEAP_CELL, 0, firstZ * HEAP_CELL],
      positions: new Float32Array(positions),
      indices: new Uint32Array(indices),
      cells,
    };
  }
}
