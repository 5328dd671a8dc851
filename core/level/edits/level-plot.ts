import { applyAffine, invertAffine } from '../../geometry/affine.ts';
import { baseCentredBounds, boundsCorners, boundsOfPoints, grow, overlaps } from '../../geometry/bounds.ts';
import { distanceFromFootprint, footprintOf, type Footprint } from '../../geometry/footprint.ts';
import { heightAt } from '../../geometry/height-grid.ts';
import { applyPose } from '../../geometry/pose.ts';
import { eased, length, type Vec3 } from '../../geometry/vector.ts';
import { assetBounds } from '../../structure/asset-trees.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { SHAPED_KINDS } from '../kinds.ts';
import type { Level } from '../level.ts';
import { resolveLevel } from '../resolve-level.ts';
import { ownerOf, withDescendants } from './hierarchy.ts';
import { lockOf } from './locks.ts';
import { cellOf, gridPoint, isUpright, setTerrain, terrainOf, workingCopy, type Terrain } from './terrain.ts';

/** In metres: the largest cells that a plot is cut from, the least width of its bank, and how true its level is. */
const CELL = 1;
const LEAST_BANK = 3;
const PRECISION = 1e-5;
/** A bank is this many times as wide as it is high, so that it can be walked. */
const BANK_RUN = 3;
/** An object this near over the ground stands on it, in metres. */
const STANDING = 0.05;

interface Solid {
  /** The id of the level's object that it is, or that placed it. */
  readonly owner: string;
  /** In the world, around all of it. */
  readonly corners: readonly Vec3[];
}

function solidsOf(level: Level, scene: BakedScene | undefined): Solid[] {
  const sized = resolveLevel(level).objects.filter(({ kind, fields }) => SHAPED_KINDS.has(kind) && fields.size);
  const known = new Set(sized.map(({ id }) => id));
  const described = sized.flatMap(({ id, kind, fields, world }) => {
    if (kind === 'terrain') return [];
    const size = fields.size as Vec3;
    const outline = fields.shape === 'prism' ? (fields.outline as number[][] | undefined) : undefined;
    const corners = outline?.flatMap(([x, z]) => [0, size[1]].map((y): Vec3 => [x, y, z]));
    return {
      owner: id,
      corners: (corners ?? boundsCorners(baseCentredBounds(size))).map((at) => applyAffine(world, at)),
    };
  });
  const measured = (scene?.objects ?? []).flatMap(({ id, asset, pose }) => {
    const owner = ownerOf(level, id)?.id;
    if (owner === undefined || known.has(id) || scene!.assets[asset].heightField) return [];
    return { owner, corners: boundsCorners(assetBounds(scene!.assets[asset])).map((at) => applyPose(pose, at)) };
  });
  return [...described, ...measured];
}

/** The corners of the solids that stand on the terrain or in it. */
function standingOn(terrain: Terrain, solids: readonly Solid[]): (readonly Vec3[])[] {
  const [intoGrid, metres] = [invertAffine(terrain.world), length(terrain.world.linear[1])];
  return solids
    .map(({ corners }) => corners)
    .filter((corners) =>
      corners.some((corner) => {
        const [x, y, z] = applyAffine(intoGrid, corner);
        return (y - heightAt(terrain, x, z)) * metres < STANDING;
      }),
    );
}

function levelled(before: Terrain, plot: Footprint, base: number, others: readonly Solid[]): Terrain {
  const terrain = workingCopy(before, CELL);
  const { world, heights } = terrain;
  const rise = world.linear[1][1];
  // Every cell that the building reaches into must be level at all four corners.
  const apron = Math.hypot(...cellOf(terrain));
  const samples = Array.from(heights, (_, at) => {
    const point = applyAffine(world, gridPoint(terrain, at));
    const lift = (base - point[1]) / rise;
    const place: Vec3 = [point[0] + lift * world.linear[1][0], base, point[2] + lift * world.linear[1][2]];
    return { place, lift, out: Math.max(distanceFromFootprint(plot, place) - apron, 0) };
  });
  const cut = samples.reduce((most, { lift, out }) => (out > 0 ? most : Math.max(most, Math.abs(lift) * rise)), 0);
  if (cut <= 2 * PRECISION) return before;

  const bank = Math.max(LEAST_BANK, BANK_RUN * cut);
  const reach = grow(boundsOfPoints(plot.flat()), 2 * (bank + apron));
  const neighbours = standingOn(before, others)
    .filter((corners) => overlaps(boundsOfPoints(corners.flat()), reach))
    .map(footprintOf);
  samples.forEach(({ place, lift, out }, at) => {
    if (out >= bank) return;
    // The bank ends short of whatever else stands here, which would be left hanging or buried.
    const clear = neighbours.reduce((least, each) => Math.min(least, distanceFromFootprint(each, place)), Infinity);
    const width = Math.min(bank, out + Math.max(clear - apron, 0));
    heights[at] += out > 0 ? lift * eased(1 - out / width) : lift;
  });
  return terrain;
}

/**
 * Flattens the terrain under a building to the height of its base, and blends that into the ground around it. `ids` are
 * the building's objects or groups. A locked terrain stays as it is. `scene`, a bake of the level, tells what the level
 * does not: the sizes of models and prefabs, and the heights in a height map.
 */
export function levelPlot(level: Level, ids: readonly string[], scene?: BakedScene): Level {
  const terrains = level.objects.flatMap(({ id, kind }) =>
    kind === 'terrain' && !lockOf(level, id) ? (terrainOf(level, id, scene) ?? []) : [],
  );
  if (terrains.length === 0) return level;
  const building = withDescendants(level, ids);
  const solids = solidsOf(level, scene);
  const corners = solids.flatMap(({ owner, corners }) => (building.has(owner) ? corners : []));
  if (corners.length === 0) return level;
  const [plot, base] = [footprintOf(corners), boundsOfPoints(corners.flat()).min[1]];
  const others = solids.filter(({ owner }) => !building.has(owner));
  return terrains
    .filter(isUpright)
    .reduce((edited, terrain) => setTerrain(edited, terrain, levelled(terrain, plot, base, others), PRECISION), level);
}
