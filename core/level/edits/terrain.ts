import {
  applyAffine,
  applyMatrix,
  diagonal,
  invertAffine,
  multiplyMatrices,
  type Affine,
} from '../../geometry/affine.ts';
import { gridOfRows, heightAt, subdivided, type HeightGrid } from '../../geometry/height-grid.ts';
import { addScaled, clamp, length, type Vec3 } from '../../geometry/vector.ts';
import { memoize } from '../../memoize.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { FLAT, type TerrainFields } from '../../techniques/terrain/kinds.ts';
import type { Level } from '../level.ts';
import { findResolved, resolveLevel } from '../resolve-level.ts';
import { setFields } from './fields.ts';
import { pushFace } from './resize.ts';

/** A terrain as edits see it. While it is edited, its heights may pass 0 and 1. */
export interface Terrain<Heights extends ArrayLike<number> = ArrayLike<number>> extends HeightGrid<Heights> {
  readonly id: string;
  /** From the grid's own space, where x and z run from -0.5 to 0.5, to the world. */
  readonly world: Affine;
}

/** Edits cut a grid no finer than this many cells a side. */
const MOST_CELLS = 256;
/** A height that has moved by less, in metres, is as it was. */
const UNMOVED = 1e-5;

const gridOf = memoize(gridOfRows);

/** Undefined for any other object. A height map is known only from a bake, so without `scene` such a terrain is too. */
export function terrainOf(level: Level, id: string, scene?: BakedScene): Terrain | undefined {
  const object = findResolved(resolveLevel(level), id);
  if (object?.kind !== 'terrain') return undefined;
  const { size, source, heights = FLAT } = object.fields as TerrainFields;
  const baked = () => scene?.assets[scene.objects.find((each) => each.id === id)?.asset ?? -1]?.heightField;
  const grid = source ? baked() : gridOf(heights);
  const world = { ...object.world, linear: multiplyMatrices(object.world.linear, diagonal(size)) };
  return grid && { id, world, columns: grid.columns, rows: grid.rows, heights: grid.heights };
}

/** The sides of one cell, in metres. */
export function cellOf({ world, columns, rows }: Terrain): [across: number, along: number] {
  return [length(world.linear[0]) / (columns - 1), length(world.linear[2]) / (rows - 1)];
}

/** Whether its heights run up in the world, near enough for it to be made level. */
export function isUpright({ world }: Terrain): boolean {
  return world.linear[1][1] > 0.5 * length(world.linear[1]);
}

/** A copy to change, of the same shape, with cells no larger than `metres` as far as its size allows. */
export function workingCopy(terrain: Terrain, metres: number): Terrain<Float64Array> {
  const cells = [terrain.columns - 1, terrain.rows - 1];
  const [across, along] = cellOf(terrain).map((side, axis) => {
    let cuts = 1;
    while (side / cuts > metres * 1.001 && 2 * cuts * cells[axis] <= MOST_CELLS) cuts *= 2;
    return cuts;
  });
  return { ...terrain, ...subdivided(terrain, across, along) };
}

/**
 * Writes changed heights into the level, to within `precision` metres. The terrain grows up or down to hold them, and
 * no longer reads a height map. Where no height differs from `before`, the level stays the same.
 */
export function setTerrain(level: Level, before: Terrain, after: Terrain, precision: number): Level {
  const { id, columns, rows, heights, world } = after;
  const metres = length(world.linear[1]);
  const old = subdivided(before, (columns - 1) / (before.columns - 1), (rows - 1) / (before.rows - 1)).heights;
  const isMoved = (at: number): boolean => Math.abs(heights[at] - old[at]) * metres > UNMOVED;
  if (!old.some((_, at) => isMoved(at))) return level;

  let [low, high] = [0, 1];
  for (let at = 0; at < heights.length; at++) {
    low = Math.min(low, heights[at]);
    high = Math.max(high, heights[at]);
  }
  const { size, source } = findResolved(resolveLevel(level), id)!.fields as TerrainFields;
  // Growing changes every number, so it takes whole metres, and leaves room for the next strokes.
  const room = (share: number): number => (share * metres > UNMOVED ? Math.ceil((share + 0.25) * size[1]) : 0);
  const [under, over] = [room(-low), room(high - 1)];
  const growth = (size[1] + under + over) / size[1];
  const stepsFor = (within: number): number => 10 ** Math.ceil(Math.log10((growth * metres) / (2 * within)));
  // The numbers that stay must keep a levelled plot under its building.
  const [coarse, fine] = [stepsFor(precision), stepsFor(source ? 5e-4 : 1e-4)];
  const keepsNumbers = growth === 1 && !source && old.length === before.heights.length;
  const written = (at: number): number => {
    if (keepsNumbers && !isMoved(at)) return old[at];
    const steps = isMoved(at) ? coarse : fine;
    return clamp(Math.round(((heights[at] + under / size[1]) / growth) * steps) / steps, 0, 1);
  };
  const numbers = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => written(row * columns + column)),
  );
  const grown = pushFace(pushFace(level, id, 1, -1, under), id, 1, 1, over);
  return setFields(grown, [id], { heights: numbers, source: undefined });
}

/** Where a height of the grid lies in its own space. */
export function gridPoint({ columns, rows, heights }: HeightGrid, at: number): Vec3 {
  return [(at % columns) / (columns - 1) - 0.5, heights[at], Math.floor(at / columns) / (rows - 1) - 0.5];
}

/** The point of the surface that is over or under a point of the world. Past the rim, it is at the rim's height. */
export function ontoTerrain(terrain: Terrain, point: Vec3): Vec3 {
  const [x, , z] = applyAffine(invertAffine(terrain.world), point);
  return applyAffine(terrain.world, [x, heightAt(terrain, x, z), z]);
}

/** How far a ray goes before it enters the terrain, found without waiting for a bake. Infinity where it misses. */
export function distanceToTerrain(terrain: Terrain, origin: Vec3, direction: Vec3): number {
  const intoGrid = invertAffine(terrain.world);
  const [from, way] = [applyAffine(intoGrid, origin), applyMatrix(intoGrid.linear, direction)];
  let [near, far] = [0, Infinity];
  for (const axis of [0, 1, 2]) {
    const ends = (axis === 1 ? [-0.01, 1.01] : [-0.5, 0.5]).map((side) => (side - from[axis]) / way[axis]);
    [near, far] = [Math.max(near, Math.min(...ends)), Math.min(far, Math.max(...ends))];
  }
  if (!(near < far)) return Infinity;
  const isUnder = (along: number): boolean => {
    const [x, y, z] = addScaled(from, way, along);
    return y <= heightAt(terrain, x, z);
  };
  const cells = (far - near) * Math.max(Math.abs(way[0]) * terrain.columns, Math.abs(way[2]) * terrain.rows);
  const steps = Math.ceil(2 * cells) + 1;
  // From inside a hill, the eye sees what lies beyond it.
  let wasAbove = near > 0 || !isUnder(0);
  for (let step = 0; step < steps; step++) {
    let [above, under] = [step, step + 1].map((each) => near + ((far - near) * each) / steps);
    const isAbove = !isUnder(under);
    if (isAbove || !wasAbove) {
      wasAbove = isAbove;
      continue;
    }
    for (let halving = 0; halving < 30; halving++) {
      const middle = (above + under) / 2;
      [above, under] = isUnder(middle) ? [above, middle] : [middle, under];
    }
    return under;
  }
  return Infinity;
}
