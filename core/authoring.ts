export { InputError } from './input-error.ts';

export * from './level/edits/arrange.ts';
export { copyObjects, pasteObjects } from './level/edits/clipboard.ts';
export { duplicateObjects, gridArray, linearArray, radialArray } from './level/edits/copies.ts';
export { resetFields, setFields, setLevelFields, tidy, type Changes } from './level/edits/fields.ts';
export { keepFittings } from './level/edits/fittings/follow.ts';
export { DOOR, fittingFields, fittingMembers, WINDOW, type Fitting } from './level/edits/fittings/members.ts';
export {
  addFitting,
  emptyGapAt,
  fillGap,
  fittingOf,
  gapFor,
  moveFitting,
  SILL_HEIGHT,
  type WallSpot,
} from './level/edits/fittings/place.ts';
export { fittingAround, fittingType, seatOf, type Seat } from './level/edits/fittings/seats.ts';
export { facingWall, type Gap, type Wall } from './level/edits/fittings/walls.ts';
export { groupObjects, refusalToHold, reparentObjects, ungroupObjects } from './level/edits/groups.ts';
export * from './level/edits/joints.ts';
export { levelPlot } from './level/edits/level-plot.ts';
export { lockAgainst, lockOf } from './level/edits/locks.ts';
export { ancestorsOf, childrenOf, findObject, ownerOf, topmost, withDescendants } from './level/edits/hierarchy.ts';
export { deleteMaterial, ownMaterials, renameMaterial, setMaterial } from './level/edits/materials.ts';
export { dressObject, surfaceFieldOf, texturesFrom } from './level/edits/dress.ts';
export { scaledContents } from './level/edits/model-contents.ts';
export { addObjects, deleteObjects, rerollObjects, type Addition, type ObjectDraft } from './level/edits/objects.ts';
export { loopsFault, loopsOf, resizedPrism, setLoops, sizedBounds, spareHole } from './level/edits/outlines.ts';
export { changePaths, rebasePaths } from './level/edits/paths.ts';
export { sourcesOf, sourcesOfLevel } from './level/sources.ts';
export { imagesOf, TEXTURE_FIELDS, USUAL_SIZE, type TextureField, type Textures } from './level/textures.ts';
export { findFile } from './models/find-file.ts';
export { placementFields, positionField, worldAffine } from './level/edits/placement.ts';
export { extractPrefab } from './level/edits/prefabs.ts';
export { pushFace, setOpening } from './level/edits/resize.ts';
export { addRoom, addStorey, nextFloor, USUAL_ROOM, type RoomStyle } from './level/edits/rooms/build.ts';
export { PlanError } from './level/edits/rooms/plan-fault.ts';
export { metresAlong, pointOn, rectangle, sidesOf } from './level/edits/rooms/plan.ts';
export { levelPlotAt } from './level/edits/rooms/plot.ts';
export { addCorner, moveCorner, pushSide, removeCorner, setOutline } from './level/edits/rooms/reshape.ts';
export { putRoof, ROOF_STYLES, roofLayouts, type RoofLayout, type RoofStyle } from './level/edits/rooms/roofs.ts';
export { isRoom, roomOf, type Room } from './level/edits/rooms/room.ts';
export * from './level/edits/rooms/stairs.ts';
export { followStairs } from './level/edits/rooms/wells.ts';
export * from './level/edits/transform.ts';
export * from './level/edits/welds.ts';

export { isJoint } from './level/joint-kinds.ts';
export { findKind, fieldsOf, KINDS } from './level/kinds.ts';
export { emptyLevel, parseLevel, stringifyLevel } from './level/level-file.ts';
export type { Level, LevelObject, Problem, ResolvedLevel, ResolvedObject } from './level/level.ts';
export { describeProblem, isError } from './level/problems.ts';
export { movedBetween } from './level/moves.ts';
export { changedRows } from './level/changed-rows.ts';
export { findResolved, resolveLevel } from './level/resolve-level.ts';
export { commonFields, levelFields, materialFields } from './level/schema.ts';
export { parseScript, stringifyScript } from './level/script-file.ts';

export * from './geometry/affine.ts';
export * from './geometry/bounds.ts';
export { headOf } from './geometry/cutouts.ts';
export type { Vec2 } from './geometry/plane-figures.ts';
export type { Outline } from './geometry/outline.ts';
export * from './geometry/vector.ts';
export { memoize } from './memoize.ts';

