import type { Mesh, ShadedMesh } from '../../geometry/mesh/mesh.ts';
import { normalizeRows } from '../../models/transform-model.ts';

/** Slivers multiply when they are halved, so past this many new vertices the edges are left longer. */
const MOST_NEW_VERTICES = 150_000;

/**
 * Halves edges until none is longer than `longest`. Where an edge is cut depends only on where its ends are, so
 * the triangles on both sides of a seam, or in two of the meshes, still meet vertex to vertex.
 */
export function subdivide<M extends Mesh & Partial<ShadedMesh>>(meshes: readonly M[], longest: number): M[] {
  const cuts: Cuts[] = [];
  let room = MOST_NEW_VERTICES;
  for (const mesh of meshes) {
    const cut = bisect(mesh, longest, room);
    if (!cut) return subdivide(meshes, 1.5 * longest);
    room -= cut.ends.length / 2;
    cuts.push(cut);
  }
  return meshes.map((mesh, index) => {
    const { ends, indices } = cuts[index];
    if (ends.length === 0) return mesh;
    return {
      ...mesh,
      positions: withMidpoints(mesh.positions, 3, ends),
      indices: new Uint32Array(indices),
      ...(mesh.normals && { normals: normalizeRows(withMidpoints(mesh.normals, 3, ends)) }),
      ...(mesh.uvs && { uvs: mesh.uvs.map((set) => withMidpoints(set, 2, ends)) }),
      ...(mesh.colors && { colors: withMidpoints(mesh.colors, 4, ends) }),
    };
  });
}

interface Cuts {
  /** For each new vertex, the two that it lies between. */
  readonly ends: number[];
  readonly indices: number[];
}

function bisect({ positions, indices }: Mesh, longest: number, room: number): Cuts | undefined {
  const points = Array.from(positions);
  const cuts: Cuts = { ends: [], indices: [] };
  const capacity = positions.length / 3 + room + 1;
  const midpoints = new Map<number, number>();
  const midpoint = (a: number, b: number): number => {
    const key = Math.min(a, b) * capacity + Math.max(a, b);
    let middle = midpoints.get(key);
    if (middle === undefined) {
      midpoints.set(key, (middle = points.length / 3));
      for (let axis = 0; axis < 3; axis++) points.push(Math.fround((points[3 * a + axis] + points[3 * b + axis]) / 2));
      cuts.ends.push(a, b);
    }
    return middle;
  };
  const squared = (a: number, b: number): number => {
    const x = points[3 * a] - points[3 * b];
    const y = points[3 * a + 1] - points[3 * b + 1];
    const z = points[3 * a + 2] - points[3 * b + 2];
    return x * x + y * y + z * z;
  };
  const split = (a: number, b: number, c: number): boolean => {
    const ab = squared(a, b);
    const most = Math.max(ab, squared(b, c), squared(c, a));
    if (!(most > longest * longest)) return cuts.indices.push(a, b, c) > 0;
    if (ab < most) return split(b, c, a);
    const middle = midpoint(a, b);
    return cuts.ends.length <= 2 * room && split(c, a, middle) && split(b, c, middle);
  };
  for (let i = 0; i < indices.length; i += 3) if (!split(indices[i], indices[i + 1], indices[i + 2])) return undefined;
  return cuts;
}

function withMidpoints(rows: Float32Array, width: number, ends: readonly number[]): Float32Array {
  const grown = new Float32Array(rows.length + (width * ends.length) / 2);
  grown.set(rows);
  for (let i = 0, at = rows.length; i < ends.length; i += 2) {
    for (let k = 0; k < width; k++) grown[at++] = (grown[width * ends[i] + k] + grown[width * ends[i + 1] + k]) / 2;
  }
  return grown;
}
