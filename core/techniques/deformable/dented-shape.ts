import type { RayHit } from '../../geometry/convex-queries.ts';
import { triangleCross, type Mesh } from '../../geometry/mesh/mesh.ts';
import { cross, dot, normalize, perpendicular, scale, type Vec3 } from '../../geometry/vector.ts';
import type { DeformableData } from './data.ts';
import { dentDepths, skinPoints } from './skinning.ts';

/** A cell stays one hull while no corner within it has moved by more than this share of the spacing. */
const UNDENTED = 0.08;

export function dentedPhysicsMesh({ physics, physicsSkin, skeleton }: DeformableData, offsets: Float32Array): Mesh {
  return { positions: skinPoints(physics.positions, physicsSkin, skeleton, offsets), indices: physics.indices };
}

/** Hulls that follow the dents: small ones within them, so that they are hollow, and large ones elsewhere. */
export function dentedHulls({ cells, skeleton, spacing }: DeformableData, offsets: Float32Array): Float32Array[] {
  const { points, bindings, starts, skips } = cells;
  const moved = skinPoints(points, bindings, skeleton, offsets);
  const depths = dentDepths(bindings, skeleton, offsets);
  const hulls: Float32Array[] = [];
  for (let cell = 0; cell < skips.length;) {
    let dented = starts[cell];
    while (dented < starts[skips[cell]] && depths[dented] <= UNDENTED * spacing) dented++;
    if (skips[cell] > cell + 1 && dented < starts[skips[cell]]) {
      cell++;
    } else {
      hulls.push(moved.subarray(3 * starts[cell], 3 * starts[cell + 1]));
      cell = skips[cell];
    }
  }
  return hulls;
}

/** The nearest triangle, from either side. It tries every one: the mesh is small, and each dent would outdate a tree. */
// prettier-ignore
export function raycastMesh(mesh: Mesh, origin: Vec3, direction: Vec3): RayHit | undefined {
  const { positions, indices } = mesh;
  // Each vertex as seen along the ray: across it, across it again, and along it.
  const seen = new Float64Array(positions.length);
  const side = perpendicular(direction);
  [side, cross(direction, side), direction].forEach((axis, k) => {
    const [x, y, z] = axis, start = dot(axis, origin);
    for (let i = 0; i < seen.length; i += 3) seen[i + k] = x * positions[i] + y * positions[i + 1] + z * positions[i + 2] - start;
  });
  let nearest = -1, distance = Infinity;
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i], b = 3 * indices[i + 1], c = 3 * indices[i + 2];
    // Two triangles get exactly opposite values for the edge they share, so no ray slips between them.
    const u = seen[b] * seen[c + 1] - seen[b + 1] * seen[c];
    const v = seen[c] * seen[a + 1] - seen[c + 1] * seen[a];
    const w = seen[a] * seen[b + 1] - seen[a + 1] * seen[b];
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) continue;
    const along = (u * seen[a + 2] + v * seen[b + 2] + w * seen[c + 2]) / (u + v + w);
    if (!(along >= 0 && along < distance)) continue;
    distance = along;
    nearest = i / 3;
  }
  if (nearest < 0) return undefined;
  const normal = normalize(triangleCross(mesh, nearest));
  return { distance, normal: dot(normal, direction) > 0 ? scale(normal, -1) : normal };
}
