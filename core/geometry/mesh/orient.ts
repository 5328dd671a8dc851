import { Random } from '../random.ts';
import { addScaled, dot, normalize, vectorAt, type Vec3 } from '../vector.ts';
import { triangleCross, trianglePoints, type ShadedMesh } from './mesh.ts';
import { polygonMiddle } from './flat-polygon.ts';
import { MeshSolid } from './solid.ts';

const FIRST_LOOKS = 8;
const CLOSER_LOOKS = 96;

/** How often the sky is seen from the front of a sheet's triangles, and from behind them. */
function lookAround({ mesh, tree, tolerance }: MeshSolid, sheet: readonly number[], looks: number) {
  const random = new Random(sheet[0]);
  const seen = { front: 0, back: 0 };
  for (let look = 0; look < looks; look++) {
    const triangle = sheet[random.integer(0, sheet.length - 1)];
    const normal = normalize(triangleCross(mesh, triangle));
    const [x, y, z] = random.direction();
    const direction: Vec3 = [x, Math.abs(y), z];
    const side = dot(direction, normal) < 0 ? -1 : 1;
    const origin = addScaled(polygonMiddle(trianglePoints(mesh, triangle)), normal, 4 * side * tolerance);
    if (!tree.blocks(origin, direction)) seen[side < 0 ? 'back' : 'front']++;
  }
  return seen;
}

/** One flag a triangle. A sheet is inside out when the sky sees its back and hardly its front. */
function findInsideOut(solid: MeshSolid): Uint8Array {
  const flipped = new Uint8Array(solid.mesh.indices.length / 3);
  const hidden: number[][] = [];
  let balance = 0;
  for (const sheet of solid.topology.sheets()) {
    let seen = lookAround(solid, sheet, Math.min(FIRST_LOOKS + sheet.length / 8, CLOSER_LOOKS));
    if (seen.back) seen = lookAround(solid, sheet, CLOSER_LOOKS);
    if (seen.back > 3 * seen.front + 3) {
      for (const triangle of sheet) flipped[triangle] = 1;
      balance += sheet.length;
    } else if (seen.front > 3 * seen.back) balance -= sheet.length;
    else hidden.push(sheet);
  }
  // What cannot be judged, such as the wall of a sealed room, follows the rest of the model.
  if (balance > 0) for (const sheet of hidden) for (const triangle of sheet) flipped[triangle] = 1;
  return flipped;
}

function flipTriangles<M extends ShadedMesh>(mesh: M, flipped: Uint8Array): M {
  if (!flipped.includes(1)) return mesh;
  const turned = { ...mesh, indices: mesh.indices.slice(), normals: mesh.normals.slice() };
  flipped.forEach((flip, triangle) => {
    if (!flip) return;
    const corners = turned.indices.subarray(3 * triangle, 3 * triangle + 3).reverse();
    const front = triangleCross(turned, triangle);
    for (const vertex of corners) {
      if (dot(vectorAt(turned.normals, vertex), front) >= 0) continue;
      for (let axis = 0; axis < 3; axis++) turned.normals[3 * vertex + axis] *= -1;
    }
  });
  return turned;
}

/** Turns inside-out surface the right way round, and gives the solid that it then bounds. */
export function orientOutward<M extends ShadedMesh>(
  meshes: readonly M[],
  solid = new MeshSolid(meshes),
): { meshes: readonly M[]; solid: MeshSolid } {
  const flipped = findInsideOut(solid);
  if (!flipped.includes(1)) return { meshes, solid };
  let end = 0;
  const turned = meshes.map((mesh) => flipTriangles(mesh, flipped.subarray(end, (end += mesh.indices.length / 3))));
  return { meshes: turned, solid: new MeshSolid(turned) };
}
