import { boundsCenter, boundsOfPoints, grow, overlaps, unite, type Bounds } from '../../../geometry/bounds.ts';
import { boxConvex, FaceTag, type Convex } from '../../../geometry/convex.ts';
import { convexThickness, isWithin } from '../../../geometry/convex-queries.ts';
import { clipConvex } from '../../../geometry/cutter.ts';
import { pointsOf } from '../../../geometry/mesh/flat-polygon.ts';
import { triangleCross, trianglePoints } from '../../../geometry/mesh/mesh.ts';
import type { MeshSolid } from '../../../geometry/mesh/solid.ts';
import { nextCorner } from '../../../geometry/mesh/topology.ts';
import type { Random } from '../../../geometry/random.ts';
import { dot, length, normalize, subtract, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import type { Sample } from './samples.ts';

/** Folds gentler than this cosine are not creases. */
const FLAT = 0.96;
/** The least visible area of a feature, in chunks; and the most, as a share of the model. */
const SMALLEST = 0.12;
const LARGEST = 0.5;
/** The most surface of larger things that a feature's hull may take with it, as a share of its own. */
const FOREIGN = 0.3;
/** Thinner than this share of its width, it is a relief on a wall. */
const THINNEST = 0.16;
/** A relief stands out by at most this share of a chunk's width. */
const DEEPEST_RELIEF = 0.2;
/** How far a hull stands off its feature, as a share of the model's size. */
const STAND_OFF = 0.0015;
const HULL_SLOPES = 12;

/** Surface that no inward crease divides, such as a chimney, a spire or a roof. */
interface Bulge {
  readonly triangles: readonly number[];
  readonly corners: readonly number[];
  readonly bounds: Bounds;
  readonly samples: Sample[];
}

function findBulges({ mesh, topology }: MeshSolid, normals: readonly Vec3[], samples: readonly Sample[]): Bulge[] {
  const pointAt = (corner: number): Vec3 => vectorAt(mesh.positions, mesh.indices[corner]);
  const sheets = topology.sheets((corner, opposite) => {
    const normal = normals[Math.floor(corner / 3)];
    if (dot(normal, normals[Math.floor(opposite / 3)]) > FLAT) return true;
    return dot(normal, subtract(pointAt(nextCorner(nextCorner(opposite))), pointAt(corner))) < 0;
  });
  const bulgeOf: Bulge[] = new Array<Bulge>(normals.length);
  const bulges = sheets.map((triangles) => {
    const corners = pointsOf(triangles.map((triangle) => trianglePoints(mesh, triangle)));
    const bulge: Bulge = { triangles, corners, bounds: boundsOfPoints(corners), samples: [] };
    for (const triangle of triangles) bulgeOf[triangle] = bulge;
    return bulge;
  });
  for (const sample of samples) bulgeOf[sample.triangle].samples.push(sample);
  return bulges.sort((a, b) => b.samples.length - a.samples.length);
}

/** The small things that stand on a bulge, and on one another: a flag and its pole, a chimney's cap. */
function ornamentsOf(host: Bulge, small: readonly Bulge[], touch: number): Bulge[] {
  const { min, max } = host.bounds;
  const stands = ({ bounds }: Bulge): boolean => {
    const [x, y, z] = boundsCenter(bounds);
    return x > min[0] && x < max[0] && z > min[2] && z < max[2] && y > min[1] && bounds.max[1] > max[1];
  };
  const ornaments: Bulge[] = [];
  let reach = grow(host.bounds, touch);
  for (const bulge of small.filter(stands).sort((a, b) => a.bounds.min[1] - b.bounds.min[1])) {
    if (!overlaps(reach, bulge.bounds)) continue;
    ornaments.push(bulge);
    reach = unite(reach, grow(bulge.bounds, touch));
  }
  return ornaments;
}

/** Bricks, frames and the like that stick out of a hull by less than `depth`. Left outside it, they would hang in the air. */
function reliefsOn(hull: Convex, small: readonly Bulge[], depth: number): Bulge[] {
  const box = grow(boundsOfPoints(hull.vertices), depth);
  return small.filter(({ bounds, corners }) => {
    if (!overlaps(box, bounds)) return false;
    for (let corner = 0; 3 * corner < corners.length; corner++) {
      if (!isWithin(hull, vectorAt(corners, corner), depth)) return false;
    }
    return true;
  });
}

/** The ways that most of the surface faces, each unlike the others. */
function mainSlopes(solid: MeshSolid, triangles: readonly number[], normals: readonly Vec3[]): Vec3[] {
  // Rounding keeps the order of equal triangles the same in any unit.
  const weigh = (triangle: number): number =>
    Math.round((1e5 * length(triangleCross(solid.mesh, triangle))) / (solid.size * solid.size));
  const slopes: Vec3[] = [];
  for (const [triangle] of triangles.map((each) => [each, weigh(each)]).sort((a, b) => b[1] - a[1])) {
    const normal = normals[triangle];
    if (normal.some((part) => Math.abs(part) > 0.995) || slopes.some((slope) => dot(slope, normal) > FLAT)) continue;
    if (slopes.push(normal) === HULL_SLOPES) break;
  }
  return slopes;
}

function reachAlong(p: readonly number[], way: Vec3): number {
  // prettier-ignore
  const x = way[0], y = way[1], z = way[2];
  let farthest = -Infinity;
  for (let at = 0; at < p.length; at += 3) {
    const reach = x * p[at] + y * p[at + 1] + z * p[at + 2];
    if (reach > farthest) farthest = reach;
  }
  return farthest;
}

function wrap(bulges: readonly Bulge[], slopes: readonly Vec3[], margin: number, floor: number): Convex {
  const { min, max } = grow(bulges.map((bulge) => bulge.bounds).reduce(unite), margin);
  let hull = boxConvex({ min: [min[0], Math.max(min[1], floor), min[2]], max }, FaceTag.inner);
  for (const slope of slopes) {
    const farthest = bulges.reduce((most, { corners }) => Math.max(most, reachAlong(corners, slope)), -Infinity);
    hull = clipConvex(hull, slope, farthest + margin) ?? hull;
  }
  return hull;
}

/** Convex volumes around what should come off as itself, smallest first. `sampleArea` is what one sample stands for. */
export function findFeatures(
  solid: MeshSolid,
  samples: readonly Sample[],
  sampleArea: number,
  pieces: number,
  random: Random,
): Convex[] {
  const { mesh, size } = solid;
  const quota = samples.length / pieces;
  const normals = Array.from({ length: mesh.indices.length / 3 }, (_, t) => normalize(triangleCross(mesh, t)));
  const bulges = findBulges(solid, normals, samples);
  const taken = new Set<Bulge>();
  const features: Convex[] = [];
  for (const [rank, host] of bulges.entries()) {
    const own = host.samples.length;
    if (own < Math.max(SMALLEST * quota, 4) || 2 * (features.length + 1) > pieces) break;
    if (own > LARGEST * samples.length || taken.has(host)) continue;
    const small = bulges.slice(rank + 1).filter((bulge) => bulge.samples.length < quota / 2 && !taken.has(bulge));
    const ornaments = ornamentsOf(host, small, 2 * STAND_OFF * size);
    // A chimney may run down inside the house; only its visible height comes off.
    const floor =
      host.samples.reduce((low, { point }) => Math.min(low, point[1]), Infinity) - 3 * Math.sqrt(sampleArea);
    const margin = random.between(1, 1.5) * STAND_OFF * size;
    const slopes = mainSlopes(solid, host.triangles, normals);
    const bare = wrap([host, ...ornaments], slopes, margin, floor);
    const width = Math.sqrt(Math.min(own, quota) * sampleArea);
    if (convexThickness(bare) - 2 * margin < THINNEST * width) continue;
    const hull = wrap([host, ...ornaments, ...reliefsOn(bare, small, DEEPEST_RELIEF * width)], slopes, margin, floor);
    if (countInside(hull, bulges.slice(0, rank)) > FOREIGN * own) continue;
    features.push(hull);
    if (own < 1.5 * quota) for (const ornament of ornaments) taken.add(ornament);
  }
  return features.reverse();
}

function countInside(hull: Convex, bulges: readonly Bulge[]): number {
  const box = boundsOfPoints(hull.vertices);
  let count = 0;
  for (const { bounds, samples } of bulges) {
    if (overlaps(box, bounds)) for (const { point } of samples) if (isWithin(hull, point)) count++;
  }
  return count;
}
