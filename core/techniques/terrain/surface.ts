import { applyMatrix, determinant, normalMatrix, type Mat3 } from '../../geometry/affine.ts';
import type { HeightGrid } from '../../geometry/height-grid.ts';
import { normalize, type Vec3 } from '../../geometry/vector.ts';
import type { ModelMesh } from '../../models/model.ts';
import { normalizeRows } from '../../models/transform-model.ts';

export type Surface = Pick<ModelMesh, 'positions' | 'normals' | 'indices'>;

function facingOut(indices: Uint32Array, span: Mat3): Uint32Array {
  return determinant(span) < 0 ? indices.reverse() : indices;
}

/** Writes a vertex for each height of the rows from `first` up to `end`, with a smooth normal. */
export function writeTop(
  { positions, normals }: Omit<Surface, 'indices'>,
  { columns, rows, heights }: HeightGrid,
  span: Mat3,
  first = 0,
  end = rows,
): void {
  const [[x, y, z], [turnX, turnY, turnZ]] = [span, normalMatrix(span)];
  for (let row = first; row < end; row++) {
    const [before, after] = [Math.max(row - 1, 0), Math.min(row + 1, rows - 1)];
    const along = row / (rows - 1) - 0.5;
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      // prettier-ignore
      const left = Math.max(column - 1, 0), right = Math.min(column + 1, columns - 1), across = column / (columns - 1) - 0.5;
      const fallX = ((heights[at - column + left] - heights[at - column + right]) * (columns - 1)) / (right - left);
      const fallZ =
        ((heights[before * columns + column] - heights[after * columns + column]) * (rows - 1)) / (after - before);
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * at + axis] = x[axis] * across + y[axis] * heights[at] + z[axis] * along;
        normals[3 * at + axis] = turnX[axis] * fallX + turnY[axis] + turnZ[axis] * fallZ;
      }
    }
  }
  normalizeRows(normals.subarray(3 * first * columns, 3 * end * columns));
}

export function topOf(grid: HeightGrid, span: Mat3): Surface {
  const { columns, rows } = grid;
  const vertices = { positions: new Float32Array(3 * columns * rows), normals: new Float32Array(3 * columns * rows) };
  writeTop(vertices, grid, span);
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  for (let row = 0, corner = 0; row < rows - 1; row++) {
    for (let at = row * columns; at < (row + 1) * columns - 1; at++, corner += 6) {
      indices[corner] = at;
      indices[corner + 1] = indices[corner + 4] = at + columns;
      indices[corner + 2] = indices[corner + 3] = at + 1;
      indices[corner + 5] = at + columns + 1;
    }
  }
  return { ...vertices, indices: facingOut(indices, span) };
}

/** The upright faces from the rim down to the base, wherever the rim is above it. */
export function sidesOf({ columns, rows, heights }: HeightGrid, span: Mat3): Surface {
  const [positions, normals, indices]: number[][] = [[], [], []];
  const placeOf = (at: number, height: number): Vec3 =>
    applyMatrix(span, [(at % columns) / (columns - 1) - 0.5, height, Math.floor(at / columns) / (rows - 1) - 0.5]);
  const rims: [start: number, step: number, count: number, out: Vec3][] = [
    [0, 1, columns, [0, 0, -1]],
    [columns - 1, columns, rows, [1, 0, 0]],
    [columns * rows - 1, -1, columns, [0, 0, 1]],
    [columns * (rows - 1), -columns, rows, [-1, 0, 0]],
  ];
  for (const [start, step, count, out] of rims) {
    const normal = normalize(applyMatrix(normalMatrix(span), out));
    for (let cell = 0; cell < count - 1; cell++) {
      const [from, to, first] = [start + cell * step, start + (cell + 1) * step, positions.length / 3];
      if (heights[from] > 0) indices.push(first, first + 1, first + 2);
      if (heights[to] > 0) indices.push(first, first + 2, first + 3);
      if (heights[from] <= 0 && heights[to] <= 0) continue;
      positions.push(
        ...placeOf(from, 0),
        ...placeOf(from, heights[from]),
        ...placeOf(to, heights[to]),
        ...placeOf(to, 0),
      );
      normals.push(...normal, ...normal, ...normal, ...normal);
    }
  }
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    indices: facingOut(Uint32Array.from(indices), span),
  };
}
