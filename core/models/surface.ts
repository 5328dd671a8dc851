import { joinColumn, joinMeshes } from '../geometry/mesh/mesh.ts';
import { ZERO, type Vec3 } from '../geometry/vector.ts';
import type { ModelMesh } from './model.ts';
import { damaged } from './refusals.ts';
import { normalizeRows } from './transform-model.ts';
import { compactIndices, pickRows, weldRows } from './weld-rows.ts';

/** A mesh's geometry alone. */
export interface Surface extends Pick<ModelMesh, 'positions' | 'normals' | 'uvs' | 'colors' | 'indices'> {
  /** What its positions are counted from, where that is not zero. */
  readonly origin?: Vec3;
}
export type Vertices = Omit<Surface, 'indices' | 'origin'>;

export const MAX_UV_SETS = 4;

/** Up to here, 32-bit numbers are good to a thirty-thousandth of a unit. */
const NEAR = 512;

/** What to count a surface's positions from, given one of them, so that 32 bits hold map coordinates too. */
export function originNear(point: Vec3): Vec3 {
  return point.some((value) => Math.abs(value) > NEAR) ? point : ZERO;
}

export function pickVertices({ positions, normals, uvs, colors }: Vertices, picks: ArrayLike<number>): Vertices {
  return {
    positions: pickRows(positions, 3, picks),
    normals: pickRows(normals, 3, picks),
    uvs: uvs.map((set) => pickRows(set, 2, picks)),
    ...(colors && { colors: pickRows(colors, 4, picks) }),
  };
}

/** Indexes triangles that are given corner by corner. Corners whose normal is zero are shaded smoothly. */
export function surfaceFromCorners(corners: Vertices): Surface {
  refuseNonFinite(corners.positions);
  const others = [corners.normals, ...corners.uvs, ...(corners.colors ? [corners.colors] : [])];
  others.forEach(zeroNonFinite);
  const { distinctOf, firstRows } = weldRows([corners.positions, ...others], corners.positions.length / 3);
  return completeNormals({ ...pickVertices(corners, firstRows), indices: distinctOf });
}

/** Drops the vertices that no triangle uses, which would otherwise count towards the bounds. */
export function surfaceFromIndices(vertices: Vertices, indices: Uint32Array): Surface {
  const { used, compact } = compactIndices(indices, vertices.positions.length / 3);
  const picked = pickVertices(vertices, used);
  refuseNonFinite(picked.positions);
  [picked.normals, ...picked.uvs, ...(picked.colors ? [picked.colors] : [])].forEach(zeroNonFinite);
  return completeNormals({ ...picked, indices: compact });
}

/** One normal for each corner: that of its triangle. */
export function flatNormals(corners: Float32Array): Float32Array {
  const indices = new Uint32Array(corners.length / 3).map((_, corner) => corner);
  return normalizeRows(sumFaceNormals(corners, indices));
}

/** For each vertex, the sum of its triangles' normals, each as long as twice its area. */
export function sumFaceNormals(points: ArrayLike<number>, indices: Uint32Array): Float32Array {
  const sums = new Float32Array(points.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const ux = points[b] - points[a];
    const uy = points[b + 1] - points[a + 1];
    const uz = points[b + 2] - points[a + 2];
    const vx = points[c] - points[a];
    const vy = points[c + 1] - points[a + 1];
    const vz = points[c + 2] - points[a + 2];
    for (let corner = 0; corner < 3; corner++) {
      const at = 3 * indices[i + corner];
      sums[at] += uy * vz - uz * vy;
      sums[at + 1] += uz * vx - ux * vz;
      sums[at + 2] += ux * vy - uy * vx;
    }
  }
  return sums;
}

/** All must have the same attributes. */
export function joinSurfaces(surfaces: readonly Surface[]): Surface {
  if (surfaces.length === 1) return surfaces[0];
  return {
    ...joinMeshes(surfaces),
    normals: joinColumn(surfaces, 3, (surface) => surface.normals),
    uvs: surfaces[0].uvs.map((_, set) => joinColumn(surfaces, 2, (surface) => surface.uvs[set])),
    ...(surfaces[0].colors && { colors: joinColumn(surfaces, 4, (surface) => surface.colors) }),
  };
}

export function refuseNonFinite(positions: Float32Array): void {
  for (let i = 0; i < positions.length; i++) {
    if (!Number.isFinite(positions[i])) throw damaged('a vertex has a coordinate that is not a finite number');
  }
}

function zeroNonFinite(values: Float32Array): void {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) values[i] = 0;
}

function completeNormals(surface: Surface): Surface {
  const { positions, normals, indices } = surface;
  let smooth: Float32Array | undefined;
  for (let i = 0; i < normals.length; i += 3) {
    if (normals[i] || normals[i + 1] || normals[i + 2]) continue;
    if (!smooth) {
      const { distinctOf, firstRows } = weldRows([positions], positions.length / 3);
      const welded = indices.map((index) => distinctOf[index]);
      smooth = pickRows(sumFaceNormals(pickRows(positions, 3, firstRows), welded), 3, distinctOf);
    }
    normals.set(smooth.subarray(i, i + 3), i);
  }
  normalizeRows(normals);
  return surface;
}
