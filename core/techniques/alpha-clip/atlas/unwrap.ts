import { Atlas, Initialize } from 'watlas';
import { boundsOfPoints } from '../../../geometry/bounds.ts';
import { longestSide, type Mesh } from '../../../geometry/mesh/mesh.ts';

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

export async function unwrap({ positions, indices }: Mesh, size: number): Promise<Unwrapped> {
  await Initialize();
  const bounds = boundsOfPoints(positions);
  const factor = WORKING_SIZE / longestSide(bounds);
  const atlas = new Atlas();
  try {
    atlas.addMesh({
      vertexPositionData: positions.map((value, at) => (value - bounds.min[at % 3]) * factor),
      vertexCount: positions.length / 3,
      vertexPositionStride: 12,
      indexData: indices,
      indexCount: indices.length,
    });
    atlas.generate({}, { resolution: Math.round(UNDERSHOOT * size), padding: 1, bilinear: false, rotateCharts: false });
    const mesh = atlas.getMesh(0);
    const { width, height } = atlas;
    const count = mesh.vertexCount;
    const unwrapped: Unwrapped = {
      size,
      indices: new Uint32Array(mesh.indexCount),
      sources: new Uint32Array(count),
      charts: new Int32Array(count),
      uvs: new Float32Array(2 * count),
    };
    mesh.getIndexArray(unwrapped.indices);
    for (let vertex = 0; vertex < count; vertex++) {
      const { xref, chartIndex, uv } = mesh.getVertex(vertex);
      unwrapped.sources[vertex] = xref;
      unwrapped.charts[vertex] = chartIndex;
      unwrapped.uvs[2 * vertex] = uv[0] / width || 0;
      unwrapped.uvs[2 * vertex + 1] = uv[1] / height || 0;
    }
    return unwrapped;
  } finally {
    atlas.delete();
  }
}
