import { Random } from '../random.ts';
import { addScaled, dot, normalize, scale, type Vec3 } from '../vector.ts';
import { pointsOf, pointWithin } from './flat-polygon.ts';
import { triangleCross, trianglePoints, type Mesh } from './mesh.ts';
import { MeshSolid } from './solid.ts';
import { nextCorner, Topology } from './topology.ts';

const LOOKS = 24;
const HIDDEN_SHARE = 0.25;

/** How many of its rays get out from one side of a surface. */
function openness({ tree, tolerance }: MeshSolid, point: Vec3, normal: Vec3, seed: number): number {
  const random = new Random(seed);
  const origin = addScaled(point, normal, 4 * tolerance);
  let escaped = 0;
  for (let look = 0; look < LOOKS; look++) {
    const direction = random.direction();
    if (!tree.blocks(origin, scale(direction, dot(direction, normal) < 0 ? -1 : 1))) escaped++;
  }
  return escaped;
}

/**
 * Flags the triangles that only repeat the surface: later copies, and the inner side of a shell whose faces are all
 * given from both sides. A wall between two solids and a card in the open keep both of their sides.
 */
function findRepeats(solid: MeshSolid, looksLike: (a: number, b: number) => boolean): Uint8Array {
  const { mesh, tree, tolerance } = solid;
  const { corners } = solid.topology;
  const crowded = new Uint8Array(mesh.positions.length / 3);
  for (const corner of solid.topology.crowded) crowded[corners[corner]] = crowded[corners[nextCorner(corner)]] = 1;
  const cornersOf = (triangle: number): Uint32Array => corners.subarray(3 * triangle, 3 * triangle + 3);
  return new Uint8Array(corners.length / 3).map((_, triangle) => {
    const at = 3 * triangle;
    if (!crowded[corners[at]] && !crowded[corners[at + 1]] && !crowded[corners[at + 2]]) return 0;
    const point = pointWithin(trianglePoints(mesh, triangle));
    const normal = normalize(triangleCross(mesh, triangle));
    const layers = tree.layersAt(point, normal, tolerance);
    const isCopyOf = (other: number): boolean =>
      other < triangle &&
      looksLike(other, triangle) &&
      cornersOf(other).every((vertex) => cornersOf(triangle).includes(vertex));
    if (layers.some((layer) => layer.back && isCopyOf(layer.triangle))) return 1;
    if (layers.every((layer) => layer.back)) return 0;
    const ahead = openness(solid, point, normal, triangle);
    return +(2 * ahead < LOOKS && openness(solid, point, scale(normal, -1), triangle) > 2 * ahead);
  });
}

/** Two closed shells may have a wall in common. Its copies are not flagged after all, as each closes a shell. */
function spareWalls({ mesh, topology: { corners, crowded, unpaired } }: MeshSolid, repeats: Uint8Array): void {
  const triangles: number[] = [];
  repeats.forEach((flag, triangle) => flag && triangles.push(triangle));
  const edgeOf = (corner: number): string => [corners[corner], corners[nextCorner(corner)]].sort().join();
  const closed = new Set(crowded.map(edgeOf));
  for (const corner of unpaired) closed.delete(edgeOf(corner));
  const positions = new Float32Array(pointsOf(triangles.map((triangle) => trianglePoints(mesh, triangle))));
  const patches = new Topology({ positions, indices: new Uint32Array(3 * triangles.length).map((_, at) => at) });
  const opening = new Set(
    patches.unpaired
      .filter((corner) => closed.has(edgeOf(3 * triangles[Math.floor(corner / 3)] + (corner % 3))))
      .map((corner) => Math.floor(corner / 3)),
  );
  for (const patch of patches.shells()) {
    // A few such edges come of a hidden corner that could not be judged.
    const rim = patch.filter((member) => opening.has(member)).length;
    if (rim > HIDDEN_SHARE * patch.length) for (const member of patch) repeats[triangles[member]] = 0;
  }
}

/** Leaves out the faces that repeat others, and gives the solid of the rest. */
export function dropRepeats<M extends Mesh & { readonly material?: number }>(
  meshes: readonly M[],
): { meshes: readonly M[]; solid: MeshSolid } {
  const solid = new MeshSolid(meshes);
  const materials = new Int32Array(solid.mesh.indices.length / 3);
  let end = 0;
  for (const { indices, material = 0 } of meshes) materials.fill(material, end, (end += indices.length / 3));
  const repeats = findRepeats(solid, (a, b) => materials[a] === materials[b]);
  spareWalls(solid, repeats);
  if (!repeats.includes(1)) return { meshes, solid };
  end = 0;
  const single = meshes.map((mesh) => {
    const own = repeats.subarray(end, (end += mesh.indices.length / 3));
    return { ...mesh, indices: mesh.indices.filter((_, corner) => !own[Math.floor(corner / 3)]) };
  });
  const left = single.filter((mesh) => mesh.indices.length > 0);
  return { meshes: left, solid: new MeshSolid(left) };
}
