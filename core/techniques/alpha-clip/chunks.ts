import { applyMatrix, determinant, type Mat3 } from '../../geometry/affine.ts';
import { boundsOfPoints, type Bounds } from '../../geometry/bounds.ts';
import type { Convex } from '../../geometry/convex.ts';
import { convexHull } from '../../geometry/hull.ts';
import { convexVolume } from '../../geometry/measure.ts';
import type { Piece } from '../../geometry/mesh/cut-mesh.ts';
import { polygonArea, type Polygon } from '../../geometry/mesh/flat-polygon.ts';
import { roughVolume } from '../../geometry/mesh/measure-piece.ts';
import { toleranceWithin } from '../../geometry/mesh/mesh.ts';
import { weldPoints } from '../../geometry/mesh/topology.ts';
import { clamp, normalize, vectorAt } from '../../geometry/vector.ts';

/** Open sheets enclose nothing, yet must weigh something: the least share of its hull that a chunk fills. */
const LEAST_FILL = 0.1;

/** A hull wraps the farthest corners along each of these, both ways. That is close enough, and few to collide. */
// prettier-ignore
const AXES = Float64Array.from(
  [
    [1, 0, 0], [0, 1, 0], [0, 0, 1],
    [1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1],
    [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
  ].flatMap(([x, y, z]) => normalize([x, y, z])),
);

/** A piece in asset space. */
export interface Shape {
  readonly surface: readonly Polygon[];
  readonly caps: readonly Polygon[];
  /** The area of the caps that it shares with each neighbour. */
  readonly shared: ReadonlyMap<number, number>;
  readonly bounds: Bounds;
}

export interface Chunk extends Shape {
  readonly hull: Convex;
  readonly volume: number;
}

function stretched(polygon: Polygon, stretch: Mat3): Polygon {
  const moved: number[] = [];
  for (let corner = 0; 3 * corner < polygon.length; corner++) {
    const point = applyMatrix(stretch, vectorAt(polygon, corner));
    moved.push(point[0], point[1], point[2]);
  }
  return moved;
}

export function shapeOf(piece: Piece, stretch: Mat3): Shape & { readonly corners: number[] } {
  const surface = piece.facets.map(({ points }) => stretched(points, stretch));
  const caps = piece.caps.map(({ points }) => stretched(points, stretch));
  const shared = new Map<number, number>();
  piece.caps.forEach(({ neighbour }, cap) =>
    shared.set(neighbour, (shared.get(neighbour) ?? 0) + polygonArea(caps[cap])),
  );
  const corners = extremeCorners([...surface, ...caps]);
  return { surface, caps, shared, bounds: boundsOfPoints(corners), corners };
}

/** `thickness` is given to a chunk that is flat. */
export function chunkOf(piece: Piece, stretch: Mat3, thickness: number): Chunk {
  const { corners, ...shape } = shapeOf(piece, stretch);
  const hull = convexHull(corners, thickness);
  const most = convexVolume(hull);
  return {
    ...shape,
    hull,
    volume: clamp(roughVolume(piece) * Math.abs(determinant(stretch)), LEAST_FILL * most, most),
  };
}

function extremeCorners(polygons: readonly Polygon[]): number[] {
  if (polygons.length === 0) return [];
  const count = (2 * AXES.length) / 3;
  const farthest = new Float64Array(count).fill(-Infinity);
  const corners = new Float64Array(3 * count);
  const offer = (way: number, reach: number, p: Polygon, at: number): void => {
    farthest[way] = reach;
    for (let i = 0; i < 3; i++) corners[3 * way + i] = p[at + i];
  };
  for (const p of polygons) {
    for (let at = 0; at < p.length; at += 3) {
      for (let axis = 0, way = 0; axis < AXES.length; axis += 3, way += 2) {
        const reach = AXES[axis] * p[at] + AXES[axis + 1] * p[at + 1] + AXES[axis + 2] * p[at + 2];
        if (reach > farthest[way]) offer(way, reach, p, at);
        if (-reach > farthest[way + 1]) offer(way + 1, -reach, p, at);
      }
    }
  }
  // Corners that differ only by rounding would give the hull faces with no area.
  const rounded = new Float32Array(corners);
  const welded = weldPoints(rounded, 100 * toleranceWithin(boundsOfPoints(rounded)));
  return [...new Set(welded)].flatMap((corner) => vectorAt(corners, corner));
}
