import { boundsSize, overlaps, type Bounds } from '../geometry/bounds.ts';
import type { Settings } from './options.ts';

/** Cells along each side of a tile. */
const TILE_CELLS = 48;
/** Lets a length that is a whole number of cells count as one. */
const ROUNDING = 1e-6;

/** The tiles of a navigation mesh, numbered row by row, and the agent in cells. */
export class TileGrid {
  readonly bounds: Bounds;
  readonly settings: Settings;
  readonly cellHeight: number;
  readonly agent: { readonly radius: number; readonly height: number; readonly climb: number };
  /** Cells that a tile looks past its edge, so that it meets its neighbours; and along its side, with those. */
  readonly border: number;
  readonly cells: number;
  /** Of a tile, in metres. */
  readonly side: number;
  readonly count: number;
  private readonly columns: number;

  constructor(bounds: Bounds, settings: Settings) {
    const { radius, height, climb, cellSize } = settings;
    this.bounds = bounds;
    this.settings = settings;
    this.cellHeight = cellSize / 2;
    this.agent = {
      radius: Math.ceil(radius / cellSize - ROUNDING),
      height: Math.ceil(height / this.cellHeight - ROUNDING),
      climb: Math.floor(climb / this.cellHeight + ROUNDING),
    };
    this.border = this.agent.radius + 3;
    this.cells = TILE_CELLS + 2 * this.border;
    this.side = TILE_CELLS * cellSize;
    const [columns, , rows] = boundsSize(bounds).map((size) => Math.max(Math.ceil(size / this.side), 1));
    this.columns = columns;
    this.count = columns * rows;
  }

  placeOf(tile: number): [column: number, row: number] {
    return [tile % this.columns, Math.floor(tile / this.columns)];
  }

  /** With its border. */
  boxOf(tile: number): Bounds {
    const { min, max } = this.bounds;
    const [column, row] = this.placeOf(tile);
    const margin = this.border * this.settings.cellSize;
    const [x, z] = [min[0] + column * this.side, min[2] + row * this.side];
    return { min: [x - margin, min[1], z - margin], max: [x + this.side + margin, max[1], z + this.side + margin] };
  }

  /** Those that look into a box. */
  tilesAt(box: Bounds): number[] {
    const margin = this.border * this.settings.cellSize;
    const span = (axis: number, count: number): number[] => [
      Math.max(Math.floor((box.min[axis] - margin - this.bounds.min[axis]) / this.side), 0),
      Math.min(Math.floor((box.max[axis] + margin - this.bounds.min[axis]) / this.side), count - 1),
    ];
    const [[left, right], [near, far]] = [span(0, this.columns), span(2, this.count / this.columns)];
    const tiles: number[] = [];
    for (let row = near; row <= far; row++)
      for (let column = left; column <= right; column++) tiles.push(row * this.columns + column);
    return tiles.filter((tile) => overlaps(this.boxOf(tile), box));
  }
}