export { BakeCache, CornerCache } from './bake/bake-cache.ts';
export { bakeLevel } from './bake/bake-level.ts';
export { cornerOfEdit, rebakeMoves, type CheckedBake, type EarlierBake } from './bake/corners/rebake.ts';
export { inspectScene } from './bake/inspect.ts';
export { assetBounds } from './structure/asset-trees.ts';
export { BondKind } from './structure/bonds.ts';
export type { HingeFields, RopeFields } from './structure/joint-entities.ts';
export { BROKEN, STANDING } from './structure/holders.ts';
export { Structure } from './structure/structure.ts';
export { unsupportedParts } from './structure/unsupported-parts.ts';
export { NO_PART, pickScene, type Pick } from './structure/pick.ts';

export { STRESS_MODES } from './structure/stress/assembly-solver.ts';
export { StressSurvey, type StressRows } from './structure/stress/survey.ts';

export { hangingCurve } from './view/effects/hanging-curve.ts';
export { BOND_COLORS, BondGraph } from './view/overlays/bond-graph.ts';
export { HEAT_STOPS, heatColor } from './view/overlays/heat-ramp.ts';
export { pieceColors } from './view/overlays/piece-colors.ts';

export { checkScene } from './bake/checks/list.ts';
export { loadLevel } from './bake/load-level.ts';
export { exportScene } from './export/export-scene.ts';
export { loadScene } from './export/load-scene.ts';
export { EXPORT_MARK, type ExportTarget } from './export/target.ts';
export { EXPORT_TARGETS } from './export/targets.ts';
export { expandInstances } from './level/instances.ts';
export { COMPANION_EXTENSIONS, extensionOf, MODEL_EXTENSIONS, TEXTURE_EXTENSIONS } from './models/extensions.ts';
export { LIMITS } from './limits.ts';
export type { FileSource } from './models/file-source.ts';
export type { BakedScene } from './structure/scene.ts';
export { actionSchema } from './runtime/actions.ts';
export { triggerHolds } from './runtime/rules/agenda.ts';
export { field, metres, type FieldMeta, type Opening } from './techniques/fields.ts';
export { proposeFracture, type FractureProposal } from './techniques/graph/model/proposal.ts';
export { graphModelFields } from './techniques/graph/kinds.ts';
export { isAssetOf } from './techniques/contract.ts';
export { TECHNIQUES } from './techniques/list.ts';
export { DestructionView } from './view/destruction-view.ts';
export { BUDGETS } from './bake/checks/over-budget.ts';
export { likelyMeant } from './level/spelling.ts';
export { BUILT_IN_MATERIALS, IMAGE_SLOTS, impliedBase, isGlass, type ImageSlot } from './structure/materials.ts';
export { bakeAsset, runErrand, type AssetOrder, type Errand } from './bake/asset-order.ts';
export { BakePool, type BakeThread } from './bake/bake-pool.ts';
export { WorkerCrash, WorkerLink } from './worker/worker-link.ts';
export { linkTo } from './worker/worker-world.ts';
export { playScript } from './runtime/play-script.ts';

export { conjugate, rotate, unapplyPose } from './geometry/pose.ts';
export { cubeRoot } from './geometry/portable-math.ts';
export { stillFrame } from './runtime/still-frame.ts';
export type { DeformableData } from './techniques/deformable/data.ts';
export { raycastMesh } from './geometry/mesh/raycast-mesh.ts';
export type { Pin } from './techniques/deformable/kinds.ts';
export { previewHit, type AimedHit } from './techniques/deformable/preview-hit.ts';
export { parsePropertyLines } from './techniques/deformable/property-lines.ts';
export { deformableTechnique } from './techniques/deformable/technique.ts';
export { deepestDent } from './techniques/deformable/skinning.ts';
export { shownDents } from './view/techniques/deformable/deformable-drawing.ts';
export { DEPTH_SCALE, SKELETON_COLORS, type SkeletonLayer } from './view/techniques/deformable/skeleton-marks.ts';
export { SkeletonOverlay } from './view/techniques/deformable/skeleton-overlay.ts';

export { addBlobs, blobsOf, placeAutomaticBlobs } from './level/edits/blobs.ts';
export { editableBlobs } from './techniques/alpha-clip/blobs/editable.ts';
export type { AlphaClipData } from './techniques/alpha-clip/data.ts';
export { alphaClipTechnique } from './techniques/alpha-clip/technique.ts';
export { DEFAULT_PIECES } from './techniques/alpha-clip/fields.ts';

export { distanceToTerrain, ontoTerrain, terrainOf, type Terrain } from './level/edits/terrain.ts';
export { TerrainStroke, type Brush } from './level/edits/terrain-stroke.ts';
export { previewTerrain } from './view/techniques/terrain/terrain-drawing.ts';
