import { boundsSize, type Bounds } from '../bounds.ts';
import type { Vec3 } from '../vector.ts';

/** Triangles as they come: open, overlapping, split at texture seams. Front faces are anticlockwise. */
export interface Mesh {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

export interface ShadedMesh extends Mesh {
  readonly normals: Float32Array;
  readonly uvs: readonly Float32Array[];
  /** Four numbers a vertex. */
  readonly colors?: Float32Array;
}

/** Triangles and vertices keep their order. */
export function joinMeshes(meshes: readonly Mesh[]): Mesh {
  return { positions: joinColumn(meshes, 3, (mesh) => mesh.positions), indices: joinIndices(meshes) };
}

/** One attribute of `width` numbers for the meshes' vertices, in order. Those of a mesh that lacks it get `absent`. */
export function joinColumn<M extends Pick<Mesh, 'positions'>>(
  meshes: readonly M[],
  width: number,
  read: (mesh: M) => ArrayLike<number> | undefined,
  absent = 0,
): Float32Array {
  const values = new Float32Array(meshes.reduce((sum, mesh) => sum + (width * mesh.positions.length) / 3, 0));
  let at = 0;
  values.fill(absent);
  for (const mesh of meshes) {
    values.set(read(mesh) ?? [], at);
    at += (width * mesh.positions.length) / 3;
  }
  return values;
}

export function joinIndices(meshes: readonly Mesh[]): Uint32Array {
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  let firstVertex = 0;
  let at = 0;
  for (const mesh of meshes) {
    for (let i = 0; i < mesh.indices.length; i++) indices[at++] = firstVertex + mesh.indices[i];
    firstVertex += mesh.positions.length / 3;
  }
  return indices;
}

/** Its corners, as a flat polygon. */
export function trianglePoints({ positions: p, indices }: Mesh, triangle: number): number[] {
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  return [p[a], p[a + 1], p[a + 2], p[b], p[b + 1], p[b + 2], p[c], p[c + 1], p[c + 2]];
}

/** Points to its front, and is twice its area long. */
// prettier-ignore
export function triangleCross({ positions: p, indices }: Mesh, triangle: number): Vec3 {
  const a = 3 * indices[3 * triangle], b = 3 * indices[3 * triangle + 1], c = 3 * indices[3 * triangle + 2];
  const ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2];
  const vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2];
  return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
}

export function hasArea(mesh: Mesh): boolean {
  return mesh.indices.some((_, corner) => corner % 3 === 0 && triangleCross(mesh, corner / 3).some(Boolean));
}

export function longestSide(bounds: Bounds): number {
  return Math.max(...boundsSize(bounds), 0);
}

/** Points this close count as one: a share of the size, or what 32-bit floats blur that far from the origin. */
export function toleranceWithin(bounds: Bounds): number {
  const farthest = Math.max(...bounds.min.map(Math.abs), ...bounds.max.map(Math.abs));
  return Math.max(4e-6 * longestSide(bounds), 2.5e-7 * farthest, 1e-30);
}
