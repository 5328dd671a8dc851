import { Atlas, Initialize } from 'watlas';
import type { MeshSolid } from '../../../geometry/mesh/solid.ts';
import type { TriangleTree } from '../../../geometry/mesh/triangle-tree.ts';
import { pickRows } from '../../../models/weld-rows.ts';

/** xatlas takes far more than twice as long for twice the connected triangles, so it gets them in batches. */
const BATCH_TRIANGLES = 1000;
/** xatlas drops triangles below a fixed area, so every model is brought to this size. */
const WORKING_SIZE = 1024;
/** xatlas overshoots the resolution that it is given; asking for less leaves the padding nearly whole. */
const UNDERSHOOT = 0.85;

/** A mesh's triangles, in their order, laid out on a square. */
export interface Unwrapped {
  readonly size: number;
  readonly indices: Uint32Array;
  /** For each vertex: the mesh's vertex that it copies, its chart (-1 where it has no area), and u and v from 0 to 1. */
  readonly sources: Uint32Array;
  readonly charts: Int32Array;
  readonly uvs: Float32Array;
}

/** What the unwrap needs of a solid, as plain data. */
export interface Surface extends Pick<MeshSolid, 'mesh' | 'bounds' | 'size'> {
  readonly batches: readonly Uint32Array[];
}

export function surfaceOf({ mesh, bounds, size, tree }: MeshSolid): Surface {
  return { mesh, bounds, size, batches: batchesOf(tree) };
}

/** The tree's slots, cut into stretches of neighbouring triangles. */
function batchesOf({ triangles, starts, skips, nodeCount }: TriangleTree): Uint32Array[] {
  const batches: Uint32Array[] = [];
  for (let node = 0; node < nodeCount;) {
    const batch = triangles.subarray(starts[node], starts[skips[node]]);
    if (batch.length <= BATCH_TRIANGLES) batches.push(batch.toSorted());
    node = batch.length <= BATCH_TRIANGLES ? skips[node] : node + 1;
  }
  return batches;
}

/** Gives xatlas some triangles as a mesh of their own, and returns the vertices that it took. */
function addBatch(atlas: Atlas, { mesh, bounds, size }: Surface, triangles: Uint32Array): number[] {
  const renumbered = new Map<number, number>();
  const indexData = new Uint32Array(3 * triangles.length).map((_, corner) => {
    const vertex = mesh.indices[3 * triangles[Math.floor(corner / 3)] + (corner % 3)];
    if (!renumbered.has(vertex)) renumbered.set(vertex, renumbered.size);
    return renumbered.get(vertex)!;
  });
  const vertices = [...renumbered.keys()];
  const vertexPositionData = pickRows(mesh.positions, 3, vertices).map(
    (value, at) => ((value - bounds.min[at % 3]) * WORKING_SIZE) / size,
  );
  atlas.addMesh({
    vertexPositionData,
    vertexCount: vertices.length,
    vertexPositionStride: 12,
    indexData,
    indexCount: indexData.length,
  });
  return vertices;
}

export async function unwrap(surface: Surface, size: number): Promise<Unwrapped> {
  await Initialize();
  const atlas = new Atlas();
  try {
    const batches = surface.batches.map((triangles) => ({
      triangles,
      vertices: addBatch(atlas, surface, triangles),
    }));
    atlas.generate({}, { resolution: Math.round(UNDERSHOOT * size), padding: 1, bilinear: false, rotateCharts: false });
    const { width, height } = atlas;
    const indices = new Uint32Array(surface.mesh.indices.length);
    const sources: number[] = [];
    const charts: number[] = [];
    const uvs: number[] = [];
    let firstChart = 0;
    batches.forEach(({ triangles, vertices }, batch) => {
      const mesh = atlas.getMesh(batch);
      const own = new Uint32Array(mesh.indexCount);
      mesh.getIndexArray(own);
      own.forEach((vertex, at) => (indices[3 * triangles[Math.floor(at / 3)] + (at % 3)] = sources.length + vertex));
      for (let vertex = 0, count = mesh.vertexCount; vertex < count; vertex++) {
        const { xref, chartIndex, uv } = mesh.getVertex(vertex);
        sources.push(vertices[xref]);
        charts.push(chartIndex < 0 ? -1 : firstChart + chartIndex);
        uvs.push(uv[0] / width || 0, uv[1] / height || 0);
      }
      firstChart += mesh.chartCount;
    });
    return {
      size,
      indices,
      sources: new Uint32Array(sources),
      charts: new Int32Array(charts),
      uvs: new Float32Array(uvs),
    };
  } finally {
    atlas.delete();
  }
}
