import { clamp } from './vector.ts';

/** Heights at the corners of equal cells, row after row. The first row is at -z, and its first height at -x. */
export interface HeightGrid<Heights extends ArrayLike<number> = ArrayLike<number>> {
  readonly columns: number;
  readonly rows: number;
  readonly heights: Heights;
}

export function gridOfRows(rows: readonly (readonly number[])[]): HeightGrid<Float64Array> {
  const columns = rows[0].length;
  const heights = new Float64Array(columns * rows.length);
  rows.forEach((row, index) => heights.set(row, index * columns));
  return { columns, rows: rows.length, heights };
}

/**
 * `x` and `z` run from -0.5 to 0.5, and past that the rim goes on level. Each cell is two triangles that meet on the
 * diagonal from its +x -z corner, as in Rapier's height fields.
 */
export function heightAt({ columns, rows, heights }: HeightGrid, x: number, z: number): number {
  const across = clamp(x + 0.5, 0, 1) * (columns - 1);
  const along = clamp(z + 0.5, 0, 1) * (rows - 1);
  const column = Math.min(Math.floor(across), columns - 2);
  const row = Math.min(Math.floor(along), rows - 2);
  // prettier-ignore
  const u = across - column, v = along - row, at = row * columns + column;
  // prettier-ignore
  const beside = heights[at + 1], behind = heights[at + columns], far = heights[at + columns + 1];
  return u + v <= 1
    ? heights[at] + u * (beside - heights[at]) + v * (behind - heights[at])
    : far + (1 - u) * (behind - far) + (1 - v) * (beside - far);
}

/** The same surface, with each cell cut into `across` by `along` cells. */
export function subdivided(grid: HeightGrid, across: number, along: number): HeightGrid<Float64Array> {
  if (across === 1 && along === 1) return { ...grid, heights: Float64Array.from(grid.heights) };
  const [columns, rows] = [(grid.columns - 1) * across + 1, (grid.rows - 1) * along + 1];
  const heights = new Float64Array(columns * rows).map((_, at) =>
    heightAt(grid, (at % columns) / (columns - 1) - 0.5, Math.floor(at / columns) / (rows - 1) - 0.5),
  );
  return { columns, rows, heights };
}
