import { BoxTree } from '../../../geometry/box-tree.ts';
import { faceNormal } from '../../../geometry/convex.ts';
import { faceArea } from '../../../geometry/plates.ts';
import { cross, length, normalize, UP, type Vec3 } from '../../../geometry/vector.ts';
import { memoize } from '../../../memoize.ts';
import type { Asset } from '../../../structure/asset.ts';
import { heightsAlong, hullsOfPart, Trait } from '../../../structure/parts.ts';

/** A sheet takes in the parts that lie within this many metres of the one that began it, as rafters do of tiles. */
const BAND = 0.3;
/** So many of that part's largest faces are tried as the sheet's plane. */
const FACES_TRIED = 4;

/** The u and v of each way in which an outline is measured, in order round the compass. Up and down find the peak of a low gable. */
const WAYS = [1, 1, 0, 1, -1, 1, -1, -1, 0, -1, 1, -1];
/** A part has so many numbers in a sheet's `extents`: its outermost point in each of those ways, then its least and most depth. */
export const DEPTHS = WAYS.length;
const EXTENT = DEPTHS + 2;

/** Parts of a framed object that lie in one plane: a slope of a roof, a gable, or the ties. */
export interface Sheet {
  /** Two axes in the plane, and its normal. */
  readonly axes: readonly [u: Vec3, v: Vec3, normal: Vec3];
  /** Its parts, in the order of the leaves of a tree that has these links. */
  readonly rows: Int32Array;
  readonly links: Int32Array;
  readonly extents: Float64Array;
  /** For each node: the volume of its parts, for each square metre of their outline. */
  readonly densities: Float64Array;
}

/** Every part is in one. Sheathing begins them, as it shows where the planes are. */
export const sheetsOf = memoize((asset: Asset): Sheet[] => {
  const { traits, volumes, count } = asset.parts;
  const isSheathing = (row: number): number => Number((traits[row] & Trait.sheathing) !== 0);
  let left = Array.from({ length: count }, (_, row) => row).sort(
    (a, b) => isSheathing(b) - isSheathing(a) || volumes[b] - volumes[a],
  );
  const sheets: Sheet[] = [];
  while (left.length > 0) {
    const [hull] = hullsOfPart(asset, left[0]);
    const { rows, normal } = hull.tags
      .map((_, face) => face)
      .sort((a, b) => faceArea(hull, b) - faceArea(hull, a))
      .slice(0, FACES_TRIED)
      .map((face) => gather(asset, left, faceNormal(hull, face)))
      .reduce((best, each) => (each.density > best.density ? each : best));
    sheets.push(sheetOf(asset, rows, normal));
    const taken = new Set(rows);
    left = left.filter((row) => !taken.has(row));
  }
  return sheets;
});

/** Those of these parts that lie in the plane of the first, and their volume for each metre of thickness. */
function gather(asset: Asset, candidates: readonly number[], normal: Vec3) {
  const [low, high] = rangeAlong(asset, candidates[0], normal);
  const rows: number[] = [];
  let [least, most, volume] = [low, high, 0];
  for (const row of candidates) {
    const [from, to] = rangeAlong(asset, row, normal);
    if (from < low - BAND || to > high + BAND) continue;
    rows.push(row);
    [least, most, volume] = [Math.min(least, from), Math.max(most, to), volume + asset.parts.volumes[row]];
  }
  return { rows, normal, density: volume / (most - least) };
}

function sheetOf(asset: Asset, members: readonly number[], normal: Vec3): Sheet {
  const level = cross(UP, normal);
  const u: Vec3 = length(level) > 1e-6 ? normalize(level) : [1, 0, 0];
  const v = cross(normal, u);
  const { links } = new BoxTree(
    members.flatMap((row) => {
      const [across, along] = [rangeAlong(asset, row, u), rangeAlong(asset, row, v)];
      return [across[0], along[0], 0, across[1], along[1], 0];
    }),
  );
  const rows = links.filter((link) => link < 0).map((link) => members[~link]);
  const extents = new Float64Array(EXTENT * rows.length);
  rows.forEach((row, at) => {
    const [across, along] = [heightsAlong(asset, row, u), heightsAlong(asset, row, v)];
    for (let way = 0; way < DEPTHS; way += 2) {
      const outward = across.map((each, vertex) => WAYS[way] * each + WAYS[way + 1] * along[vertex]);
      const outermost = outward.indexOf(Math.max(...outward));
      extents.set([across[outermost], along[outermost]], EXTENT * at + way);
    }
    extents.set(rangeAlong(asset, row, normal), EXTENT * at + DEPTHS);
  });
  const densities = new Float64Array(links.length);
  const measure = (node: number, places: readonly number[]): void => {
    const volume = places.reduce((sum, at) => sum + asset.parts.volumes[rows[at]], 0);
    densities[node] = volume / areaOf(outlineOf(extents, places));
    if (links[node] < 0) return;
    measure(node + 1, places.slice(0, (links[node] - node) / 2));
    measure(links[node], places.slice((links[node] - node) / 2));
  };
  measure(0, [...rows.keys()]);
  return { axes: [u, v, normal], rows, links, extents, densities };
}

/** The extent of the parts at these places in a sheet, taken together. */
export function outlineOf(extents: Float64Array, places: readonly number[]): number[] {
  const outline: number[] = [];
  for (let i = 0; i < EXTENT; i++) outline.push(extents[EXTENT * places[0] + i]);
  for (const place of places) {
    const at = EXTENT * place;
    for (let way = 0; way < DEPTHS; way += 2) {
      const u = extents[at + way];
      const v = extents[at + way + 1];
      if (WAYS[way] * (u - outline[way]) + WAYS[way + 1] * (v - outline[way + 1]) <= 0) continue;
      outline[way] = u;
      outline[way + 1] = v;
    }
    outline[DEPTHS] = Math.min(outline[DEPTHS], extents[at + DEPTHS]);
    outline[DEPTHS + 1] = Math.max(outline[DEPTHS + 1], extents[at + DEPTHS + 1]);
  }
  return outline;
}

export function areaOf(outline: readonly number[]): number {
  let twice = 0;
  for (let at = 0, last = DEPTHS - 2; at < DEPTHS; last = at, at += 2)
    twice += outline[last] * outline[at + 1] - outline[at] * outline[last + 1];
  return twice / 2;
}

function rangeAlong(asset: Asset, row: number, axis: Vec3): [number, number] {
  const heights = heightsAlong(asset, row, axis);
  return [Math.min(...heights), Math.max(...heights)];
}
