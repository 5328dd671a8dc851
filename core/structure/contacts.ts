import { boundsAt, boundsOfPoints, grow, packBounds, type Bounds } from '../geometry/bounds.ts';
import { BoxTree } from '../geometry/box-tree.ts';
import { vertexMean } from '../geometry/convex-queries.ts';
import { faceNormal, facePolygon, type Convex } from '../geometry/convex.ts';
import { intersectConvexes } from '../geometry/cutter.ts';
import { measureConvexes } from '../geometry/measure.ts';
import { measurePatch, squarePatch, type Patch } from '../geometry/patch.ts';
import { areaVector, clipPolygon } from '../geometry/polygon.ts';
import { cubeRoot } from '../geometry/portable-math.ts';
import { add, cross, dot, length, normalize, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
import { BondKind, type BondDraft } from './bonds.ts';

/** Faces this near each other touch, in metres. */
export const TOUCH = 0.001;
/** Contact narrower than this is an edge, not a face. */
const EDGE_WIDTH = 1e-6;
const OPPOSITE = -1 + 1e-9;
const FROM_B = 0;

/** Where flat faces of two parts look at each other from no farther than `reach`. */
export function facingPatch(a: readonly Convex[], b: readonly Convex[], reach: number = TOUCH): Patch | undefined {
  return patchOfPolygons(a.flatMap((hullA) => b.map((hullB) => sharedFace(hullA, hullB, reach)?.polygon ?? [])));
}

/** Where two parts touch, within `reach`, or overlap. The normal points from `a` to `b`. */
export function touchingPatch(a: readonly Convex[], b: readonly Convex[], reach: number = TOUCH): Patch | undefined {
  const polygons: Vec3[][] = [];
  let buried: Convex | undefined;
  for (const hullA of a) {
    for (const hullB of b) {
      const shared = sharedFace(hullA, hullB, reach)?.polygon;
      if (shared) {
        if (shared.length > 2) polygons.push(shared);
        continue;
      }
      const tagged = (hull: Convex, tag: number): Convex => ({ ...hull, tags: hull.tags.map(() => tag) });
      const overlap = intersectConvexes(tagged(hullA, -1), tagged(hullB, FROM_B), reach);
      if (!overlap) continue;
      // The surface of b that lies inside a is the contact. It cancels out where one passes right through the other.
      const inside = overlap.tags.flatMap((tag, face) =>
        tag === FROM_B ? [facePolygon(overlap, face).reverse()] : [],
      );
      const facing = inside.map(areaVector).reduce(add, ZERO);
      const total = inside.reduce((sum, polygon) => sum + length(areaVector(polygon)), 0);
      if (length(facing) <= 0.05 * total) buried ??= overlap;
      else {
        const contact = inside.filter((polygon) => dot(areaVector(polygon), facing) > 0);
        const width = 2 * (measurePatch(contact, normalize(facing))?.halfWidths[1] ?? 0);
        if (width > 3 * Math.min(reach, TOUCH)) polygons.push(...contact);
      }
    }
  }
  const patch = patchOfPolygons(polygons);
  if (patch || !buried) return patch;
  const { volume, centroid } = measureConvexes([buried]);
  const side = cubeRoot(volume);
  return side > 3 * TOUCH
    ? squarePatch(centroid, normalize(subtract(vertexMean(b[0]), vertexMean(a[0]))), side * side)
    : undefined;
}

/** The patch of polygons that face the way they run anticlockwise about. Undefined for a mere edge. */
export function patchOfPolygons(polygons: readonly (readonly Vec3[])[]): Patch | undefined {
  const patch = measurePatch(polygons, normalize(polygons.map(areaVector).reduce(add, ZERO)));
  return patch && patch.area > EDGE_WIDTH * 2 * patch.halfWidths[0] ? patch : undefined;
}

export interface SharedFace {
  readonly faceOfA: number;
  readonly faceOfB: number;
  /** What the two have in common, which may be nothing. It runs as the face of `a` does. */
  readonly polygon: Vec3[];
}

/** Undefined unless faces of the two look at each other. */
export function sharedFace(a: Convex, b: Convex, reach: number): SharedFace | undefined {
  for (let i = 0; i < a.planes.length; i += 4) {
    for (let j = 0; j < b.planes.length; j += 4) {
      const facing = a.planes[i] * b.planes[j] + a.planes[i + 1] * b.planes[j + 1] + a.planes[i + 2] * b.planes[j + 2];
      if (facing > OPPOSITE) continue;
      const normal = faceNormal(a, i / 4);
      const outline = facePolygon(b, j / 4);
      const gap = dot(normal, outline[0]) - a.planes[i + 3];
      if (gap > reach * (1 + 1e-6)) return { faceOfA: i / 4, faceOfB: j / 4, polygon: [] };
      if (gap < -Math.min(reach, TOUCH)) continue;
      let polygon = facePolygon(a, i / 4);
      for (let corner = 0; corner < outline.length && polygon.length > 0; corner++) {
        const outward = cross(normal, subtract(outline[(corner + 1) % outline.length], outline[corner]));
        polygon = clipPolygon(polygon, outward, dot(outward, outline[corner]));
      }
      return { faceOfA: i / 4, faceOfB: j / 4, polygon };
    }
  }
  return undefined;
}

/** Where a part meets pieces of a surface, each a convex polygon that faces out of the ground. */
export function footingPatch(
  hulls: readonly Convex[],
  surface: readonly (readonly Vec3[])[],
  reach: number,
): Patch | undefined {
  const polygons = surface.flatMap((ground) => {
    const up = normalize(areaVector(ground));
    return hulls.map((hull) => {
      let polygon = ground.toReversed();
      const flush = hull.tags.findIndex((_, face) => dot(faceNormal(hull, face), up) < OPPOSITE);
      for (let face = 0; face < hull.tags.length && polygon.length > 0; face++) {
        const normal = faceNormal(hull, face);
        // Only faces that lie along the surface reach out for it, so that the area stays true.
        const alongside = reach > TOUCH || (flush < 0 ? Math.abs(dot(normal, up)) > 0.7 : face === flush);
        polygon = clipPolygon(polygon, normal, hull.planes[4 * face + 3] + (alongside ? reach * (1 + 1e-6) : 0));
      }
      return polygon;
    });
  });
  const patch = patchOfPolygons(polygons);
  if (patch) return patch;
  // Both sides of a thin floor inside one part cancel out: take the upper one.
  return patchOfPolygons(polygons.filter((polygon) => areaVector(polygon)[1] < 0));
}

export function boundsOfHulls(hulls: readonly Convex[]): Bounds {
  return boundsOfPoints(hulls.length === 1 ? hulls[0].vertices : hulls.flatMap((hull) => hull.vertices));
}

/** Welds between all parts that touch, the lower index as `a`. `wanted` can rule pairs out beforehand. */
export function bondNeighbours(
  parts: readonly { readonly hulls: readonly Convex[] }[],
  reach = 1e-7,
  wanted: (a: number, b: number) => boolean = () => true,
): BondDraft[] {
  const boxes = packBounds(parts.map((part) => boundsOfHulls(part.hulls)));
  const tree = new BoxTree(boxes);
  return parts.flatMap((part, a) =>
    tree
      .overlapping(grow(boundsAt(boxes, a), reach))
      .filter((b) => b > a && wanted(a, b))
      .sort((first, second) => first - second)
      .flatMap((b) => {
        const patch = touchingPatch(part.hulls, parts[b].hulls, reach);
        return patch ? [{ a, b, kind: BondKind.weld, patch }] : [];
      }),
  );
}
