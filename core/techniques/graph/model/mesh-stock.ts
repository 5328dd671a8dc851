import { boundsSize, grow } from '../../../geometry/bounds.ts';
import { boundsOfPolygons, polygonArea } from '../../../geometry/mesh/flat-polygon.ts';
import { trianglePoints } from '../../../geometry/mesh/mesh.ts';
import type { MeshSolid } from '../../../geometry/mesh/solid.ts';
import type { Random } from '../../../geometry/random.ts';
import { add, clamp, distance, lerp, scale, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import type { Stock } from '../patterns/stock.ts';
import { spreadInBox } from '../patterns/voronoi.ts';
import type { Cavity } from './cavity.ts';

/** For each site: tries at a point inside, and points on the surface, which give thin walls and sheets their share. */
const INNER_TRIES = 16;
const SURFACE_POINTS = 3;

export function meshStock(solid: MeshSolid, cavity: Cavity): Stock {
  const contains = (point: Vec3): boolean => !cavity.contains(point) && solid.contains(point);
  const bounds = grow(solid.bounds, 100 * solid.tolerance);
  return {
    bounds,
    contains,
    spread(count, squash, random) {
      const inner = spreadInBox(bounds, INNER_TRIES * count, squash, random).filter(contains);
      return pickEvenly([...inner, ...surfacePoints(solid, SURFACE_POINTS * count, random)], count, squash, random);
    },
  };
}

function surfacePoints({ mesh }: MeshSolid, count: number, random: Random): Vec3[] {
  const areas = new Float64Array(mesh.indices.length / 3).map((_, triangle) =>
    polygonArea(trianglePoints(mesh, triangle)),
  );
  const step = areas.reduce((sum, area) => sum + area) / count;
  let triangle = 0;
  let passed = areas[0];
  return Array.from({ length: count }, (_, index) => {
    const wanted = (index + random.next()) * step;
    while (passed < wanted && triangle + 1 < areas.length) passed += areas[++triangle];
    const corners = trianglePoints(mesh, triangle);
    return lerp(
      vectorAt(corners, 0),
      lerp(vectorAt(corners, 1), vectorAt(corners, 2), random.next()),
      Math.sqrt(random.next()),
    );
  });
}

/** Divides the points into `count` compact heaps, and takes from each the one nearest its middle. */
function pickEvenly(points: Vec3[], count: number, squash: Vec3, random: Random): Vec3[] {
  if (count === 0) return [];
  if (count === 1) {
    const middle = scale(points.reduce(add), 1 / points.length);
    return [points.reduce((best, point) => (distance(point, middle) < distance(best, middle) ? point : best))];
  }
  const sides = boundsSize(boundsOfPolygons(points)).map((side, axis) => side * squash[axis]);
  const axis = sides.indexOf(Math.max(...sides));
  const first = clamp(Math.round(count * random.between(0.35, 0.65)), 1, count - 1);
  const split = Math.round((points.length * first) / count);
  selectLowest(points, axis, split);
  return [
    ...pickEvenly(points.slice(0, split), first, squash, random),
    ...pickEvenly(points.slice(split), count - first, squash, random),
  ];
}

/** Moves the `count` points that lie lowest along an axis to the front. */
function selectLowest(points: Vec3[], axis: number, count: number): void {
  for (let low = 0, high = points.length - 1; low < high;) {
    const pivot = points[(low + high) >> 1][axis];
    let i = low;
    let j = high;
    while (i <= j) {
      while (points[i][axis] < pivot) i++;
      while (points[j][axis] > pivot) j--;
      if (i > j) break;
      const held = points[i];
      points[i++] = points[j];
      points[j--] = held;
    }
    if (count <= j) high = j;
    else if (count >= i) low = i;
    else return;
  }
}
