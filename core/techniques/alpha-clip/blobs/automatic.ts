import { boundsOfPoints, boundsSize, grow } from '../../../geometry/bounds.ts';
import { boxConvex, FaceTag, type Convex } from '../../../geometry/convex.ts';
import { isWithin } from '../../../geometry/convex-queries.ts';
import { splitConvex } from '../../../geometry/cutter.ts';
import type { MeshSolid } from '../../../geometry/mesh/solid.ts';
import { Random } from '../../../geometry/random.ts';
import { addScaled, dot, flatten, normalize, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import { voronoiCells } from '../../../geometry/voronoi.ts';
import { findFeatures } from './features.ts';
import { sampleVisibleSurface } from './samples.ts';

const SAMPLES_IN_PIECE = 28;
const LEAST_SAMPLES = 3000;
const RELAXATIONS = 2;
/** A region with more cells is halved first, which keeps the work in step with the number of pieces. */
const MOST_SITES = 160;

/** A convex volume, the visible points that no earlier one holds, and the number of blobs to make of it. */
interface Region {
  readonly hull: Convex;
  readonly points: Vec3[];
  count: number;
}

/**
 * `pieces` convex blobs that together hold the whole model, in order of priority. Features get volumes of their own;
 * each of those, and the space around them, is split into Voronoi cells of about equal visible area.
 */
export function automaticBlobs(solid: MeshSolid, pieces: number, seed: number): Convex[] {
  if (pieces === 0) return [];
  const random = new Random(seed);
  const { samples, area } = sampleVisibleSurface(solid, Math.max(SAMPLES_IN_PIECE * pieces, LEAST_SAMPLES), random);
  const whole = boxConvex(grow(solid.bounds, 0.005 * solid.size), FaceTag.inner);
  const hulls = [...findFeatures(solid, samples, area, pieces, random), whole];
  let regions = hulls.map((hull): Region => ({ hull, points: [], count: 1 }));
  for (const { point } of samples) regions.find(({ hull }) => isWithin(hull, point))!.points.push(point);
  regions = regions.filter(({ points }) => points.length > 0);
  // Hidden surface needs a chunk too, so the last region always reaches round everything.
  regions.push({ ...regions.pop()!, hull: whole });
  for (let given = regions.length; given < pieces; given++) {
    const need = ({ points, count }: Region): number => points.length / (count + 0.5);
    regions.reduce((neediest, region) => (need(region) > need(neediest) ? region : neediest)).count++;
  }
  return regions.flatMap((region) => divide(region, random));
}

function divide({ hull, points, count }: Region, random: Random): Convex[] {
  if (count === 1) return [hull];
  if (count <= MOST_SITES) return voronoiCells(hull, spreadSites(points, count)).filter((cell) => cell !== undefined);
  const [x, y, z] = boundsSize(boundsOfPoints(flatten(points)));
  const longest: Vec3 = x > Math.max(y, z) ? [1, 0, 0] : y > z ? [0, 1, 0] : [0, 0, 1];
  const normal = normalize(addScaled(longest, random.direction(), 0.25));
  const sorted = points.toSorted((a, b) => dot(a, normal) - dot(b, normal));
  const middle = sorted.length >> 1;
  const [low, high] = splitConvex(hull, normal, (dot(sorted[middle - 1], normal) + dot(sorted[middle], normal)) / 2);
  return [
    ...divide({ hull: low!, points: sorted.slice(0, middle), count: count >> 1 }, random),
    ...divide({ hull: high!, points: sorted.slice(middle), count: count - (count >> 1) }, random),
  ];
}

/** Farthest points first, then relaxed towards the middles of their cells. Every site stays nearest to some point. */
// prettier-ignore
function spreadSites(points: readonly Vec3[], count: number): Vec3[] {
  const p = Float64Array.from(flatten(points));
  const nearest = new Uint32Array(points.length);
  const distances = new Float64Array(points.length).fill(Infinity);
  /** Gives the site the points that are nearer to it, and returns the point that is then farthest from any. */
  const claim = (site: number, [x, y, z]: Vec3): number => {
    let farthest = 0;
    for (let i = 0; i < nearest.length; i++) {
      const dx = p[3 * i] - x, dy = p[3 * i + 1] - y, dz = p[3 * i + 2] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared < distances[i]) {
        distances[i] = squared;
        nearest[i] = site;
      }
      if (distances[i] > distances[farthest]) farthest = i;
    }
    return farthest;
  };
  let sites: Vec3[] = [];
  for (let next = 0; sites.length < count; next = claim(sites.length - 1, points[next])) sites.push(points[next]);
  for (let round = 0; round < RELAXATIONS; round++) {
    const sums = new Float64Array(3 * count);
    const members = new Uint32Array(count);
    nearest.forEach((site) => members[site]++);
    nearest.forEach((site, i) => {
      for (let axis = 0; axis < 3; axis++) sums[3 * site + axis] += p[3 * i + axis] / members[site];
    });
    const relaxed = sites.map((_, site) => vectorAt(sums, site));
    distances.fill(Infinity);
    relaxed.forEach((point, site) => claim(site, point));
    if (new Set(nearest).size < count) break;
    sites = relaxed;
  }
  return sites;
}
