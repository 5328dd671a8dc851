import { boundsOfPoints, boundsSize } from './bounds.ts';
import type { Convex } from './convex.ts';
import { Cutter } from './cutter.ts';
import { clamp, type Vec3 } from './vector.ts';

const SITES_IN_BUCKET = 1.5;
/** A sort key is a site's rounded distance times this, plus its index. */
const KEY_BASE = 0x20_0000;
/** Up to this many keys, insertion beats a call to the engine's sort. */
const FEW_KEYS = 64;

const cutter = new Cutter();

/** Sites sorted into a grid of cubes, so that those of a row of buckets lie side by side. */
class SiteGrid {
  readonly min: Vec3;
  readonly side: number;
  readonly counts: Vec3;
  readonly starts: Int32Array;
  readonly sites: Int32Array;

  constructor(points: Float64Array) {
    const count = points.length / 3;
    const bounds = boundsOfPoints(points);
    const [x, y, z] = boundsSize(bounds);
    const countsFor = (side: number): Vec3 => [
      1 + Math.floor(x / side),
      1 + Math.floor(y / side),
      1 + Math.floor(z / side),
    ];
    // Shrinking step by step suits sites that fill a volume, a sheet or a line alike.
    let side = Math.max(x, y, z);
    if (side === 0) side = 1;
    else while (countsFor(side).reduce((a, b) => a * b) * SITES_IN_BUCKET < count) side *= 0.9;
    this.min = bounds.min;
    this.side = side;
    this.counts = countsFor(side);

    const buckets = new Int32Array(count);
    this.starts = new Int32Array(this.counts.reduce((a, b) => a * b) + 1);
    for (let site = 0; site < count; site++) {
      const place = (axis: number): number => this.placeOf(points[3 * site + axis], axis);
      this.starts[(buckets[site] = place(0) + this.counts[0] * (place(1) + this.counts[1] * place(2)))]++;
    }
    for (let bucket = 1; bucket < this.starts.length; bucket++) this.starts[bucket] += this.starts[bucket - 1];
    this.sites = new Int32Array(count);
    buckets.forEach((bucket, site) => (this.sites[--this.starts[bucket]] = site));
  }

  placeOf(value: number, axis: number): number {
    return clamp(Math.floor((value - this.min[axis]) / this.side), 0, this.counts[axis] - 1) | 0;
  }
}

/**
 * The part of the container nearest each site. A face between two cells is tagged with the other's index.
 * A site that has no room, or repeats an earlier one, gets undefined.
 */
export function voronoiCells(container: Convex, sites: readonly Vec3[]): (Convex | undefined)[] {
  if (sites.length === 0) return [];
  const points = new Float64Array(3 * sites.length);
  for (let at = 0; at < points.length; at++) points[at] = sites[Math.floor(at / 3)][at % 3];
  const grid = new SiteGrid(points);
  const keys = new Float64Array(sites.length);
  return sites.map((_, index) => {
    cutter.load(container);
    return cutCell(index, points, grid, keys) ? cutter.store() : undefined;
  });
}

/** Clips by ring after ring of neighbours, nearest first, until the rest are too far to touch the cell. */
// prettier-ignore
function cutCell(own: number, points: Float64Array, grid: SiteGrid, keys: Float64Array): boolean {
  const x = points[3 * own], y = points[3 * own + 1], z = points[3 * own + 2];
  const ci = grid.placeOf(x, 0), cj = grid.placeOf(y, 1), ck = grid.placeOf(z, 2);
  const { starts, sites, side, counts } = grid;
  const ni = counts[0] | 0, nj = counts[1] | 0, nk = counts[2] | 0;
  const lastRing = Math.max(ci, ni - 1 - ci, cj, nj - 1 - cj, ck, nk - 1 - ck, 1);
  const toKey = 1e6 / (side * side * lastRing * lastRing);
  let limit = 4 * cutter.reachSquared(x, y, z);

  for (let ring = 1; ring <= lastRing && (ring - 1) * (ring - 1) * side * side < limit; ring++) {
    let found = 0, isLoose = false;
    for (let k = Math.max(ck - ring, 0); k <= Math.min(ck + ring, nk - 1); k++) {
      for (let j = Math.max(cj - ring, 0); j <= Math.min(cj + ring, nj - 1); j++) {
        // The ring has the whole of this row, or only the bucket at each end.
        const width = ring === 1 || Math.abs(k - ck) === ring || Math.abs(j - cj) === ring ? 2 * ring + 1 : 1;
        const row = ni * (j + nj * k);
        for (let i = ci - ring; i <= ci + ring; i += width + 2 * ring - 1) {
          for (let at = starts[row + clamp(i, 0, ni)], end = starts[row + clamp(i + width, 0, ni)]; at < end; at++) {
            const other = sites[at];
            const dx = points[3 * other] - x, dy = points[3 * other + 1] - y, dz = points[3 * other + 2] - z;
            const squared = dx * dx + dy * dy + dz * dz;
            if (squared === 0 && other < own) return false;
            if (squared > 0 && squared < limit) keys[found++] = Math.floor(squared * toKey) * KEY_BASE + other;
          }
        }
      }
    }
    sortKeys(keys, found);
    for (let at = 0; at < found; at++) {
      const other = keys[at] & (KEY_BASE - 1);
      const dx = points[3 * other] - x, dy = points[3 * other + 1] - y, dz = points[3 * other + 2] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared >= limit) continue;
      const apart = Math.sqrt(squared);
      const nx = dx / apart, ny = dy / apart, nz = dz / apart;
      const isCut = cutter.clip(nx, ny, nz, nx * x + ny * y + nz * z + apart / 2, other);
      if (cutter.isEmpty) return false;
      // While every neighbour still cuts, a tighter limit would spare nothing.
      if (isLoose && !isCut) limit = 4 * cutter.reachSquared(x, y, z);
      isLoose = isCut;
    }
    if (isLoose) limit = 4 * cutter.reachSquared(x, y, z);
  }
  return true;
}

function sortKeys(keys: Float64Array, count: number): void {
  if (count > FEW_KEYS) return void keys.subarray(0, count).sort();
  for (let next = 1; next < count; next++) {
    const key = keys[next];
    let at = next;
    for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
}
