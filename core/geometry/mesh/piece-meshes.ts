import { cross, perpendicular } from '../vector.ts';
import type { Cap, Facet } from './cut-mesh.ts';
import type { ShadedMesh } from './mesh.ts';

/** Triangles sorted by piece. No vertex serves two pieces. */
export interface Sorted {
  /** Where each piece's triangles start, and where the last one's end. */
  readonly triangleStarts: Uint32Array;
}

/** Collects facets of one mesh. Each new vertex is a blend of three of the mesh's own. */
class FacetWriter {
  private readonly mesh: ShadedMesh;
  private readonly positions: Float32Array;
  private readonly sources: Uint32Array;
  private readonly weights: Float64Array;
  private readonly indices: Uint32Array;
  private vertices = 0;
  private corners = 0;
  private readonly triangleStarts = [0];
  /** The latest copy of each of the mesh's vertices; one before `firstVertex` belongs to an earlier piece. */
  private readonly copies: Int32Array;
  private firstVertex = 0;

  /** For facets with so many corners in all. */
  constructor(mesh: ShadedMesh, facets: number, corners: number) {
    this.mesh = mesh;
    this.positions = new Float32Array(3 * corners);
    this.sources = new Uint32Array(3 * corners);
    this.weights = new Float64Array(2 * corners);
    this.indices = new Uint32Array(3 * (corners - 2 * facets));
    this.copies = new Int32Array(mesh.positions.length / 3).fill(-1);
  }

  add(triangle: number, points: readonly number[]): void {
    const first = this.vertex(triangle, points, 0);
    let previous = this.vertex(triangle, points, 3);
    for (let at = 6; at < points.length; at += 3) {
      this.indices[this.corners++] = first;
      this.indices[this.corners++] = previous;
      this.indices[this.corners++] = previous = this.vertex(triangle, points, at);
    }
  }

  endPiece(): void {
    this.triangleStarts.push(this.corners / 3);
    this.firstVertex = this.vertices;
  }

  // prettier-ignore
  private vertex(triangle: number, points: readonly number[], at: number): number {
    const { positions: p, indices } = this.mesh;
    const x = points[at], y = points[at + 1], z = points[at + 2];
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const own = indices[corner];
      if (p[3 * own] !== x || p[3 * own + 1] !== y || p[3 * own + 2] !== z) continue;
      if (this.copies[own] < this.firstVertex) this.copies[own] = this.place(x, y, z, own, own, own);
      return this.copies[own];
    }
    const a = indices[3 * triangle], b = indices[3 * triangle + 1], c = indices[3 * triangle + 2];
    const ux = p[3 * b] - p[3 * a], uy = p[3 * b + 1] - p[3 * a + 1], uz = p[3 * b + 2] - p[3 * a + 2];
    const vx = p[3 * c] - p[3 * a], vy = p[3 * c + 1] - p[3 * a + 1], vz = p[3 * c + 2] - p[3 * a + 2];
    const wx = x - p[3 * a], wy = y - p[3 * a + 1], wz = z - p[3 * a + 2];
    const uu = ux * ux + uy * uy + uz * uz, uv = ux * vx + uy * vy + uz * vz, vv = vx * vx + vy * vy + vz * vz;
    const wu = wx * ux + wy * uy + wz * uz, wv = wx * vx + wy * vy + wz * vz;
    const spread = uu * vv - uv * uv || Infinity;
    this.weights[2 * this.vertices] = (vv * wu - uv * wv) / spread;
    this.weights[2 * this.vertices + 1] = (uu * wv - uv * wu) / spread;
    return this.place(x, y, z, a, b, c);
  }

  private place(x: number, y: number, z: number, a: number, b: number, c: number): number {
    const { positions, sources } = this;
    const at = 3 * this.vertices;
    positions[at] = x;
    positions[at + 1] = y;
    positions[at + 2] = z;
    sources[at] = a;
    sources[at + 1] = b;
    sources[at + 2] = c;
    return this.vertices++;
  }

  private blend(values: Float32Array, width: number): Float32Array {
    const { sources, weights } = this;
    const blended = new Float32Array(width * this.vertices);
    for (let vertex = 0; vertex < this.vertices; vertex++) {
      for (let i = 0; i < width; i++) {
        const a = values[width * sources[3 * vertex] + i];
        const b = values[width * sources[3 * vertex + 1] + i];
        const c = values[width * sources[3 * vertex + 2] + i];
        blended[width * vertex + i] = a + weights[2 * vertex] * (b - a) + weights[2 * vertex + 1] * (c - a);
      }
    }
    return blended;
  }

  finish(): ShadedMesh & Sorted {
    const { mesh } = this;
    const normals = this.blend(mesh.normals, 3);
    for (let at = 0; at < normals.length; at += 3) {
      // prettier-ignore
      const x = normals[at], y = normals[at + 1], z = normals[at + 2];
      const size = Math.sqrt(x * x + y * y + z * z);
      if (size > 0) for (let axis = 0; axis < 3; axis++) normals[at + axis] /= size;
      else normals[at + 1] = 1;
    }
    return {
      positions: this.positions.slice(0, 3 * this.vertices),
      normals,
      uvs: mesh.uvs.map((set) => this.blend(set, 2)),
      ...(mesh.colors && { colors: this.blend(mesh.colors, 4) }),
      indices: this.indices,
      triangleStarts: new Uint32Array(this.triangleStarts),
    };
  }
}

