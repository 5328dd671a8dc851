// The package's main entry imports without file extensions, which Node refuses.
import quickHull from 'quickhull3d/dist/quickhull3d.js';
import { boundsOfPoints, boundsSize, grow } from './bounds.ts';
import { boxConvex, FaceTag, type Convex } from './convex.ts';
import { areaVector } from './polygon.ts';
import { addScaled, cross, dot, length, normalize, perpendicular, subtract, vectorAt, type Vec3 } from './vector.ts';

/** Of the longest side: flatter point sets are thickened. */
const FLAT = 1e-4;

/**
 * The hull of a flat x, y, z array. Points that are nearly flat, in a line or all one are first given `thickness`,
 * so the result always has a volume.
 */
export function convexHull(coordinates: ArrayLike<number>, thickness = 0.002): Convex {
  const bounds = boundsOfPoints(coordinates);
  const span = Math.max(...boundsSize(bounds));
  if (span < thickness) return boxConvex(grow(bounds, (thickness - span) / 2));

  let points: Vec3[] = [];
  for (let index = 0; 3 * index < coordinates.length; index++) points.push(vectorAt(coordinates, index));
  for (const axis of missingAxes(points, Math.max(FLAT * span, thickness / 4))) {
    const half = Math.max(thickness, 2 * FLAT * span) / 2;
    points = points.flatMap((point) => [addScaled(point, axis, -half), addScaled(point, axis, half)]);
  }

  const convex = {
    vertices: [] as number[],
    corners: [] as number[],
    faceStarts: [0],
    planes: [] as number[],
    tags: [] as number[],
  };
  const renumbered = new Int32Array(points.length).fill(-1);
  for (const face of quickHull(points as [number, number, number][], { skipTriangulation: true })) {
    const normal = normalize(areaVector(face.map((index) => points[index])));
    let offset = -Infinity;
    for (const index of face) {
      const point = points[index];
      if (renumbered[index] < 0) renumbered[index] = convex.vertices.push(point[0], point[1], point[2]) / 3 - 1;
      convex.corners.push(renumbered[index]);
      offset = Math.max(offset, dot(normal, point));
    }
    convex.faceStarts.push(convex.corners.length);
    convex.planes.push(normal[0], normal[1], normal[2], offset);
    convex.tags.push(FaceTag.outer);
  }
  return convex;
}

/** Unit directions in which the points spread less than `least`. */
function missingAxes(points: readonly Vec3[], least: number): Vec3[] {
  const farthest = (measure: (offset: Vec3) => Vec3): Vec3 =>
    points.reduce<Vec3>(
      (best, point) => {
        const offset = measure(subtract(point, points[0]));
        return dot(offset, offset) > dot(best, best) ? offset : best;
      },
      [0, 0, 0],
    );
  const along = normalize(farthest((offset) => offset));
  const across = farthest((offset) => cross(along, offset));
  if (length(across) < least) return [perpendicular(along), cross(along, perpendicular(along))];
  const normal = normalize(across);
  return length(farthest((offset) => [dot(normal, offset), 0, 0])) < least ? [normal] : [];
}
