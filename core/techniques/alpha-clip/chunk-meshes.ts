import type { Affine } from '../../geometry/affine.ts';
import { OPEN_FLOOR, type Piece } from '../../geometry/mesh/cut-mesh.ts';
import { capMesh, facetMeshes, type Sorted } from '../../geometry/mesh/piece-meshes.ts';
import type { ModelMesh } from '../../models/model.ts';
import { transformMesh } from '../../models/transform-model.ts';
import type { PartMesh } from '../../structure/asset.ts';
import type { Blob } from './blobs/placed.ts';
import { mostlyBurns } from './burning.ts';
import type { AlphaClipData } from './data.ts';

const CAP_LABELS = { path: ['inside'], properties: {}, material: 0 };

/** The building's meshes, with whether each of them burns. */
export interface Source {
  readonly meshes: readonly ModelMesh[];
  readonly burns: readonly boolean[];
  readonly stretch: Affine;
}

function flagVertices({ positions, indices, triangleStarts }: ModelMesh & Sorted, flag: (piece: number) => boolean) {
  const flags = new Uint8Array(positions.length / 3);
  for (let piece = 0; piece + 1 < triangleStarts.length; piece++) {
    if (!flag(piece)) continue;
    for (let at = 3 * triangleStarts[piece]; at < 3 * triangleStarts[piece + 1]; at++) flags[indices[at]] = 1;
  }
  return flags;
}

/** The pieces as closed meshes in asset space, caps last, and for each mesh which of its vertices burn. */
export function closedMeshes(
  { meshes, burns, stretch }: Source,
  pieces: readonly Piece[],
  demolitions: readonly Blob['demolition'][],
): { mesh: PartMesh; burns: Uint8Array }[] {
  const triangleBurns = new Uint8Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length / 3, 0));
  let end = 0;
  meshes.forEach((mesh, index) => triangleBurns.fill(Number(burns[index]), end, (end += mesh.indices.length / 3)));
  return [...facetMeshes(meshes, pieces), { ...CAP_LABELS, ...capMesh(pieces) }].flatMap((mesh, index) => {
    if (mesh.indices.length === 0) return [];
    const inner = index === meshes.length;
    const flag = (piece: number): boolean => {
      if (demolitions[piece] !== 'model') return demolitions[piece] === 'burnable';
      return inner ? mostlyBurns(pieces[piece], triangleBurns) : burns[index];
    };
    const moved = { ...transformMesh(mesh, stretch), triangleStarts: mesh.triangleStarts, inner };
    return [{ mesh: moved, burns: flagVertices(mesh, flag) }];
  });
}

/** Each cap between two chunks, or a chunk and the scenery, once. A chunk's floor leaves with it, and is not one. */
export function backsidesOf(pieces: readonly Piece[], stretch: Affine): AlphaClipData['backsides'] {
  const lined = pieces.map(({ caps }, chunk) => ({
    caps: caps.filter(({ neighbour }) => neighbour !== OPEN_FLOOR && neighbour < chunk),
  }));
  const { positions, normals, indices } = transformMesh({ ...CAP_LABELS, ...capMesh(lined) }, stretch);
  const sides: number[] = [];
  lined.forEach(({ caps }, chunk) => {
    for (const { points, neighbour } of caps)
      for (let at = 0; at < points.length; at += 3) sides.push(chunk + 1, neighbour + 1);
  });
  return { positions, normals, indices, sides: new Uint16Array(sides) };
}