/**
 * The facets of all pieces, as one mesh for each of the meshes that the solid was made from, with every attribute
 * and any other field kept. Some may have no triangles.
 */
export function facetMeshes<M extends ShadedMesh>(
  meshes: readonly M[],
  pieces: readonly { readonly facets: readonly Facet[] }[],
): (M & Sorted)[] {
  const firsts = [0];
  for (const mesh of meshes) firsts.push(firsts.at(-1)! + mesh.indices.length / 3);
  const owners = new Uint32Array(firsts.at(-1)!);
  meshes.forEach((_, mesh) => owners.fill(mesh, firsts[mesh], firsts[mesh + 1]));
  const sizes = meshes.map(() => ({ facets: 0, corners: 0 }));
  for (const { facets } of pieces) {
    for (const { triangle, points } of facets) {
      sizes[owners[triangle]].facets++;
      sizes[owners[triangle]].corners += points.length / 3;
    }
  }
  const writers = meshes.map((mesh, index) => new FacetWriter(mesh, sizes[index].facets, sizes[index].corners));
  for (const { facets } of pieces) {
    for (const { triangle, points } of facets)
      writers[owners[triangle]].add(triangle - firsts[owners[triangle]], points);
    for (const writer of writers) writer.endPiece();
  }
  return meshes.map((mesh, index) => ({ ...mesh, ...writers[index].finish() }));
}

/** The caps of all pieces, flat shaded, in their order, with texture coordinates in units of length. */
export function capMesh(pieces: readonly { readonly caps: readonly Cap[] }[]): ShadedMesh & Sorted {
  const all = pieces.flatMap((piece) => piece.caps);
  const vertices = all.reduce((sum, cap) => sum + cap.points.length / 3, 0);
  const positions = new Float32Array(3 * vertices);
  const normals = new Float32Array(3 * vertices);
  const uvs = new Float32Array(2 * vertices);
  const indices = new Uint32Array(3 * (vertices - 2 * all.length));
  const triangleStarts = new Uint32Array(pieces.length + 1);
  let vertex = 0;
  let corner = 0;
  const write = ({ points: p, normal }: Cap): void => {
    const first = vertex;
    const u = perpendicular(normal);
    const v = cross(normal, u);
    for (let at = 0; at < p.length; at += 3, vertex++) {
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * vertex + axis] = p[at + axis];
        normals[3 * vertex + axis] = normal[axis];
      }
      uvs[2 * vertex] = p[at] * u[0] + p[at + 1] * u[1] + p[at + 2] * u[2];
      uvs[2 * vertex + 1] = p[at] * v[0] + p[at + 1] * v[1] + p[at + 2] * v[2];
      if (at < 6) continue;
      indices[corner++] = first;
      indices[corner++] = vertex - 1;
      indices[corner++] = vertex;
    }
  };
  pieces.forEach(({ caps }, piece) => {
    caps.forEach(write);
    triangleStarts[piece + 1] = corner / 3;
  });
  return { positions, normals, uvs: [uvs], indices, triangleStarts };
}
