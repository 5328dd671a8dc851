import { boundsOfPoints } from '../../geometry/bounds.ts';
import { toleranceWithin, type Mesh } from '../../geometry/mesh/mesh.ts';
import { weldPoints } from '../../geometry/mesh/topology.ts';
import { pickRows } from '../../models/weld-rows.ts';

/** With one vertex at each place that its triangles use, so that seams and hard edges no longer part it. */
export function weldMesh({ positions, indices }: Mesh): Mesh {
  const twins = weldPoints(positions, toleranceWithin(boundsOfPoints(positions)));
  const renumbered = new Int32Array(twins.length).fill(-1);
  const kept: number[] = [];
  const welded = indices.map((index) => {
    const vertex = twins[index];
    if (renumbered[vertex] < 0) renumbered[vertex] = kept.push(vertex) - 1;
    return renumbered[vertex];
  });
  return { positions: pickRows(positions, 3, kept), indices: welded };
}
