import { boundsOfPoints, boundsSize } from './bounds.ts';
import type { Convex } from './convex.ts';
import { Cutter } from './cutter.ts';
import { clamp, vectorAt, type Vec3 } from './vector.ts';

const SITES_IN_BUCKET = 1.5;
/** A sort key is a site's rounded distance times this, plus its index. */
const KEY_BASE = 0x20_0000;
/** Up to this many keys, insertion beats a call to the engine's sort. */
const FEW_KEYS = 64;

const cutter = new Cutter();

/** Sites sorted into a grid of cubes. */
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

    const buckets = Int32Array.from({ length: count }, (_, site) => {
      const [i, j, k] = this.locate(vectorAt(points, site));
      return i + this.counts[0] * (j + this.counts[1] * k);
    });
    this.starts = new Int32Array(this.counts.reduce((a, b) => a * b) + 1);
    for (const bucket of buckets) this.starts[bucket]++;
    for (let bucket = 1; bucket < this.starts.length; bucket++) this.starts[bucket] += this.starts[bucket - 1];
    this.sites = new Int32Array(count);
    buckets.forEach((bucket, site) => (this.sites[--this.starts[bucket]] = site));
  }

  locate(point: Vec3): Vec3 {
    const along = (axis: number): number =>
      clamp(Math.floor((point[axis] - this.min[axis]) / this.side), 0, this.counts[axis] - 1);
    return [along(0), along(1), along(2)];
  }
}

/**
 * The part of the container nearest each site. A face between two cells is tagged with the other's index.
 * A site that has no room, or repeats an earlier one, gets undefined.
 */
export function voronoiCells(container: Convex, sites: readonly Vec3[]): (Convex | undefined)[] {
  if (sites.length === 0) return [];
  const points = new Float64Array(3 * sites.length);
  sites.forEach((site, index) => points.set(site, 3 * index));
  const grid = new SiteGrid(points);
  const keys = new Float64Array(sites.length);
  return sites.map((site, index) => {
    cutter.load(container);
    return cutCell(index, site, points, grid, keys) ? cutter.store() : undefined;
  });
}

/** Clips by ring after ring of neighbours, nearest first, until the rest are too far to touch the cell. */
// prettier-ignore
function cutCell(own: number, site: Vec3, points: Float64Array, grid: SiteGrid, keys: Float64Array): boolean {
  const [x, y, z] = site;
  const [ci, cj, ck] = grid.locate(site);
  const [ni, nj, nk] = grid.counts;
  const { starts, sites, side } = grid;
  const lastRing = Math.max(ci, ni - 1 - ci, cj, nj - 1 - cj, ck, nk - 1 - ck, 1);
  const toKey = 1e6 / (side * side * lastRing * lastRing);
  let limit = 4 * cutter.reachSquared(x, y, z);

  for (let ring = 1; ring <= lastRing && (ring - 1) * (ring - 1) * side * side < limit; ring++) {
    let found = 0, isLoose = false;
    for (let k = Math.max(ck - ring, 0); k <= Math.min(ck + ring, nk - 1); k++) {
      for (let j = Math.max(cj - ring, 0); j <= Math.min(cj + ring, nj - 1); j++) {
        const wholeRow = ring === 1 || Math.abs(k - ck) === ring || Math.abs(j - cj) === ring;
        for (let i = ci - ring; i <= ci + ring; i += wholeRow ? 1 : 2 * ring) {
          if (i < 0 || i >= ni) continue;
          const bucket = i + ni * (j + nj * k);
          for (let at = starts[bucket]; at < starts[bucket + 1]; at++) {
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
      const other = keys[at] - Math.floor(keys[at] / KEY_BASE) * KEY_BASE;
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
