import type { Convex } from '../convex.ts';
import { addScaled, cross, length, normalize, scale, subtract, UP, vectorAt, type Vec3 } from '../vector.ts';
import { areaVector, pointWithin, type Polygon } from './flat-polygon.ts';
import type { MeshSolid } from './solid.ts';

/** The narrowest gap that counts as a passage: in metres, or in a small model as a share of its size. */
const NARROWEST = 0.25;
const NARROWEST_SHARE = 0.03;
/** How far a hull may stand off a passage's side: in metres, or in a narrow one as a share of its width. */
const INTRUSION = 0.04;
const INTRUSION_SHARE = 0.08;
/** A passage runs on, both ways, for this share of its width. That tells a window from a recess. */
const CLEAR_SHARE = 0.7;
/** Of a hull's polygons, those with the most air ahead of them are looked at: this many, and this share of the rest. */
const FEWEST_LOOKS = 5;
const LOOK_SHARE = 0.05;

/** A point on the side of a door, window, arch or pipe. */
export interface PassageSide {
  readonly wall: Vec3;
  /** Into the passage. */
  readonly normal: Vec3;
  /** At right angles to that, and to the way through. */
  readonly across: Vec3;
}

/** Where a hull around some of a solid's polygons reaches into a passage through the solid, if it does. */
export function blockedPassage(solid: MeshSolid, polygons: readonly Polygon[], hull: Convex): PassageSide | undefined {
  const narrowest = Math.min(NARROWEST, NARROWEST_SHARE * solid.size);
  const least = Math.min(INTRUSION, INTRUSION_SHARE * narrowest);
  const covered: { polygon: Polygon; wall: Vec3; normal: Vec3; depth: number; air: number }[] = [];
  let passed = 0;
  for (const polygon of polygons) {
    const area = areaVector(polygon);
    // Of small faces, one stands for those before it.
    if ((passed += length(area)) < (narrowest * narrowest) / 4) continue;
    const wall = pointWithin(polygon);
    const normal = normalize(area);
    const depth = wayOut(hull, wall, normal, least);
    if (depth > least) covered.push({ polygon, wall, normal, depth, air: depth * passed });
    passed = 0;
  }
  const looks = FEWEST_LOOKS + LOOK_SHARE * covered.length;
  for (const { polygon, wall, normal, depth } of covered.sort((a, b) => b.air - a.air).slice(0, looks)) {
    const start = addScaled(wall, normal, 4 * solid.tolerance);
    // A short ray is quick, and rules out most grooves and mouldings.
    const width = solid.tree.blocks(start, normal, narrowest) ? 0 : roomAlong(solid, start, normal);
    if (!(width >= narrowest && width < Infinity) || depth < Math.min(INTRUSION, INTRUSION_SHARE * width)) continue;
    const middle = addScaled(wall, normal, width / 2);
    const across = waysAlong(polygon, normal).find((way) =>
      isPassage(solid, middle, width, way, cross(normal, way), narrowest),
    );
    if (across && !solid.contains(addScaled(wall, normal, least))) return { wall, normal, across };
  }
  return undefined;
}

/** Directions in a polygon that a passage may follow: level and uphill, or in a floor or a ceiling, its edges. */
function waysAlong(polygon: Polygon, normal: Vec3): Vec3[] {
  const edge = (corner: number): Vec3 => subtract(vectorAt(polygon, corner), vectorAt(polygon, (corner + 1) % 3));
  const ways: Vec3[] = [];
  for (const way of Math.abs(normal[1]) < 0.999 ? [cross(normal, UP)] : [edge(0), edge(1), edge(2)]) {
    ways.push(normalize(way), cross(normal, normalize(way)));
  }
  return ways;
}

/** How far a ray goes within a hull. Once that is known to be under `least`, it is not worked out further. */
function wayOut({ planes }: Convex, from: Vec3, way: Vec3, least: number): number {
  let distance = Infinity;
  for (let at = 0; at < planes.length && distance > least; at += 4) {
    const climb = planes[at] * way[0] + planes[at + 1] * way[1] + planes[at + 2] * way[2];
    if (climb < 1e-3) continue;
    const gap = planes[at + 3] - planes[at] * from[0] - planes[at + 1] * from[1] - planes[at + 2] * from[2];
    if (gap < distance * climb) distance = gap / climb;
  }
  return distance;
}

/** To the next surface, or to the ground that the solid stands on. */
function roomAlong({ tree, bounds }: MeshSolid, from: Vec3, way: Vec3): number {
  const toGround = way[1] < -0.5 ? (bounds.min[1] - from[1]) / way[1] : Infinity;
  return tree.raycast(from, way, toGround)?.distance ?? toGround;
}

/** Clear along one way, and closed in on both sides of the other. An alley is open to the sky, and counts too. */
function isPassage(solid: MeshSolid, at: Vec3, width: number, across: Vec3, through: Vec3, narrowest: number): boolean {
  let height = 0;
  for (const way of [across, scale(across, -1)]) {
    const room = roomAlong(solid, at, way);
    if (room === Infinity && way[1] < 0.9) return false;
    height += room;
  }
  const clear = CLEAR_SHARE * Math.min(width, height);
  return height >= narrowest && !solid.tree.blocks(addScaled(at, through, -clear), through, 2 * clear);
}
