import type { Bounds } from '../bounds.ts';
import type { Vec3 } from '../vector.ts';

/** A flat convex polygon: x, y, z of each corner, anticlockwise from its front. */
export type Polygon = readonly number[];

/** Points to its front, and is as long as its area. */
export function areaVector(p: Polygon): Vec3 {
  // prettier-ignore
  let x = 0, y = 0, z = 0;
  // prettier-ignore
  for (let i = 6; i < p.length; i += 3) {
    const ax = p[i - 3] - p[0], ay = p[i - 2] - p[1], az = p[i - 1] - p[2];
    const bx = p[i] - p[0], by = p[i + 1] - p[1], bz = p[i + 2] - p[2];
    x += ay * bz - az * by;
    y += az * bx - ax * bz;
    z += ax * by - ay * bx;
  }
  return [x / 2, y / 2, z / 2];
}

export function polygonArea(polygon: Polygon): number {
  const v = areaVector(polygon);
  return Math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

// prettier-ignore
export function boundsOfPolygons(polygons: readonly Polygon[]): Bounds {
  let x0 = Infinity, y0 = Infinity, z0 = Infinity, x1 = -Infinity, y1 = -Infinity, z1 = -Infinity;
  for (const p of polygons) {
    for (let at = 0; at < p.length; at += 3) {
      if (p[at] < x0) x0 = p[at];
      if (p[at] > x1) x1 = p[at];
      if (p[at + 1] < y0) y0 = p[at + 1];
      if (p[at + 1] > y1) y1 = p[at + 1];
      if (p[at + 2] < z0) z0 = p[at + 2];
      if (p[at + 2] > z1) z1 = p[at + 2];
    }
  }
  return { min: [x0, y0, z0], max: [x1, y1, z1] };
}

/** Every corner of each in turn. */
export function pointsOf(polygons: readonly Polygon[]): number[] {
  const points: number[] = [];
  for (const p of polygons) for (let at = 0; at < p.length; at += 3) points.push(p[at], p[at + 1], p[at + 2]);
  return points;
}

/** No wider than a few tolerances. */
export function isSliver(polygon: Polygon, tolerance: number): boolean {
  const { min, max } = boundsOfPolygons([polygon]);
  return polygonArea(polygon) <= 4 * tolerance * Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
}

/** The mean of its corners. */
export function polygonMiddle(p: Polygon): Vec3 {
  // prettier-ignore
  let x = 0, y = 0, z = 0;
  for (let i = 0; i < p.length; i += 3) {
    x += p[i];
    y += p[i + 1];
    z += p[i + 2];
  }
  return [(3 * x) / p.length, (3 * y) / p.length, (3 * z) / p.length];
}

/** A point well inside it. Unlike its middle, it does not lie on the diagonal of a copy that is split another way. */
export function pointWithin(p: Polygon): Vec3 {
  // prettier-ignore
  let x = 0, y = 0, z = 0, total = 0;
  for (let i = 0; i < p.length; i += 3) {
    const weight = 1 + 0.0137 * Math.sqrt(i + 2);
    x += weight * p[i];
    y += weight * p[i + 1];
    z += weight * p[i + 2];
    total += weight;
  }
  return [x / total, y / total, z / total];
}

export function reversePolygon(p: Polygon): Polygon {
  const reversed: number[] = [];
  for (let i = p.length - 3; i >= 0; i -= 3) reversed.push(p[i], p[i + 1], p[i + 2]);
  return reversed;
}

/** Where a polygon lies against a plane. */
export const Side = { on: 0, behind: 1, ahead: 2, across: 3 } as const;

/** The plane is four numbers of `planes` from `at`: its normal n, and d, with n·p ≤ d behind it. */
export function sideOfPlane(p: Polygon, planes: ArrayLike<number>, at: number, tolerance: number): number {
  // prettier-ignore
  const x = planes[at], y = planes[at + 1], z = planes[at + 2], d = planes[at + 3];
  // prettier-ignore
  let ahead = 0, behind = 0;
  for (let i = 0; i < p.length; i += 3) {
    const height = x * p[i] + y * p[i + 1] + z * p[i + 2] - d;
    ahead |= +(height > tolerance);
    behind |= +(height < -tolerance);
  }
  return Side.ahead * ahead + Side.behind * behind;
}

/** What lies behind the plane, or with a `sign` of -1 ahead of it. For a polygon that lies across it. */
export function clipPolygon(p: Polygon, planes: ArrayLike<number>, at: number, tolerance: number, sign = 1): Polygon {
  // prettier-ignore
  const x = sign * planes[at], y = sign * planes[at + 1], z = sign * planes[at + 2], d = sign * planes[at + 3];
  const kept: number[] = [];
  let a = p.length - 3;
  let before = x * p[a] + y * p[a + 1] + z * p[a + 2] - d;
  for (let b = 0; b < p.length; a = b, b += 3) {
    const height = x * p[b] + y * p[b + 1] + z * p[b + 2] - d;
    if ((height > tolerance && before < -tolerance) || (height < -tolerance && before > tolerance)) {
      const t = before / (before - height);
      kept.push(p[a] + t * (p[b] - p[a]), p[a + 1] + t * (p[b + 1] - p[a + 1]), p[a + 2] + t * (p[b + 2] - p[a + 2]));
    }
    if (height <= tolerance) kept.push(p[b], p[b + 1], p[b + 2]);
    before = height;
  }
  return kept;
}

/** Which side of a polygon must be in a cell for it to count as inside, where it lies in one of the cell's faces. */
export type Flush = 'back' | 'front' | 'either';

/** The part of a polygon inside a convex cell: the polygon itself where that is all of it. */
export function polygonInCell(
  polygon: Polygon,
  planes: ArrayLike<number>,
  tolerance: number,
  flush: Flush,
): Polygon | undefined {
  // Most polygons miss most cells, and many lie well inside: neither needs any clipping.
  let first = planes.length;
  for (let at = planes.length - 4; at >= 0; at -= 4) {
    const side = sideOfPlane(polygon, planes, at, tolerance);
    if (side === Side.ahead) return undefined;
    if (side !== Side.behind) first = at;
  }
  let inside = polygon;
  for (let at = first; at < planes.length; at += 4) {
    const side = sideOfPlane(inside, planes, at, tolerance);
    if (side === Side.ahead) return undefined;
    if (side === Side.across) inside = clipPolygon(inside, planes, at, tolerance);
    else if (side === Side.on && flush !== 'either') {
      const [x, y, z] = areaVector(inside);
      const facesOut = x * planes[at] + y * planes[at + 1] + z * planes[at + 2] > 0;
      if (facesOut !== (flush === 'back')) return undefined;
    }
  }
  return inside;
}

/** Moves what lies in the cell out of `polygons`, and into `taken` if that is given. */
export function subtractCell(
  polygons: readonly Polygon[],
  planes: ArrayLike<number>,
  tolerance: number,
  flush: Flush,
  taken?: Polygon[],
): Polygon[] {
  const left: Polygon[] = [];
  for (const polygon of polygons) {
    const inside = polygonInCell(polygon, planes, tolerance, flush);
    if (!inside) {
      left.push(polygon);
      continue;
    }
    taken?.push(inside);
    if (inside === polygon) continue;
    let rest = polygon;
    for (let at = 0; at < planes.length; at += 4) {
      // Only planes that bound the part taken need cut: others would split the remainder for nothing.
      if (sideOfPlane(rest, planes, at, tolerance) !== Side.across || !touches(inside, planes, at, tolerance)) continue;
      left.push(clipPolygon(rest, planes, at, tolerance, -1));
      rest = clipPolygon(rest, planes, at, tolerance);
    }
  }
  return left;
}

function touches(p: Polygon, planes: ArrayLike<number>, at: number, tolerance: number): boolean {
  for (let i = 0; i < p.length; i += 3) {
    const height = planes[at] * p[i] + planes[at + 1] * p[i + 1] + planes[at + 2] * p[i + 2] - planes[at + 3];
    if (height >= -2 * tolerance) return true;
  }
  return false;
}

/** What outward-facing polygons enclose, as cones from `origin`. Exact where they are closed. */
export function enclosedVolume(polygons: Iterable<Polygon>, origin: Vec3): number {
  let volume = 0;
  for (const p of polygons) {
    const [x, y, z] = areaVector(p);
    volume += x * (p[0] - origin[0]) + y * (p[1] - origin[1]) + z * (p[2] - origin[2]);
  }
  return volume / 3;
}
