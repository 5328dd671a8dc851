import { boundsOfPoints, grow, packBounds, type Bounds } from '../bounds.ts';
import { BoxTree } from '../box-tree.ts';
import { faceNormal, type Convex } from '../convex.ts';
import { addScaled, DOWN, scale, type Vec3 } from '../vector.ts';
import { isSliver, polygonArea, polygonInCell, reversePolygon, subtractCell, type Polygon } from './flat-polygon.ts';
import { trianglePoints } from './mesh.ts';
import { sectionOf } from './section.ts';
import type { MeshSolid } from './solid.ts';

/** Across a cap: solid that is in no cell. */
export const NO_CELL = -1;
/** Across a cap: nothing, for it stands in for the floor that the mesh lacks. */
export const OPEN_FLOOR = -2;

/** How far above the base a missing floor is closed, as a share of the size. */
const FLOOR_LIFT = 2e-4;

/** A triangle of the solid's mesh, or a part of one. */
export interface Facet {
  readonly triangle: number;
  readonly points: Polygon;
}

/** Where a cell's boundary passes through the solid. It faces out of its piece. */
export interface Cap {
  readonly points: Polygon;
  readonly normal: Vec3;
  /** The cell on its other side, `NO_CELL` or `OPEN_FLOOR`. */
  readonly neighbour: number;
}

/** What one cell holds of a solid. Facets and caps together close it, with T-junctions. */
export interface Piece {
  readonly facets: Facet[];
  readonly caps: Cap[];
}

/** No more of a piece than its shape. */
export type Faces = Record<keyof Piece, readonly { readonly points: Polygon }[]>;

/** A piece for each cell, and what lies in none. */
export interface Cut {
  readonly pieces: Piece[];
  readonly rest: Piece;
}

/** The convex cells that a solid is cut along, in order of priority: where two overlap, the earlier one has the space. */
export class Cells {
  readonly solid: MeshSolid;
  readonly convexes: readonly Convex[];
  readonly boxes: Bounds[];
  private readonly tree: BoxTree;

  constructor(solid: MeshSolid, convexes: readonly Convex[]) {
    this.solid = solid;
    this.convexes = convexes;
    this.boxes = convexes.map((cell) => grow(boundsOfPoints(cell.vertices), solid.tolerance));
    this.tree = new BoxTree(packBounds(this.boxes));
  }

  /** In order of priority. */
  near(bounds: Bounds): number[] {
    return this.tree.overlapping(bounds).sort((a, b) => a - b);
  }

  /** The earlier cells that may share more than a face with this one. */
  rivalsOf(cell: number): number[] {
    return this.near(this.boxes[cell]).filter(
      (other) => other < cell && !this.shutsOut(cell, other) && !this.shutsOut(other, cell),
    );
  }

  private shutsOut(cell: number, other: number): boolean {
    const { planes } = this.convexes[cell];
    const { vertices: v } = this.convexes[other];
    for (let at = 0; at < planes.length; at += 4) {
      const least = planes[at + 3] - this.solid.tolerance;
      let i = 0;
      while (i < v.length && planes[at] * v[i] + planes[at + 1] * v[i + 1] + planes[at + 2] * v[i + 2] >= least) i += 3;
      if (i === v.length) return true;
    }
    return false;
  }
}

/**
 * Cuts a solid into one piece for each convex cell; a cell that misses it gets an empty one. Cells may share faces,
 * leave gaps or overlap, and then the earlier one wins. `rest` is what lies in no cell, capped too.
 */
export function cutMesh(solid: MeshSolid, convexes: readonly Convex[]): Cut {
  const cells = new Cells(solid, convexes);
  const caps = convexes.map((_, cell) => capsOf(cells, cell));
  return closeCut(cells, cutSurface(cells), caps);
}

