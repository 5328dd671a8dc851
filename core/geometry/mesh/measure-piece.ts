import { boundsCenter } from '../bounds.ts';
import { addScaled, dot, length, normalize, type Vec3 } from '../vector.ts';
import type { Faces, Piece } from './cut-mesh.ts';
import {
  areaVector,
  boundsOfPolygons,
  enclosedVolume,
  pointWithin,
  polygonArea,
  type Polygon,
} from './flat-polygon.ts';
import { regionsOf } from './section.ts';
import type { MeshSolid } from './solid.ts';

/**
 * In a piece of many facets, a small one is taken to be bare or buried as a whole. It has less than these shares of the
 * piece's surface, and of the square on the solid's longest side.
 */
const SMALL_IN_PIECE = 0.01;
const SMALL_IN_SOLID = 3e-4;
const MANY_FACETS = 64;
/** Of that area, what a run of tiny facets may add up to. */
const RUN_SHARE = 0.1;

export function piecePolygons({ facets, caps }: Faces): Polygon[] {
  const polygons: Polygon[] = [];
  for (const facet of facets) polygons.push(facet.points);
  for (const cap of caps) polygons.push(cap.points);
  return polygons;
}

/** Quick, and exact for a closed mesh whose shells do not overlap. Otherwise buried surface counts as if it were bare. */
export function roughVolume(piece: Faces): number {
  const polygons = piecePolygons(piece);
  return Math.max(enclosedVolume(polygons, boundsCenter(boundsOfPolygons(polygons))), 0);
}

/** The area of a piece's facets, with those that lie on top of each other counted once, whichever way they face. */
export function surfaceArea({ tree, tolerance }: MeshSolid, { facets }: Piece): number {
  let total = 0;
  for (const { points } of facets) {
    const area = areaVector(points);
    total += length(area) / Math.max(tree.layersAt(pointWithin(points), normalize(area), tolerance).length, 1);
  }
  return total;
}

function isBuried(solid: MeshSolid, point: Vec3, normal: Vec3): boolean {
  return solid.contains(addScaled(point, normal, 4 * solid.tolerance));
}

/** How much of the solid's boundary a stretch of surface is: none where it is buried, and half where it is there twice. */
function bareShare(solid: MeshSolid, polygon: Polygon, normal: Vec3): number {
  const point = pointWithin(polygon);
  if (isBuried(solid, point, normal)) return 0;
  let layers = 0;
  for (const { back } of solid.tree.layersAt(point, normal, solid.tolerance)) layers += back ? 1 : -1;
  return 1 / Math.max(Math.abs(layers), 1);
}

/** Counts space that several shells share once. A flat hole counts as closed, and thin sheets have none. */
export function pieceVolume(solid: MeshSolid, piece: Piece): number {
  const polygons = piecePolygons(piece);
  if (!polygons.length) return 0;
  const surface = polygons.reduce((sum, polygon) => sum + polygonArea(polygon), 0);
  const small =
    piece.facets.length > MANY_FACETS
      ? Math.min(SMALL_IN_PIECE * surface, SMALL_IN_SOLID * solid.size * solid.size)
      : 0;
  const flux = new Flux(boundsCenter(boundsOfPolygons(polygons)));
  for (const { points } of piece.caps) flux.add(points, 1);
  let buried = false;
  let unchecked = Infinity;
  for (const { points } of piece.facets) {
    const area = areaVector(points);
    if (length(area) >= small) {
      const normal = normalize(area);
      const regions = regionsOf(solid, points, normal, (region) => bareShare(solid, region, normal));
      for (const region of regions) flux.add(region.points, region.weight);
      continue;
    }
    // Facets come in the order of the solid's tree, so a run of tiny ones lies close together and shares one test.
    if ((unchecked += length(area)) > RUN_SHARE * small) {
      buried = isBuried(solid, pointWithin(points), normalize(area));
      unchecked = length(area);
    }
    if (!buried) flux.add(points, 1);
  }
  return Math.max(flux.volume(), 0);
}

/** Sums over a surface, from which the volume within it follows. */
class Flux {
  private readonly origin: Vec3;
  /** The area vector, and then for each axis the area vector times the place along that axis. */
  private readonly sums = new Float64Array(12);

  constructor(origin: Vec3) {
    this.origin = origin;
  }

  // prettier-ignore
  add(p: Polygon, weight: number): void {
    const { sums, origin } = this;
    for (let i = 6; i < p.length; i += 3) {
      const ax = p[i - 3] - p[0], ay = p[i - 2] - p[1], az = p[i - 1] - p[2];
      const bx = p[i] - p[0], by = p[i + 1] - p[1], bz = p[i + 2] - p[2];
      const x = ay * bz - az * by, y = az * bx - ax * bz, z = ax * by - ay * bx;
      for (let axis = -1; axis < 3; axis++) {
        const place = axis < 0 ? 1 : (p[axis] + p[i - 3 + axis] + p[i + axis]) / 3 - origin[axis];
        sums[3 * axis + 3] += (weight * place * x) / 2;
        sums[3 * axis + 4] += (weight * place * y) / 2;
        sums[3 * axis + 5] += (weight * place * z) / 2;
      }
    }
  }

  /** Flux along any one axis gives the volume. A hole lets none through along the two axes that lie in it. */
  volume(): number {
    const { sums } = this;
    const row = (at: number): Vec3 => [sums[at], sums[at + 1], sums[at + 2]];
    const hole = normalize(row(0));
    const throughHole = dot(hole, [dot(hole, row(3)), dot(hole, row(6)), dot(hole, row(9))]);
    return (sums[3] + sums[7] + sums[11] - throughHole) / 2;
  }
}
