import { boundsOfPoints, boundsVolume, grow, overlaps, packBounds, type Bounds } from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import { convexThickness, vertexMean } from '../../../geometry/convex-queries.ts';
import { boxConvex, faceNormal, type Convex } from '../../../geometry/convex.ts';
import { clipConvex, intersectConvexes, splitConvex } from '../../../geometry/cutter.ts';
import {
  areaVector,
  pointWithin,
  polygonArea,
  polygonMiddle,
  Side,
  sideOfPlane,
  type Polygon,
} from '../../../geometry/mesh/flat-polygon.ts';
import { longestSide, trianglePoints } from '../../../geometry/mesh/mesh.ts';
import { regionsOf } from '../../../geometry/mesh/section.ts';
import type { MeshSolid } from '../../../geometry/mesh/solid.ts';
import { Groups } from '../../../geometry/groups.ts';
import { endsAlong, hullAround } from '../../../geometry/mesh/wrap.ts';
import {
  add,
  addScaled,
  cross,
  dot,
  normalize,
  perpendicular,
  scale,
  subtract,
  vectorAt,
  ZERO,
  type Vec3,
} from '../../../geometry/vector.ts';
import { groupBy } from '../../../group-by.ts';

/** In a mesh of more triangles than this, small ones that lie together and face alike share a slab. */
const MOST_SEPARATE = 1500;
/** Those are gathered in this many steps along the longest side. */
const GATHERING_STEPS = 12;
/** After this many tests of a slab against a cell, the small cells that are left stay solid. */
const MOST_TESTS = 60_000;

/** The wall behind a stretch of surface: all that is within its thickness of it, with square corners. */
interface Slab {
  readonly hull: Convex;
  readonly bounds: Bounds;
  readonly inward: Vec3;
  readonly area: number;
}

function reachAlong(points: readonly number[], way: Vec3): number {
  return dot(way, vectorAt(points, endsAlong(points, way)[1]));
}

/** What lies within `margin` of the points' farthest reach along the axes and each of `ways`. */
function wrap(points: readonly number[], ways: readonly Vec3[], margin: number): Convex | undefined {
  const box = grow(boundsOfPoints(points), margin);
  let hull = box.min.every((low, axis) => low < box.max[axis]) ? boxConvex(box) : undefined;
  for (const way of ways) hull &&= clipConvex(hull, way, reachAlong(points, way) + margin);
  return hull;
}

function slabBehind(polygons: readonly Polygon[], thickness: number): Slab[] {
  const normal = normalize(polygons.map(areaVector).reduce(add, ZERO));
  const points = polygons.flat();
  const corners = polygons.length === 1 ? points.length / 3 : 0;
  // The level and upright sides square it off against the walls that it meets, however the model is turned.
  const level = Math.abs(normal[1]) < 0.999 ? normalize([normal[2], 0, -normal[0]]) : perpendicular(normal);
  const sides = [level, cross(normal, level)].flatMap((way) => [way, scale(way, -1)]);
  for (let at = 0; at < corners; at++) {
    sides.push(normalize(cross(subtract(vectorAt(points, (at + 1) % corners), vectorAt(points, at)), normal)));
  }
  const inward = scale(normal, -1);
  const hull = wrap(points, [inward, normal, ...sides], thickness);
  const area = polygons.reduce((sum, polygon) => sum + polygonArea(polygon), 0);
  return hull ? [{ hull, bounds: boundsOfPoints(hull.vertices), inward, area }] : [];
}

/** Largest first. Surface that is buried in another shell has none, so that wings which overlap share one room. */
function slabsOf(solid: MeshSolid, thickness: number): Slab[] {
  const count = solid.mesh.indices.length / 3;
  const step = count > MOST_SEPARATE ? solid.size / GATHERING_STEPS : 0;
  const isBare = (polygon: Polygon, normal: Vec3): boolean =>
    !solid.contains(addScaled(pointWithin(polygon), normal, 4 * solid.tolerance));
  const large: Polygon[][] = [];
  const small: { points: Polygon; key: string }[] = [];
  for (let triangle = 0; triangle < count; triangle++) {
    const points = trianglePoints(solid.mesh, triangle);
    if (polygonArea(points) === 0) continue;
    const normal = normalize(areaVector(points));
    if (longestSide(boundsOfPoints(points)) >= step) {
      for (const bare of regionsOf(solid, points, normal, (region) => +isBare(region, normal)))
        large.push([bare.points]);
    } else if (isBare(points, normal)) {
      const place = polygonMiddle(points).map((value) => Math.floor(value / step));
      small.push({ points, key: [...place, ...normal.map(Math.round)].join() });
    }
  }
  const gathered = [...groupBy(small, ({ key }) => key).values()].map((group) => group.map(({ points }) => points));
  return [...large, ...gathered].flatMap((polygons) => slabBehind(polygons, thickness)).sort((a, b) => b.area - a.area);
}

