import type { Affine } from '../../geometry/affine.ts';
import { boundsOfPoints, boundsSize, unite, type Bounds } from '../../geometry/bounds.ts';
import { transformConvex } from '../../geometry/convex.ts';
import { Cells, closeCut, cutSurface, type Cut } from '../../geometry/mesh/cut-mesh.ts';
import { pointsOf } from '../../geometry/mesh/flat-polygon.ts';
import { hasArea, longestSide } from '../../geometry/mesh/mesh.ts';
import type { MeshSolid } from '../../geometry/mesh/solid.ts';
import { Random } from '../../geometry/random.ts';
import { length, ZERO } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import { LIMITS } from '../../limits.ts';
import { countTriangles } from '../../models/measure-model.ts';
import type { Model, ModelMesh } from '../../models/model.ts';
import { PLAIN_MATERIAL } from '../../models/model-builder.ts';
import { transformMesh } from '../../models/transform-model.ts';
import { pickRows } from '../../models/weld-rows.ts';
import type { PartMesh } from '../../structure/asset.ts';
import { Trait, type PartDraft } from '../../structure/parts.ts';
import { SHOT_DAMAGE } from '../behaviour.ts';
import type { Baked, BakeRequest } from '../contract.ts';
import { packAsset } from '../pack-asset.ts';
import { markIds, markRims } from './atlas/mark.ts';
import { attachedBlobs, isPlaced, type Blob } from './blobs/placed.ts';
import { buildingOf, type Building } from './building.ts';
import { meshBurns } from './burning.ts';
import { bondChunks } from './chunk-bonds.ts';
import { backsidesOf, closedMeshes } from './chunk-meshes.ts';
import { shapeOf, shellVolumes } from './chunks.ts';
import { Role, type AlphaClipData, type BuildingMesh } from './data.ts';
import { findingBulks, findingCaps } from './errands.ts';
import { DEFAULT_PIECES, type ModelFields } from './fields.ts';
import { restingPoses } from './resting.ts';
import { shareOut } from './share-out.ts';
import { atlasWarnings, blobWarnings, nameWarnings } from './warnings.ts';

export { runErrand } from './errands.ts';

/** Surfaces this near each other are bonded, as a share of the model's height. */
const REACH = 0.02;
/** Of a flat chunk's hull, as a share of the model's size. */
const SHEET_THICKNESS = 0.005;
/** A smaller model is baked sooner than another thread can start. */
const LEAST_TRIANGLES_TO_SHARE = 2000;

type Request = BakeRequest<{ model: ModelFields }>;

/** In order of priority. Among equals, placed blobs come before those in the model's file; automatic ones are last. */
function gatherBlobs(building: Building, { fields, attachments, seed }: Request): Blob[] {
  const placed = [...attachedBlobs(attachments), ...building.meshBlobs].sort((a, b) => b.priority - a.priority);
  if (placed.length > LIMITS.piecesInObject) {
    throw new InputError(`it has ${placed.length} blobs, and ${LIMITS.piecesInObject} is the most. Delete some.`);
  }
  const { pieces = placed.length > 0 ? 0 : DEFAULT_PIECES } = fields;
  return [
    ...placed,
    ...building.automaticBlobs(pieces, seed).map((hull): Blob => ({ hull, priority: -Infinity, demolition: 'model' })),
  ];
}

/** A blob that holds no surface makes no chunk, and must leave no hollow either. */
function cutSurfaceAlong(
  solid: MeshSolid,
  blobs: readonly Blob[],
): { blobs: readonly Blob[]; cells: Cells; open: Cut } {
  const hulls = blobs.map((blob) => blob.hull);
  const cells = new Cells(solid, hulls);
  const open = cutSurface(cells);
  const kept = blobs.filter((_, index) => open.pieces[index].facets.length > 0);
  return kept.length === blobs.length ? { blobs, cells, open } : cutSurfaceAlong(solid, kept);
}

/** A vertex that no triangle uses does not count. */
function surfaceBounds(meshes: readonly ModelMesh[], stretch: Affine): Bounds {
  return meshes
    .map((mesh) => boundsOfPoints(pickRows(transformMesh(mesh, stretch).positions, 3, mesh.indices)))
    .reduce(unite);
}

function packPlanes(blobs: readonly Blob[], stretch: Affine, margin: number) {
  const hulls = blobs.map((blob) => transformConvex(blob.hull, stretch));
  const planeStarts = new Uint32Array(hulls.length + 1);
  hulls.forEach((hull, chunk) => (planeStarts[chunk + 1] = planeStarts[chunk] + hull.tags.length));
  const planes = new Float32Array(4 * planeStarts[hulls.length]);
  hulls.forEach((hull, chunk) =>
    planes.set(
      hull.planes.map((n, at) => (at % 4 < 3 ? n : n + margin)),
      4 * planeStarts[chunk],
    ),
  );
  return { planes, planeStarts };
}

function packCorners(blobs: readonly Blob[]): AlphaClipData['automatic'] {
  const starts = new Uint32Array(blobs.length + 1);
  blobs.forEach(({ hull }, index) => (starts[index + 1] = starts[index] + hull.vertices.length / 3));
  return { corners: new Float64Array(pointsOf(blobs.map(({ hull }) => hull.vertices))), starts };
}

function toBuildingMesh({ material, positions, normals, uvs, colors, indices }: ModelMesh): BuildingMesh {
  return {
    material,
    positions,
    normals,
    uvs: uvs.slice(0, -1),
    ...(colors && { colors }),
    indices,
    atlasUvs: uvs.at(-1)!,
  };
}

