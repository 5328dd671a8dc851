import { boundsAt, boundsOfPoints, grow, packBounds } from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { intersectConvexes } from '../../../geometry/cutter.ts';
import { convexVolume } from '../../../geometry/measure.ts';
import type { Cap, Piece } from '../../../geometry/mesh/cut-mesh.ts';
import { areaVector, polygonArea, type Polygon } from '../../../geometry/mesh/flat-polygon.ts';
import { piecePolygons, pieceVolume } from '../../../geometry/mesh/measure-piece.ts';
import type { MeshSolid } from '../../../geometry/mesh/solid.ts';
import { Groups, weldPoints } from '../../../geometry/mesh/topology.ts';
import { add, clamp, length, ZERO } from '../../../geometry/vector.ts';
import { hullAround, pointsOf } from './colliders.ts';

/** One connected lump of what a cell holds. */
export interface Fragment extends Piece {
  readonly hull: Convex;
  readonly volume: number;
}

/** A surface that encloses nothing is this thick, in metres. */
export function sheetThickness({ size }: MeshSolid): number {
  return Math.min(0.004 * size, 0.05);
}

/** Pieces of a model that come this near each other are one, in metres. */
export function touchingGap({ size }: MeshSolid): number {
  return 0.001 * size;
}

/** For each corner of each polygon in turn: its polygon, and the first corner that lies at the same place. */
export function weldCorners(
  polygons: readonly Polygon[],
  tolerance: number,
): { points: number[]; owners: number[]; welded: Uint32Array } {
  const points = pointsOf(polygons);
  const owners: number[] = [];
  polygons.forEach((polygon, index) => {
    for (let at = 0; at < polygon.length; at += 3) owners.push(index);
  });
  return { points, owners, welded: weldPoints(points, tolerance) };
}

/** Polygons that share a corner are one lump, and so are lumps that touch or overlap. */
function findLumps(solid: MeshSolid, polygons: readonly Polygon[]): { members: number[]; hull: Convex }[] {
  const wrap = (members: number[]) => ({
    members,
    hull: hullAround(
      members.map((member) => polygons[member]),
      touchingGap(solid),
    ),
  });
  const { owners, welded } = weldCorners(polygons, 4 * solid.tolerance);
  const sewn = new Groups(polygons.length);
  welded.forEach((first, corner) => sewn.join(owners[first], owners[corner]));
  const shells = sewn.list().map(wrap);
  if (shells.length === 1) return shells;

  const gap = touchingGap(solid);
  const boxes = packBounds(shells.map(({ hull }) => boundsOfPoints(hull.vertices)));
  const tree = new BoxTree(boxes);
  const touching = new Groups(shells.length);
  shells.forEach(({ hull }, a) => {
    for (const b of tree.overlapping(grow(boundsAt(boxes, a), gap))) {
      if (b > a && touching.find(a) !== touching.find(b) && intersectConvexes(hull, shells[b].hull, gap))
        touching.join(a, b);
    }
  });
  return touching
    .list()
    .map((lump) => (lump.length > 1 ? wrap(lump.flatMap((shell) => shells[shell].members)) : shells[lump[0]]));
}

function volumeOf(solid: MeshSolid, piece: Piece, hull: Convex): number {
  const volume = pieceVolume(solid, piece);
  const polygons = piecePolygons(piece);
  const area = polygons.reduce((sum, polygon) => sum + polygonArea(polygon), 0);
  const isOpen = length(polygons.map(areaVector).reduce(add, ZERO)) > 0.05 * area;
  if (!piece.caps.length && (isOpen || volume < solid.tolerance * area)) return area * sheetThickness(solid);
  // What an open mesh encloses is a guess, which its hull bounds.
  const most = solid.topology.openEdges ? 1.1 * convexVolume(hull) : Infinity;
  return clamp(volume, solid.tolerance * area, most);
}

export function fragmentsOf(solid: MeshSolid, piece: Piece): Fragment[] {
  const { facets, caps } = piece;
  if (!facets.length && !caps.length) return [];
  return findLumps(solid, piecePolygons(piece)).map(({ members, hull }) => {
    const lump: Piece = {
      facets: members.filter((member) => member < facets.length).map((member) => facets[member]),
      caps: members.filter((member) => member >= facets.length).map((member) => caps[member - facets.length]),
    };
    return {
      ...lump,
      hull,
      volume: Math.max(volumeOf(solid, lump, hull), 1e-15 * solid.size * solid.size * solid.size),
    };
  });
}

/** For each cap between two cells, the fragment on its other side. Such caps are made in pairs, in the same order for both. */
export function facingFragments(pieces: readonly Piece[], fragments: readonly Fragment[]): Map<Cap, number> {
  const owners = new Map(fragments.flatMap(({ caps }, fragment) => caps.map((cap) => [cap, fragment] as const)));
  const facing = new Map<Cap, number>();
  const waiting = new Map<number, Cap[]>();
  pieces.forEach(({ caps }, cell) => {
    for (const cap of caps.filter(({ neighbour }) => neighbour >= 0)) {
      const key = Math.min(cell, cap.neighbour) * pieces.length + Math.max(cell, cap.neighbour);
      if (!waiting.has(key)) waiting.set(key, []);
      if (cap.neighbour > cell) waiting.get(key)!.push(cap);
      else {
        const twin = waiting.get(key)!.shift()!;
        facing.set(cap, owners.get(twin)!).set(twin, owners.get(cap)!);
      }
    }
  });
  return facing;
}
