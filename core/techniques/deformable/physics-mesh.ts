import { joinMeshes, type Mesh } from '../../geometry/mesh/mesh.ts';
import { weldMesh } from './weld-mesh.ts';

const ENOUGH_TRIANGLES = 2000;
/** Of the longest side. */
const MOST_ERROR = 0.005;

/** The drawn meshes without their small details, and how far that has moved the surface, in metres. */
export async function simplifiedMesh(drawn: readonly Mesh[]): Promise<{ mesh: Mesh; error: number }> {
  const { positions, indices } = weldMesh(joinMeshes(drawn));
  if (indices.length <= 3 * ENOUGH_TRIANGLES) return { mesh: { positions, indices }, error: 0 };
  const { MeshoptSimplifier: simplifier } = await import('meshoptimizer/simplifier');
  await simplifier.ready;
  const [fewer, error] = simplifier.simplify(indices, positions, 3, 3 * ENOUGH_TRIANGLES, MOST_ERROR);
  const mesh = weldMesh({ positions, indices: fewer.length > 0 ? fewer : indices });
  return { mesh, error: error * simplifier.getScale(positions, 3) };
}
