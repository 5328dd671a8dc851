import type { RayHit } from '../convex-queries.ts';
import { cross, dot, normalize, perpendicular, scale, type Vec3 } from '../vector.ts';
import { triangleCross, type Mesh } from './mesh.ts';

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