/** The pieces' facets, with no caps yet. */
export function cutSurface(cells: Cells): Cut {
  const { solid, convexes } = cells;
  const pieces = convexes.map((): Piece => ({ facets: [], caps: [] }));
  const rest: Piece = { facets: [], caps: [] };
  const { mesh, tree, tolerance } = solid;
  const triangles = Array.from({ length: mesh.indices.length / 3 }, (_, triangle) => trianglePoints(mesh, triangle));
  const areas = triangles.map(polygonArea);
  const shared = new Float64Array(triangles.length);
  convexes.forEach(({ planes }, cell) => {
    const rivals = cells.rivalsOf(cell);
    for (const slot of tree.slotsInCell(cells.boxes[cell], planes, tolerance)) {
      const triangle = tree.triangles[slot];
      if (shared[triangle] >= areas[triangle]) continue;
      const inside = polygonInCell(triangles[triangle], planes, tolerance, 'back');
      if (!inside) continue;
      let own = [inside];
      for (const rival of rivals) own = subtractCell(own, convexes[rival].planes, tolerance, 'back');
      for (const points of own) {
        pieces[cell].facets.push({ triangle, points });
        shared[triangle] += polygonArea(points);
      }
    }
  });
  triangles.forEach((whole, triangle) => {
    if (shared[triangle] >= (1 - 1e-6) * areas[triangle]) return;
    let left: Polygon[] = [whole];
    for (const cell of cells.near(boundsOfPoints(whole))) {
      // Slivers between cells that all but meet are no surface of their own.
      left = subtractCell(left, convexes[cell].planes, tolerance, 'back').filter((part) => !isSliver(part, tolerance));
    }
    for (const points of left) rest.facets.push({ triangle, points });
  });
  return { pieces, rest };
}

function flatFace({ vertices, corners, faceStarts }: Convex, face: number): Polygon {
  const points: number[] = [];
  for (let at = faceStarts[face]; at < faceStarts[face + 1]; at++) {
    points.push(vertices[3 * corners[at]], vertices[3 * corners[at] + 1], vertices[3 * corners[at] + 2]);
  }
  return points;
}

/** A cell's caps towards later cells, and towards none. So each is found once, and cells can be taken in any order. */
export function capsOf(cells: Cells, cell: number): Cap[] {
  const { solid, convexes } = cells;
  const caps: Cap[] = [];
  for (let face = 0; face < convexes[cell].tags.length; face++) {
    const normal = faceNormal(convexes[cell], face);
    const cap = (polygons: readonly Polygon[], neighbour: number): void => {
      for (const polygon of polygons)
        for (const points of sectionOf(solid, polygon, normal)) caps.push({ points, normal, neighbour });
    };
    let left: Polygon[] = [flatFace(convexes[cell], face)];
    for (const other of cells.near(boundsOfPoints(left[0]))) {
      if (other === cell || !left.length) continue;
      const taken: Polygon[] = [];
      left = subtractCell(left, convexes[other].planes, solid.tolerance, other < cell ? 'either' : 'front', taken);
      if (other > cell) cap(taken, other);
    }
    cap(left, NO_CELL);
  }
  return caps;
}

/** Adds to the cut surface what `capsOf` gave for each cell, the backs of those caps, and any missing floor. */
export function closeCut(cells: Cells, cut: Cut, caps: readonly (readonly Cap[])[]): Cut {
  const { pieces, rest } = cut;
  caps.forEach((own, cell) => {
    for (const cap of own) {
      const back = { points: reversePolygon(cap.points), normal: scale(cap.normal, -1), neighbour: cell };
      pieces[cell].caps.push(cap);
      (pieces[cap.neighbour] ?? rest).caps.push(back);
    }
  });
  if (cells.solid.topology.openEdges) closeFloor(cells, pieces);
  return cut;
}

function closeFloor(cells: Cells, pieces: Piece[]): void {
  const { solid, convexes } = cells;
  const { min, max } = solid.bounds;
  const { tolerance, tree } = solid;
  const lift = FLOOR_LIFT * solid.size;
  const y = min[1] + lift;
  const floor = [min[0], y, min[2], max[0], y, min[2], max[0], y, max[2], min[0], y, max[2]];
  const isOpen = (point: Vec3): boolean => !tree.blocks(addScaled(point, DOWN, -tolerance), DOWN, 2 * lift);
  for (const cell of cells.near(boundsOfPoints(floor))) {
    const inside = polygonInCell(floor, convexes[cell].planes, tolerance, 'back');
    let own = inside ? [inside] : [];
    for (const rival of cells.rivalsOf(cell)) own = subtractCell(own, convexes[rival].planes, tolerance, 'back');
    for (const polygon of own) {
      for (const points of sectionOf(solid, polygon, DOWN, isOpen)) {
        pieces[cell].caps.push({ points, normal: DOWN, neighbour: OPEN_FLOOR });
      }
    }
  }
}
