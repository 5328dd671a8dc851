import { boundsAt } from '../geometry/bounds.ts';
import { skinOfBoxes } from '../geometry/box-skin.ts';
import type { Convex } from '../geometry/convex.ts';
import { vectorAt, ZERO, type Vec3 } from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import { lookOf, materialOf } from '../looks/looks.ts';
import { skinPiece } from '../looks/piece-skin.ts';
import { isSack, writeSacks } from '../looks/sacks.ts';
import { SURFACE_STRIDE, SurfaceWriter } from '../looks/surface-writer.ts';
import type { Model, ModelMesh } from '../models/model.ts';
import { joinSurfaces, pickVertices } from '../models/surface.ts';
import type { Asset, PartMesh } from '../structure/asset.ts';
import { hullsOfPart, Trait } from '../structure/parts.ts';
import { fitUvs, surfaceMaterial } from './surface-materials.ts';

// Parts as plain models, mapped as the view maps them. Each function's `origin` is in asset space.

function modelOf(asset: Asset, { vertices, indices, owners }: SurfaceWriter, inner: boolean, origin: Vec3): Model {
  const { material, images } = surfaceMaterial(materialOf(asset, owners[0]), inner);
  const floats = new Float32Array(vertices);
  const column = (offset: number, size: number, width = size, less: readonly number[] = []): Float32Array => {
    const values = new Float32Array(width * owners.length).fill(1);
    for (let row = 0; row < owners.length; row++) {
      for (let i = 0; i < size; i++)
        values[width * row + i] = floats[SURFACE_STRIDE * row + offset + i] - (less[i] ?? 0);
    }
    return values;
  };
  const colors = images.length ? column(8, 3, 4) : undefined;
  const mesh: ModelMesh = {
    path: [],
    properties: {},
    material: 0,
    positions: column(0, 3, 3, origin),
    normals: column(3, 3),
    uvs: [fitUvs(column(6, 2), materialOf(asset, owners[0]), inner)],
    colors: colors?.some((value) => value < 1) ? colors : undefined,
    indices: new Uint32Array(indices),
  };
  return { meshes: [mesh], materials: [material], images };
}

/** One side of some parts that share a material; nothing where `write` gives them no faces. */
function written(
  asset: Asset,
  parts: readonly number[],
  inner: boolean,
  origin: Vec3,
  write: (writer: SurfaceWriter, part: number) => void,
): Model[] {
  const writer = new SurfaceWriter(asset);
  for (const part of parts) write(writer, part);
  return writer.indices.length ? [modelOf(asset, writer, inner, origin)] : [];
}

function byMaterial(asset: Asset, parts: readonly number[]): number[][] {
  const groups = asset.materials.map((_, material) => parts.filter((part) => asset.parts.materials[part] === material));
  return groups.filter((group) => group.length);
}

function hullSurfaces(asset: Asset, parts: readonly number[], sides: readonly boolean[], origin: Vec3): Model[] {
  const bags = parts.filter((part) => isSack(asset, part));
  const sacks = byMaterial(asset, bags).flatMap((group) =>
    written(asset, group, false, origin, (writer, part) => writeSacks(writer, [part])),
  );
  const solids = parts.filter((part) => !isSack(asset, part));
  const faces = byMaterial(asset, solids).flatMap((group) =>
    sides.flatMap((inner) =>
      written(asset, group, inner, origin, (writer, part) => {
        for (const hull of hullsOfPart(asset, part)) writer.hull(part, hull, (side) => side === inner);
      }),
    ),
  );
  return [...sacks, ...faces];
}

/** The triangles of some parts, with only the vertices that they use. */
function excerpt(mesh: PartMesh, parts: readonly number[], origin: Vec3): ModelMesh {
  const renumbered = new Map<number, number>();
  const indices: number[] = [];
  for (const part of parts) {
    for (const vertex of mesh.indices.subarray(3 * mesh.triangleStarts[part], 3 * mesh.triangleStarts[part + 1])) {
      if (!renumbered.has(vertex)) renumbered.set(vertex, renumbered.size);
      indices.push(renumbered.get(vertex)!);
    }
  }
  const { path, properties, material } = mesh;
  const vertices = pickVertices(mesh, [...renumbered.keys()]);
  const positions = vertices.positions.map((value, at) => value - origin[at % 3]);
  return { path, properties, material, ...vertices, positions, indices: new Uint32Array(indices) };
}

