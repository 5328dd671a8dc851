import { IDENTITY_MATRIX } from '../../geometry/affine.ts';
import { boundsCorners, boundsOfPoints, boundsSize, type Bounds } from '../../geometry/bounds.ts';
import type { Convex } from '../../geometry/convex.ts';
import { convexHull } from '../../geometry/hull.ts';
import { clipPolygon, type Polygon } from '../../geometry/mesh/flat-polygon.ts';
import { trianglePoints, type Mesh } from '../../geometry/mesh/mesh.ts';
import { MeshSolid, SKY } from '../../geometry/mesh/solid.ts';
import { endsAlong } from '../../geometry/mesh/wrap.ts';
import { cosDegrees, sinDegrees } from '../../geometry/portable-math.ts';
import { vectorAt, type Vec3 } from '../../geometry/vector.ts';
import type { Cells } from './data.ts';

const MOST_DEPTH = 6;
/** In skeleton spacings. No dent is narrower. */
const SMALLEST_CELL = 2;
/** Off centre, so that cuts miss the vertices and faces of a symmetrical shape. */
const CUT_AT = 0.5037;
/** In skeleton spacings: what a flat piece of surface is thickened to. */
const LEAST_THICKNESS = 0.05;

/** A hull keeps the points that lie farthest along these, both ways. The rings keep an upright drum round. */
const DIRECTIONS: readonly Vec3[] = [
  ...SKY,
  ...Array.from({ length: 24 }, (_, i): Vec3 => [cosDegrees(15 * i), 0.4, sinDegrees(15 * i)]),
  ...IDENTITY_MATRIX,
];

/** The cells of a physics mesh, yet to be bound, and those `wholeDepth` cuts down as the hulls of the intact object. */
export function cutCells(
  mesh: Mesh,
  spacing: number,
  wholeDepth: number,
): Omit<Cells, 'bindings'> & { whole: Convex[] } {
  const solid = new MeshSolid([mesh]);
  const points: number[] = [];
  const starts = [0];
  const skips: number[] = [];
  const whole: Convex[] = [];

  const visit = (polygons: readonly Polygon[], box: Bounds, depth: number): void => {
    // The corners that lie inside fill the cell, so that nothing can get behind a thin skin of hulls.
    const corners = boundsCorners(box).filter((corner) => depth > 0 && solid.contains(corner));
    const own = corners.flat();
    for (const polygon of polygons) for (const value of polygon) own.push(value);
    if (own.length === 0) return;
    const tight = boundsOfPoints(own);
    const size = boundsSize(tight);
    const axis = size.indexOf(Math.max(...size));
    const isLeaf = depth === MOST_DEPTH || size[axis] < SMALLEST_CELL * spacing || polygons.length === 0;
    const hull = convexHull(extremes(own, size), LEAST_THICKNESS * spacing);
    if (depth === wholeDepth || (isLeaf && depth < wholeDepth)) whole.push(hull);
    // Cells above the intact hulls would bridge the object's own hollows, so they are never used.
    const cell = depth >= wholeDepth || isLeaf ? skips.push(0) - 1 : -1;
    if (cell >= 0) starts.push(points.push(...hull.vertices) / 3);

    const cut = tight.min[axis] + CUT_AT * size[axis];
    const plane = [0, 0, 0, cut].with(axis, 1);
    for (const sign of isLeaf ? [] : [1, -1]) {
      const half = polygons.map((polygon) => clipPolygon(polygon, plane, 0, 0, sign)).filter((kept) => kept.length > 0);
      const end = sign > 0 ? 'max' : 'min';
      visit(half, { ...tight, [end]: tight[end].with(axis, cut) }, depth + 1);
    }
    if (cell >= 0) skips[cell] = skips.length;
  };
  const triangles = Array.from({ length: mesh.indices.length / 3 }, (_, triangle) => trianglePoints(mesh, triangle));
  visit(triangles, solid.bounds, 0);
  return { points: new Float32Array(points), starts: new Uint32Array(starts), skips: new Uint32Array(skips), whole };
}

/** Measured as if the box were a cube, so that a thin sheet keeps all of its corners. */
function extremes(points: readonly number[], size: Vec3): number[] {
  const least = 1e-3 * Math.max(...size) || 1;
  const ways = DIRECTIONS.map((direction) => direction.map((value, axis) => value / Math.max(size[axis], least)));
  return [...new Set(ways.flatMap((way) => endsAlong(points, way).reverse()))].flatMap((end) => vectorAt(points, end));
}
