import { boundsOfPoints, grow } from '../bounds.ts';
import { addScaled, cross, dot, perpendicular, type Vec3 } from '../vector.ts';
import {
  clipPolygon,
  isSliver,
  polygonInCell,
  polygonMiddle,
  Side,
  sideOfPlane,
  type Polygon,
} from './flat-polygon.ts';
import type { MeshSolid } from './solid.ts';

/** Where a triangle crosses the plane, in the plane's own axes: u and v of one end, then of the other. */
type Segment = readonly [number, number, number, number];

/** The most segments that a region searches for its longest; a crowded one is halved instead, to bound the depth. */
const CROWD = 48;

/** A convex part of a polygon that no triangle crosses. */
export interface Region {
  readonly points: Polygon;
  readonly weight: number;
}

/** How much a region counts, from 0 to 1. `flush` tells that some triangle lies in its plane. */
type Weigh = (region: Polygon, flush: boolean) => number;

class Section {
  private readonly solid: MeshSolid;
  private readonly normal: Vec3;
  private readonly offset: number;
  private readonly u: Vec3;
  private readonly v: Vec3;
  private readonly weigh: Weigh;
  /** Some triangle lies in the plane, where the inside test has no answer. */
  private flush = false;
  readonly found: Region[] = [];

  constructor(solid: MeshSolid, polygon: Polygon, normal: Vec3, weigh: Weigh) {
    this.solid = solid;
    this.normal = normal;
    this.offset = dot(normal, polygonMiddle(polygon));
    this.u = perpendicular(normal);
    this.v = cross(normal, this.u);
    this.weigh = weigh;
    this.divide(polygon, this.trim(this.segmentsNear(polygon), polygon));
  }

  // prettier-ignore
  private segmentsNear(polygon: Polygon): Segment[] {
    const { solid: { tree, tolerance }, normal: [nx, ny, nz], offset, u: [ux, uy, uz], v: [vx, vy, vz] } = this;
    const p = tree.points;
    const heights = [0, 0, 0];
    const ends = [0, 0, 0, 0, 0, 0];
    const segments: Segment[] = [];
    for (const slot of tree.slotsNear(grow(boundsOfPoints(polygon), tolerance), [nx, ny, nz, offset], tolerance)) {
      for (let corner = 0, at = 9 * slot; corner < 3; corner++, at += 3) {
        const height = nx * p[at] + ny * p[at + 1] + nz * p[at + 2] - offset;
        heights[corner] = Math.abs(height) > tolerance ? height : 0;
      }
      let count = 0;
      for (let from = 2, to = 0; to < 3; from = to++) {
        if (heights[to] !== 0 && heights[from] * heights[to] >= 0) continue;
        const t = heights[to] && heights[to] / (heights[to] - heights[from]);
        const a = 9 * slot + 3 * to, b = 9 * slot + 3 * from;
        const x = p[a] + t * (p[b] - p[a]), y = p[a + 1] + t * (p[b + 1] - p[a + 1]), z = p[a + 2] + t * (p[b + 2] - p[a + 2]);
        ends[count++] = x * ux + y * uy + z * uz;
        ends[count++] = x * vx + y * vy + z * vz;
      }
      if (count === 4) segments.push([ends[0], ends[1], ends[2], ends[3]]);
      else if (count === 6) this.flush = true;
    }
    return segments;
  }

  /** Keeps what lies within the polygon. */
  private trim(segments: Segment[], p: Polygon): Segment[] {
    const { u, v } = this;
    const along = (axis: Vec3, at: number): number => axis[0] * p[at] + axis[1] * p[at + 1] + axis[2] * p[at + 2];
    for (let a = p.length - 3, b = 0; b < p.length && segments.length; a = b, b += 3) {
      const edge: Segment = [along(u, a), along(v, a), along(u, b), along(v, b)];
      // The direction of a very short edge is mostly rounding.
      if (Math.sqrt(squaredLength(edge)) > 4 * this.solid.tolerance) segments = this.sort(segments, lineOf(edge));
    }
    return segments;
  }