/** None or one. A terrain that has a material wears it, laid on from above. */
export function scenerySurfaces({ scenery, heightField, materials: [own] }: Asset): Model[] {
  if (!scenery || !heightField || !own) return scenery ? [scenery] : [];
  const { size } = lookOf(own, false);
  const meshes = scenery.meshes.map((mesh): ModelMesh => {
    const uvs = new Float32Array((2 * mesh.positions.length) / 3);
    for (let vertex = 0; 2 * vertex < uvs.length; vertex++) {
      const [x, y, z] = vectorAt(mesh.positions, vertex);
      const isUpright = Math.abs(mesh.normals[3 * vertex + 1]) < 1e-6;
      uvs.set(isUpright ? [(x + z) / size, y / size] : [x / size, -z / size], 2 * vertex);
    }
    return { ...mesh, colors: undefined, uvs: [fitUvs(uvs, own, false)] };
  });
  const { material, images } = surfaceMaterial(own, false);
  return [{ meshes, materials: [material], images }];
}

/** Boxes of one material show no crack while they are intact, so a few rectangles stand for all their parts' faces. */
function boxSurfaces(asset: Asset): Model[] | undefined {
  const { solids, parts, curve } = asset;
  const isPlain = (part: number): boolean =>
    parts.materials[part] === parts.materials[0] &&
    !(parts.traits[part] & (Trait.cladding | Trait.sheathing)) &&
    !isSack(asset, part);
  if (solids.length === 0 || curve || ![...parts.roles.keys()].every(isPlain)) return undefined;
  const boxes = Array.from({ length: solids.length / 6 }, (_, box) => boundsAt(solids, box));
  return written(asset, [0], false, ZERO, (writer, part) => {
    for (const { points, normal } of skinOfBoxes(boxes)) writer.polygon(part, false, points, normal);
  });
}

/** What shows of an asset while nothing is broken, scenery included. */
export function intactSurfaces(asset: Asset): Model[] {
  const { partModel, parts } = asset;
  const own = partModel
    ? [{ ...partModel, meshes: partModel.meshes.filter((mesh) => !mesh.inner) }]
    : (boxSurfaces(asset) ?? hullSurfaces(asset, [...parts.roles.keys()], [false], ZERO));
  return [...own, ...scenerySurfaces(asset)];
}

/** Some of an asset's parts as solids, inner faces included. */
export function solidSurfaces(asset: Asset, parts: readonly number[], origin: Vec3): Model[] {
  const { partModel } = asset;
  if (!partModel) return hullSurfaces(asset, parts, [false, true], origin);
  const skins = partModel.meshes.filter((mesh) => !mesh.inner).map((mesh) => excerpt(mesh, parts, origin));
  const caps = byMaterial(asset, parts).flatMap((group) =>
    written(asset, group, true, origin, (writer, part) => {
      for (const mesh of partModel.meshes) {
        if (mesh.inner) writer.caps(part, mesh, mesh.triangleStarts[part], mesh.triangleStarts[part + 1]);
      }
    }),
  );
  return [{ ...partModel, meshes: skins }, ...caps];
}

/** A piece cut from a part. */
export function pieceSurfaces(asset: Asset, part: number, shape: Convex, origin: Vec3): Model[] {
  const skinned = skinPiece(asset, part, shape);
  const plain = (skinned ? [true] : [false, true]).flatMap((inner) =>
    written(asset, [part], inner, origin, (writer) =>
      writer.hull(part, skinned?.shape ?? shape, (side) => side === inner),
    ),
  );
  if (!skinned) return plain;
  const meshes = [
    ...groupBy(skinned.meshes, (face) => [face.material, face.uvs.length, !face.colors].join()).values(),
  ].map((faces) => {
    const joined = joinSurfaces(faces);
    return { ...faces[0], ...joined, positions: joined.positions.map((value, at) => value - origin[at % 3]) };
  });
  return [{ ...asset.partModel!, meshes }, ...plain];
}

/** Whatever `write` writes, in the look of a part's broken faces. */
export function innerSurface(asset: Asset, part: number, write: (writer: SurfaceWriter) => void): Model[] {
  return written(asset, [part], true, ZERO, write);
}
