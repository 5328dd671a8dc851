import type { Mesh } from '../../geometry/mesh/mesh.ts';
import { TriangleTree } from '../../geometry/mesh/triangle-tree.ts';
import type { Bindings } from './data.ts';
import { Projection } from './projection.ts';

/** A point that finds no skeleton looks once more, this many times as far. */
const RETRY = 3;

/** Ties points to their projections on a skeleton, or on the run of its triangles from `first` up to `end`. */
export class Binder {
  private readonly tree: TriangleTree;
  private readonly first: number;
  private readonly projection = new Projection();

  constructor({ positions, indices }: Mesh, first = 0, end = indices.length / 3) {
    this.tree = new TriangleTree({ positions, indices: indices.subarray(3 * first, 3 * end) });
    this.first = first;
  }

  /** A binding depends on the point's position alone, so the twins at a seam move as one. */
  bind(points: Float32Array, skinDistance: number): Bindings {
    const { tree, projection } = this;
    const bindings = unbound(points.length / 3);
    // The last point's triangle bounds the search, as neighbours in a mesh lie near each other.
    let slot = 0;
    for (let point = 0; point < bindings.triangles.length; point++) {
      // The nearest point within the wider reach is also the nearest within the first, if there is one.
      projection.start(points[3 * point], points[3 * point + 1], points[3 * point + 2], RETRY * skinDistance);
      if (projection.offer(tree.points, 9 * slot, 9 * slot + 3, 9 * slot + 6)) {
        // Loosened, so that a tie goes to the same triangle whichever point came before.
        projection.squaredDistance = 1.001 * projection.squaredDistance + 1e-18;
      }
      const nearest = this.search();
      if (nearest < 0) continue;
      slot = nearest;
      bindings.triangles[point] = this.first + tree.triangles[slot];
      bindings.weights[2 * point] = projection.u;
      bindings.weights[2 * point + 1] = projection.v;
    }
    return bindings;
  }

  private search(): number {
    const { nodeCount, boxes, skips, starts, points } = this.tree;
    let nearest = -1;
    for (let node = 0; node < nodeCount;) {
      if (!this.projection.mayImprove(boxes, 6 * node)) node = skips[node];
      else if (skips[node] === ++node) {
        for (let slot = starts[node - 1]; slot < starts[node]; slot++) {
          if (this.projection.offer(points, 9 * slot, 9 * slot + 3, 9 * slot + 6)) nearest = slot;
        }
      }
    }
    return nearest;
  }
}

export function unbound(count: number): Bindings {
  return { triangles: new Int32Array(count).fill(-1), weights: new Float32Array(2 * count) };
}
