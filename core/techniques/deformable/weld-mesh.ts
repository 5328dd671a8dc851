import { boundsOfPoints } from '../../geometry/bounds.ts';
import { toleranceWithin, type Mesh } from '../../geometry/mesh/mesh.ts';
import { weldPoints } from '../../geometry/mesh/topology.ts';
import { compactIndices, pickRows } from '../../models/weld-rows.ts';

/** With one vertex at each place that its triangles use, so that seams and hard edges no longer part it. */
export function weldMesh({ positions, indices }: Mesh): Mesh {
  const twins = weldPoints(positions, toleranceWithin(boundsOfPoints(positions)));
  const welded = indices.map((index) => twins[index]);
  const { used, compact } = compactIndices(welded, twins.length);
  return { positions: pickRows(positions, 3, used), indices: compact };
}
