import { applyMatrix, determinant, invertAffine, isDiagonal, type Mat3 } from '../../geometry/affine.ts';
import { boundsSize, type Bounds } from '../../geometry/bounds.ts';
import { transformConvex, type Convex } from '../../geometry/convex.ts';
import { convexHull } from '../../geometry/hull.ts';
import { convexVolume } from '../../geometry/measure.ts';
import type { Faces, Piece } from '../../geometry/mesh/cut-mesh.ts';
import { boundsOfPolygons, polygonArea, type Polygon } from '../../geometry/mesh/flat-polygon.ts';
import { piecePolygons, roughVolume } from '../../geometry/mesh/measure-piece.ts';
import { longestSide } from '../../geometry/mesh/mesh.ts';
import type { MeshSolid } from '../../geometry/mesh/solid.ts';
import { endsAlong, hullsAround } from '../../geometry/mesh/wrap.ts';
import { clamp, distance, flatten, vectorAt, ZERO, type Vec3 } from '../../geometry/vector.ts';

/** The share of its hull that a chunk fills. A sheet must weigh something, and shells that overlap must not count twice. */
const LEAST_FILL = 0.1;
const MOST_FILL = 1.25;
/** Even a chunk that shows almost no surface weighs this share of a solid one. */
const LEAST_SHELL = 1e-3;
/** Corners of a hull are at least this share of its size apart, which keeps its faces sound. */
const CORNER_GAP = 0.002;

/** A hull wraps the farthest corners along each of these, both ways. That is close enough, and few to collide. */
// prettier-ignore
const AXES = [
  1, 0, 0, 0, 1, 0, 0, 0, 1,
  1, 1, 0, 1, -1, 0, 1, 0, 1, 1, 0, -1, 0, 1, 1, 0, 1, -1,
  1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1,
  3, 1, 1, 3, 1, -1, 3, -1, 1, 3, -1, -1,
  1, 3, 1, 1, 3, -1, -1, 3, 1, -1, 3, -1,
  1, 1, 3, 1, -1, 3, -1, 1, 3, -1, -1, 3,
];

/** A piece in asset space. */
export interface Shape {
  readonly surface: readonly Polygon[];
  readonly caps: readonly Polygon[];
  /** The area of the caps that it shares with each neighbour. */
  readonly shared: ReadonlyMap<number, number>;
  readonly bounds: Bounds;
}

/** The solid that stands for a piece, in asset space. */
export interface Bulk {
  readonly hull: Convex;
  /** That hull, or several where it would close a door or a window. */
  readonly colliders: readonly Convex[];
  readonly volume: number;
}

export type Chunk = Shape & Bulk;

/** What all the pieces of a model are wrapped with. */
export interface Wrapping {
  readonly stretch: Mat3;
  /** Given to a chunk that is flat. */
  readonly thickness: number;
  /** How much of the model one chunk is. */
  readonly share: number;
}

function stretched(faces: Faces['caps'], stretch: Mat3): Polygon[] {
  if (isDiagonal(stretch) && stretch.every((column, axis) => column[axis] === 1))
    return faces.map((face) => face.points);
  return faces.map(({ points }) => {
    const moved: number[] = [];
    for (let corner = 0; 3 * corner < points.length; corner++)
      moved.push(...applyMatrix(stretch, vectorAt(points, corner)));
    return moved;
  });
}

export function shapeOf(piece: Piece, stretch: Mat3): Shape {
  const surface = stretched(piece.facets, stretch);
  const caps = stretched(piece.caps, stretch);
  const shared = new Map<number, number>();
  piece.caps.forEach(({ neighbour }, cap) =>
    shared.set(neighbour, (shared.get(neighbour) ?? 0) + polygonArea(caps[cap])),
  );
  return { surface, caps, shared, bounds: boundsOfPolygons([...surface, ...caps]) };
}

/** The solid and the piece are not yet stretched. */
export function bulkOf(solid: MeshSolid, piece: Faces, { stretch, thickness, share }: Wrapping): Bulk {
  const corners = extremeCorners(stretched([...piece.caps, ...piece.facets], stretch));
  const hull = convexHull(flatten(corners), thickness);
  const room = convexVolume(hull);
  const volume = clamp(roughVolume(piece) * Math.abs(determinant(stretch)), LEAST_FILL * room, MOST_FILL * room);
  const affine = { linear: stretch, offset: ZERO };
  const whole = transformConvex(hull, invertAffine(affine));
  const lump = { polygons: piecePolygons(piece), hull: whole, volume: 0, thickness: 1e-3 * solid.size };
  const hulls = hullsAround(solid, lump, 1, share);
  return { hull, colliders: hulls.length > 1 ? hulls.map((each) => transformConvex(each, affine)) : [hull], volume };
}

/** How much of each chunk is material, in m³: a skin `wall` thick under its surface, or all of a model that is no thicker. */
export function shellVolumes(chunks: readonly Chunk[], wall: number): number[] {
  const skins = chunks.map(({ surface }) => wall * surface.reduce((sum, polygon) => sum + polygonArea(polygon), 0));
  const isHollow = chunks.reduce((spare, { volume }, chunk) => spare + volume - skins[chunk], 0) > 0;
  return chunks.map(({ volume }, chunk) => (isHollow ? clamp(skins[chunk], LEAST_SHELL * volume, volume) : volume));
}

/** Directions are taken as if the shape's box were a cube, so that a long chunk is wrapped as well as a round one. */
// prettier-ignore
function extremeCorners(polygons: readonly Polygon[]): Vec3[] {
  const bounds = boundsOfPolygons(polygons);
  const gap = CORNER_GAP * longestSide(bounds);
  const sides = boundsSize(bounds);
  const axes = AXES.map((value, at) => value / (sides[at % 3] + gap));
  // Neighbouring polygons share most of their corners.
  const points: number[] = [];
  const recent = new Int32Array(256).fill(-3);
  for (const p of polygons) {
    for (let at = 0; at < p.length; at += 3) {
      const x = p[at], y = p[at + 1], z = p[at + 2];
      const slot = ((x * 7.13 + y * 3.71 + z * 5.27) / gap) & 255, twin = recent[slot];
      if (twin >= 0 && Math.abs(points[twin] - x) + Math.abs(points[twin + 1] - y) + Math.abs(points[twin + 2] - z) < 1e-6 * gap) continue;
      recent[slot] = points.push(x, y, z) - 3;
    }
  }
  const corners: Vec3[] = [];
  for (let axis = 0; 3 * axis < axes.length; axis++)
    for (const end of endsAlong(points, vectorAt(axes, axis))) corners.push(vectorAt(points, end));
  const kept: Vec3[] = [];
  for (const corner of corners) if (kept.every((other) => distance(corner, other) > gap)) kept.push(corner);
  return kept;
}
