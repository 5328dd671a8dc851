import { determinant, normalMatrix, type Affine, type Mat3 } from '../geometry/affine.ts';
import { ZERO, type Vec3 } from '../geometry/vector.ts';
import type { Model, ModelMesh } from './model.ts';

/** A mirror reverses every triangle, so that faces still look outward. */
export function transformModel(model: Model, affine: Affine): Model {
  return { ...model, meshes: model.meshes.map((mesh) => transformMesh(mesh, affine)) };
}

export function transformMesh<Mesh extends Pick<ModelMesh, 'positions' | 'normals' | 'indices'>>(
  mesh: Mesh,
  { linear, offset }: Affine,
): Mesh {
  return {
    ...mesh,
    positions: transformRows(mesh.positions, linear, offset),
    normals: normalizeRows(transformRows(mesh.normals, normalMatrix(linear), ZERO)),
    indices: determinant(linear) < 0 ? reverseTriangles(mesh.indices) : mesh.indices,
  };
}

function transformRows(rows: Float32Array, [[a, b, c], [d, e, f], [g, h, k]]: Mat3, offset: Vec3): Float32Array {
  const moved = new Float32Array(rows.length);
  for (let i = 0; i < rows.length; i += 3) {
    const x = rows[i];
    const y = rows[i + 1];
    const z = rows[i + 2];
    moved[i] = a * x + d * y + g * z + offset[0];
    moved[i + 1] = b * x + e * y + h * z + offset[1];
    moved[i + 2] = c * x + f * y + k * z + offset[2];
  }
  return moved;
}

/** In place. A row with no usable length points up. */
export function normalizeRows<Rows extends Float32Array | Float64Array>(rows: Rows): Rows {
  for (let i = 0; i < rows.length; i += 3) {
    const size = Math.sqrt(rows[i] * rows[i] + rows[i + 1] * rows[i + 1] + rows[i + 2] * rows[i + 2]);
    const usable = size > 0 && size < Infinity;
    rows[i] = usable ? rows[i] / size : 0;
    rows[i + 1] = usable ? rows[i + 1] / size : 1;
    rows[i + 2] = usable ? rows[i + 2] / size : 0;
  }
  return rows;
}

function reverseTriangles(indices: Uint32Array): Uint32Array {
  const reversed = indices.slice();
  for (let i = 0; i < indices.length; i += 3) {
    reversed[i + 1] = indices[i + 2];
    reversed[i + 2] = indices[i + 1];
  }
  return reversed;
}