interface Space {
  readonly cell: Convex;
  readonly size: number;
  /** Those that may reach into it. */
  readonly slabs: readonly Slab[];
}

/** What is left of a cell outside a slab. The slab's inner face cuts first, which keeps a convex room in one piece. */
function carve(cell: Convex, { hull, inward }: Slab, others: readonly Slab[], tolerance: number): Space[] {
  const faces = [...hull.tags.keys()].sort(
    (a, b) => dot(faceNormal(hull, b), inward) - dot(faceNormal(hull, a), inward),
  );
  const spaces: Space[] = [];
  let rest: Convex | undefined = cell;
  for (const face of faces) {
    if (!rest) break;
    const side = sideOfPlane(rest.vertices, hull.planes, 4 * face, tolerance);
    if (!(side & Side.ahead)) continue;
    const [within, beyond]: (Convex | undefined)[] = splitConvex(
      rest,
      faceNormal(hull, face),
      hull.planes[4 * face + 3],
    );
    rest = within;
    if (!beyond) continue;
    const box = boundsOfPoints(beyond.vertices);
    const slabs = others.filter(
      (slab) =>
        overlaps(slab.bounds, box) && sideOfPlane(slab.hull.vertices, hull.planes, 4 * face, tolerance) & Side.ahead,
    );
    spaces.push({ cell: beyond, size: boundsVolume(box), slabs });
  }
  return spaces;
}

/** Without the pockets that are nowhere half as wide as a wall. */
function withoutPockets(cells: readonly Convex[], thickness: number, tolerance: number): Convex[] {
  const boxes = cells.map((cell) => grow(boundsOfPoints(cell.vertices), tolerance));
  const tree = new BoxTree(packBounds(boxes));
  const rooms = new Groups(cells.length);
  cells.forEach((cell, a) => {
    for (const b of tree.overlapping(boxes[a])) {
      if (rooms.find(a) !== rooms.find(b) && intersectConvexes(cell, cells[b], 4 * tolerance)) rooms.join(a, b);
    }
  });
  return rooms
    .list()
    .map((room) => room.map((cell) => cells[cell]))
    .filter((room) => room.some((cell) => convexThickness(cell) >= thickness / 2))
    .flat();
}

/** Convex cells that fill all of a solid that lies deeper than `thickness` under its surface. */
export function cavityCells(solid: MeshSolid, thickness: number): Convex[] {
  const points = Array.from(solid.mesh.positions);
  const outline = hullAround(points, solid.tolerance);
  // This also leaves a wall where the mesh has a hole, such as a missing floor.
  const core = wrap(
    points,
    outline.tags.map((_, face) => faceNormal(outline, face)),
    -thickness,
  );
  if (!core) return [];
  const tolerance = 8 * solid.tolerance;
  const cells: Convex[] = [];
  let tests = 0;
  for (let spaces: Space[] = [{ cell: core, size: 0, slabs: slabsOf(solid, thickness) }]; spaces.length > 0;) {
    // The larger half goes first, and the rest waits.
    spaces.sort((a, b) => a.size - b.size);
    for (const { cell, slabs } of spaces.splice(spaces.length >> 1)) {
      const first = slabs.findIndex(({ hull }) => ++tests && intersectConvexes(cell, hull, -tolerance));
      if (first < 0 && solid.contains(vertexMean(cell))) cells.push(cell);
      if (first >= 0 && tests < MOST_TESTS)
        spaces.push(...carve(cell, slabs[first], slabs.slice(first + 1), tolerance));
    }
  }
  return withoutPockets(cells, thickness, tolerance);
}
