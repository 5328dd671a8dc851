import { BufferAttribute, BufferGeometry } from 'three';
import { joinColumn, joinIndices } from '../geometry/mesh/mesh.ts';
import { subtract, vectorAt, ZERO, type Vec3 } from '../geometry/vector.ts';
import type { ModelMesh } from '../models/model.ts';
import type { PartMesh } from '../structure/asset.ts';
import { boundsOfParts, type Parts } from '../structure/parts.ts';

export const UV_NAMES = ['uv', 'uv1', 'uv2', 'uv3'];

/** The meshes as one geometry, their vertices in order. */
export function meshGeometry(meshes: readonly ModelMesh[]): BufferGeometry {
  const geometry = new BufferGeometry();
  const join = (name: string, size: number, read: (mesh: ModelMesh) => Float32Array | undefined, absent = 0): void => {
    if (meshes.some(read))
      geometry.setAttribute(name, new BufferAttribute(joinColumn(meshes, size, read, absent), size));
  };
  join('position', 3, (mesh) => mesh.positions);
  join('normal', 3, (mesh) => mesh.normals);
  join('color', 4, (mesh) => mesh.colors, 1);
  UV_NAMES.forEach((name, set) => join(name, 2, (mesh) => mesh.uvs[set]));

  return geometry.setIndex(new BufferAttribute(joinIndices(meshes), 1));
}

/** The part of each vertex of the meshes, in order. */
export function vertexParts(meshes: readonly PartMesh[]): Int32Array {
  const owners = new Int32Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length / 3, 0));
  let first = 0;
  for (const { triangleStarts, indices, positions } of meshes) {
    for (let part = 0; part + 1 < triangleStarts.length; part++) {
      for (let i = 3 * triangleStarts[part]; i < 3 * triangleStarts[part + 1]; i++) owners[first + indices[i]] = part;
    }
    first += positions.length / 3;
  }
  return owners;
}

/** How the exploded view moves a part: away from the base, so that nothing is pushed into the ground. */
export function spreadOf(parts: Parts, part: number): Vec3 {
  const { min, max } = boundsOfParts(parts);
  return subtract(vectorAt(parts.centroids, part), [(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2]);
}

/**
 * Ties each vertex to a part of the asset, so that it moves, hides and explodes with it. A vertex of part -1, like
 * all of an unmarked geometry, stays with the object.
 */
export function markParts(geometry: BufferGeometry, parts: Parts, owners: ArrayLike<number>): BufferGeometry {
  const marks = new Float32Array(owners.length);
  const spreads = new Float32Array(3 * owners.length);
  let spread = ZERO;
  for (let vertex = 0; vertex < owners.length; vertex++) {
    const part = owners[vertex];
    if (part < 0) continue;
    if (part !== owners[vertex - 1]) spread = spreadOf(parts, part);
    marks[vertex] = part + 1;
    spreads.set(spread, 3 * vertex);
  }
  geometry.setAttribute('part', new BufferAttribute(marks, 1));
  return geometry.setAttribute('spread', new BufferAttribute(spreads, 3));
}
