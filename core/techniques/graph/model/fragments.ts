import { boundsOfPoints, grow, packBounds } from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { heightOverConvex } from '../../../geometry/convex-queries.ts';
import { intersectConvexes } from '../../../geometry/cutter.ts';
import { convexVolume } from '../../../geometry/measure.ts';
import type { Cap, Piece } from '../../../geometry/mesh/cut-mesh.ts';
import { areaVector, pointsOf, polygonArea } from '../../../geometry/mesh/flat-polygon.ts';
import { piecePolygons, pieceVolume, surfaceArea } from '../../../geometry/mesh/measure-piece.ts';
import { longestSide } from '../../../geometry/mesh/mesh.ts';
import type { MeshSolid } from '../../../geometry/mesh/solid.ts';
import { Groups } from '../../../geometry/groups.ts';
import { weldPoints } from '../../../geometry/mesh/topology.ts';
import { hullAround } from '../../../geometry/mesh/wrap.ts';
import { add, clamp, length, vectorAt, ZERO } from '../../../geometry/vector.ts';

/** One connected lump of what a cell holds. */
export interface Fragment extends Piece {
  readonly hull: Convex;
  readonly volume: number;
  /** Each corner of its facets once, as a flat array. */
  readonly corners: readonly number[];
}

/** A surface that encloses nothing is this thick, in metres. */
export function sheetThickness({ size }: MeshSolid): number {
  return Math.min(0.004 * size, 0.05);
}

/** Pieces of a model that come this near each other are one, in metres. */
export function touchingGap({ size }: MeshSolid): number {
  return 0.001 * size;
}

/** Polygons that are joined by their corners. */
interface Shell {
  readonly members: number[];
  /** Each corner once: those of facets, and those that only caps have. */
  readonly corners: number[];
  readonly capCorners: number[];
}

function findShells(solid: MeshSolid, piece: Piece): Shell[] {
  const polygons = piecePolygons(piece);
  const points = pointsOf(polygons);
  const welded = weldPoints(points, 4 * solid.tolerance);
  const owners = new Uint32Array(welded.length);
  const sewn = new Groups(polygons.length);
  for (let polygon = 0, corner = 0; polygon < polygons.length; polygon++) {
    for (const end = corner + polygons[polygon].length / 3; corner < end; corner++) {
      owners[corner] = polygon;
      if (welded[corner] !== corner) sewn.join(owners[welded[corner]], polygon);
    }
  }
  const shells: Shell[] = [];
  for (const members of sewn.list()) shells[members[0]] = { members, corners: [], capCorners: [] };
  for (let corner = 0; corner < welded.length; corner++) {
    if (welded[corner] !== corner) continue;
    const shell = shells[sewn.find(owners[corner])];
    const list = owners[corner] < piece.facets.length ? shell.corners : shell.capCorners;
    list.push(points[3 * corner], points[3 * corner + 1], points[3 * corner + 2]);
  }
  return shells.filter(Boolean);
}

function joinShells(shells: readonly Shell[]): Shell {
  const joined: Shell = { members: [], corners: [], capCorners: [] };
  for (const shell of shells) {
    for (const member of shell.members) joined.members.push(member);
    for (const value of shell.corners) joined.corners.push(value);
    for (const value of shell.capCorners) joined.capCorners.push(value);
  }
  return joined;
}

/** Shells whose boxes and hulls touch or overlap are one lump. */
function findLumps(solid: MeshSolid, piece: Piece): (Shell & { hull: Convex })[] {
  const gap = touchingGap(solid);
  const shells = findShells(solid, piece);
  const points = shells.map(({ corners, capCorners }) => corners.concat(capCorners));
  const hulls: Convex[] = [];
  const hullOf = (shell: number): Convex => (hulls[shell] ??= hullAround(points[shell], gap));
  // Trim is mostly sunk into a larger shell, and then needs no hull of its own.
  const reachesInto = (shell: number, hull: Convex): boolean =>
    points[shell].some((_, at) => at % 3 === 0 && heightOverConvex(hull, vectorAt(points[shell], at / 3)) <= gap);
  const boxes = points.map((own) => boundsOfPoints(own));
  const tree = new BoxTree(packBounds(boxes));
  const touching = new Groups(shells.length);
  const largestFirst = [...shells.keys()].sort((a, b) => longestSide(boxes[b]) - longestSide(boxes[a]));
  const done = new Uint8Array(shells.length);
  for (const a of largestFirst) {
    done[a] = 1;
    for (const b of tree.overlapping(grow(boxes[a], gap))) {
      if (done[b] || touching.find(a) === touching.find(b)) continue;
      if (reachesInto(b, hullOf(a)) || intersectConvexes(hullOf(a), hullOf(b), gap)) touching.join(a, b);
    }
  }
  return touching.list().map((lump) => {
    if (lump.length === 1) return { ...shells[lump[0]], hull: hullOf(lump[0]) };
    const joined = joinShells(lump.map((shell) => shells[shell]));
    return { ...joined, hull: hullAround(joined.corners.concat(joined.capCorners), gap) };
  });
}

function volumeOf(solid: MeshSolid, piece: Piece, hull: Convex): number {
  const volume = pieceVolume(solid, piece);
  const polygons = piecePolygons(piece);
  const area = polygons.reduce((sum, polygon) => sum + polygonArea(polygon), 0);
  const isOpen = (): boolean => length(polygons.map(areaVector).reduce(add, ZERO)) > 0.05 * area;
  if (!piece.caps.length && (isOpen() || volume < solid.tolerance * area))
    return surfaceArea(solid, piece) * sheetThickness(solid);
  // What an open mesh encloses is a guess, which its hull bounds.
  const most = solid.topology.openEdges ? 1.1 * convexVolume(hull) : Infinity;
  return clamp(volume, solid.tolerance * area, most);
}

export function fragmentsOf(solid: MeshSolid, piece: Piece): Fragment[] {
  const { facets, caps } = piece;
  if (!facets.length && !caps.length) return [];
  return findLumps(solid, piece).map(({ members, corners, hull }) => {
    const lump: Piece = {
      facets: [],
      caps: [],
    };
    for (const member of members) {
      if (member < facets.length) lump.facets.push(facets[member]);
      else lump.caps.push(caps[member - facets.length]);
    }
    return {
      ...lump,
      hull,
      corners,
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