  /** Returns what lies behind a line, and adds the rest to `ahead`. What lies on the line is dropped. */
  // prettier-ignore
  private sort(segments: readonly Segment[], line: Vec3, ahead?: Segment[]): Segment[] {
    const { tolerance } = this.solid;
    const a = line[0], b = line[1], d = line[2];
    const behind: Segment[] = [];
    for (let i = 0; i < segments.length; i++) {
      const s = segments[i];
      const first = a * s[0] + b * s[1] - d, second = a * s[2] + b * s[3] - d;
      const low = Math.min(first, second) < -tolerance, high = Math.max(first, second) > tolerance;
      if (low && high) {
        const t = first / (first - second), u = s[0] + t * (s[2] - s[0]), v = s[1] + t * (s[3] - s[1]);
        (first < 0 ? behind : ahead)?.push([s[0], s[1], u, v]);
        (first < 0 ? ahead : behind)?.push([u, v, s[2], s[3]]);
      } else if (low) behind.push(s);
      else if (high) ahead?.push(s);
    }
    return behind;
  }

  /** The weight of the whole region, which is then found as one polygon, or NaN where it has several. */
  private divide(region: Polygon, segments: readonly Segment[], depth = 0): number {
    const { u, v, found } = this;
    const { tolerance } = this.solid;
    while (segments.length) {
      const line = segments.length > CROWD && depth < 24 ? halvingLine(segments) : lineOf(longest(segments));
      const [a, b, d] = line;
      const plane = [a * u[0] + b * v[0], a * u[1] + b * v[1], a * u[2] + b * v[2], d];
      const ahead: Segment[] = [];
      const behind = this.sort(segments, line, ahead);
      const side = sideOfPlane(region, plane, 0, tolerance);
      depth++;
      if (side !== Side.across) {
        segments = side === Side.ahead ? ahead : behind;
        continue;
      }
      const before = found.length;
      const first = this.divide(clipPolygon(region, plane, 0, tolerance), behind, depth);
      const second = this.divide(clipPolygon(region, plane, 0, tolerance, -1), ahead, depth);
      if (first !== second) return NaN;
      if (first > 0) found.splice(before, 2, { points: region, weight: first });
      return first;
    }
    const weight = this.weigh(region, this.flush);
    if (weight > 0) found.push({ points: region, weight });
    return weight;
  }
}

function squaredLength(s: Segment): number {
  return (s[2] - s[0]) * (s[2] - s[0]) + (s[3] - s[1]) * (s[3] - s[1]);
}

function longest(segments: readonly Segment[]): Segment {
  let best = segments[0];
  for (const segment of segments) if (squaredLength(segment) > squaredLength(best)) best = segment;
  return best;
}

/** a, b and d, with a·u + b·v ≤ d to the segment's left. */
function lineOf(s: Segment): Vec3 {
  const size = Math.sqrt(squaredLength(s));
  if (!(size > 0)) return [1, 0, s[0]];
  const a = (s[3] - s[1]) / size;
  const b = (s[0] - s[2]) / size;
  return [a, b, a * s[0] + b * s[1]];
}

/** Through the mean of the segments, across the way they spread most. */
function halvingLine(segments: readonly Segment[]): Vec3 {
  const spread = (axis: number): { mean: number; variance: number } => {
    const mean = segments.reduce((sum, s) => sum + s[axis], 0) / segments.length;
    return { mean, variance: segments.reduce((sum, s) => sum + (s[axis] - mean) * (s[axis] - mean), 0) };
  };
  const [u, v] = [spread(0), spread(1)];
  return u.variance > v.variance ? [1, 0, u.mean] : [0, 1, v.mean];
}

/** Splits a polygon along every triangle that crosses or touches it. Gives the regions that have some weight. */
export function regionsOf(solid: MeshSolid, polygon: Polygon, normal: Vec3, weigh: Weigh): Region[] {
  return new Section(solid, polygon, normal, weigh).found;
}

/**
 * The parts of a polygon that have the solid on both sides, as convex polygons that face the same way. One point
 * decides each region. `accepts` may refuse that point.
 */
export function sectionOf(
  solid: MeshSolid,
  polygon: Polygon,
  normal: Vec3,
  accepts: (point: Vec3) => boolean = () => true,
): Polygon[] {
  // Where the mesh is open, no triangle ends a region: its box does.
  const within = polygonInCell(polygon, solid.boxPlanes, solid.tolerance, 'either');
  if (!within || isSliver(within, solid.tolerance)) return [];
  const step = 2 * solid.tolerance;
  const weigh: Weigh = (region, flush) => {
    const point = polygonMiddle(region);
    if (!accepts(point)) return 0;
    if (!flush) return +solid.contains(point);
    return +(solid.contains(addScaled(point, normal, step)) && solid.contains(addScaled(point, normal, -step)));
  };
  return regionsOf(solid, within, normal, weigh).map((region) => region.points);
}