/** Scenery has no inner surface of its own, so its caps get a plain material, and are marked for the drawing. */
function toScenery(model: Model, meshes: readonly PartMesh[]): Model {
  return {
    ...model,
    materials: [...model.materials, { ...PLAIN_MATERIAL, name: 'inside', color: [0.3, 0.29, 0.27, 1] }],
    meshes: meshes.map(({ path, properties, material, positions, normals, uvs, colors, indices, inner }) => ({
      path,
      properties,
      material: inner ? model.materials.length : material,
      positions,
      normals,
      uvs,
      ...(colors && { colors }),
      indices,
    })),
  };
}

/** All that the cut building is drawn with. */
async function drawingOf(building: Building, blobs: readonly Blob[], { pieces, rest }: Cut, request: Request) {
  const { fields } = request;
  const stretch: Affine = { linear: request.stretch, offset: ZERO };
  const burns = building.meshes.map((mesh) => meshBurns(mesh, request.model!.materials, fields));
  const source = { meshes: building.meshes, burns, stretch };
  const demolitions = blobs.map((blob) => blob.demolition);
  const chunkMeshes = closedMeshes(source, pieces, demolitions);
  const sceneryMeshes = rest.facets.length > 0 ? closedMeshes(source, [rest], ['model']) : [];
  const backsides = backsidesOf(pieces, stretch);

  const layout = await building.layout(fields.atlasSize);
  // The thread that made the layout is free now, and should get its share of the hulls before the marking starts.
  await request.crew?.listen();
  const hulls = blobs.map((blob) => blob.hull);
  const { tolerance } = building.solid;
  const ids = markIds(layout.texels, hulls, tolerance);
  const atlas = { size: fields.atlasSize, ids, ...markRims(layout.texels, hulls, tolerance) };
  return { chunkMeshes, sceneryMeshes, backsides, layout, atlas };
}

export async function bakeAlphaClip(request: Request): Promise<Baked<AlphaClipData>> {
  const { fields, progress, seed } = request;
  const model = request.model!;
  const material = request.material(fields.material);
  const stretch: Affine = { linear: request.stretch, offset: ZERO };

  const building = buildingOf(model);
  const { solid } = building;
  if (!hasArea(solid.mesh))
    throw new InputError('the model has no surface to break: all its triangles are points or lines.');
  const crew = solid.mesh.indices.length < 3 * LEAST_TRIANGLES_TO_SHARE ? undefined : request.crew;
  building.sendForLayout(fields.atlasSize, crew);
  await progress(0.05);
  const allBlobs = gatherBlobs(building, request);
  await progress(0.15);
  const { blobs, cells, open } = cutSurfaceAlong(solid, allBlobs);
  const caps = await shareOut(findingCaps(cells), crew, (share) => progress(0.2 + 0.25 * share));
  const cut = closeCut(cells, open, caps);

  const bounds = surfaceBounds(building.meshes, stretch);
  const thickness = SHEET_THICKNESS * longestSide(bounds);
  const reach = REACH * Math.max(boundsSize(bounds)[1], thickness);
  const wrapping = { stretch: request.stretch, thickness, share: 1 / blobs.length };
  // Free threads get their share of the hulls first, and work on it while this one makes the drawing.
  const [bulks, { chunkMeshes, sceneryMeshes, backsides, layout, atlas }] = await Promise.all([
    shareOut(findingBulks(solid, cut.pieces, wrapping), crew, (share) => progress(0.45 + 0.45 * share)),
    drawingOf(building, blobs, cut, request),
  ]);

  const chunks = cut.pieces.map((piece, index) => ({ ...shapeOf(piece, request.stretch), ...bulks[index] }));
  const shells = shellVolumes(chunks, fields.wall);
  const drafts = chunks.map(({ colliders, volume }, index): PartDraft => {
    const mass = material.density * shells[index];
    const strength = Math.min(material.toughness * volume, SHOT_DAMAGE);
    return { role: Role.chunk, traits: Trait.crumbling, material: 0, hulls: colliders, volume, mass, strength };
  });
  const whole = layout.meshes.map((mesh) => transformMesh(mesh, stretch));
  const margin = solid.tolerance * Math.max(...request.stretch.map(length));
  const data: AlphaClipData = {
    building: whole.map(toBuildingMesh),
    atlas,
    ...packPlanes(blobs, stretch, margin),
    depth: 3 * margin,
    backsides,
    burns: [...chunkMeshes, ...sceneryMeshes].map((entry) => entry.burns),
    attachments: Int32Array.from(blobs, (blob) => blob.attachment ?? -1),
    automatic: packCorners(blobs.filter((blob) => !isPlaced(blob))),
    resting: restingPoses(
      chunks.map((chunk) => chunk.hull),
      bounds,
      new Random(seed),
    ),
  };
  const bonds = bondChunks(chunks, shapeOf(cut.rest, request.stretch), bounds.min[1], reach);
  const still = sceneryMeshes.map((entry) => entry.mesh);
  return {
    asset: packAsset(drafts, bonds, {
      technique: 'alpha-clip',
      materials: [material],
      reach,
      ...(still.length > 0 && { scenery: toScenery(model, still) }),
      partModel: { ...model, meshes: chunkMeshes.map((entry) => entry.mesh) },
      triangles: countTriangles(model),
      data,
    }),
    warnings: [
      ...blobWarnings(request.attachments, allBlobs, blobs),
      ...atlasWarnings(layout.texels, atlas, blobs),
      ...nameWarnings(fields, building.meshes, model.materials),
    ],
  };
}
