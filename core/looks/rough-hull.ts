import type { Bounds } from '../geometry/bounds.ts';
import { FaceTag, faceNormal, type Convex } from '../geometry/convex.ts';
import {
  add,
  addScaled,
  clamp,
  cross,
  dot,
  length,
  lerp,
  normalize,
  scale,
  subtract,
  vectorAt,
  ZERO,
  type Vec3,
} from '../geometry/vector.ts';
import { reliefAt, ridges, type Fracture } from './fractures.ts';
import { TOUCH, type Surroundings } from './surroundings.ts';

/** A corner of the triangles of a rough hull. */
export interface Knot {
  readonly id: number;
  /** Where the flat hull has it. */
  readonly rest: Vec3;
  /** Metres to the nearest break. */
  readonly gap: number;
  /** It lies on an open break, and has been moved. */
  readonly loose: boolean;
  readonly point: Vec3;
}

export interface Roughness {
  readonly fracture: Fracture;
  /** The longest edge on a broken face, in metres. */
  readonly facet: number;
  readonly grain: Vec3;
  /** Of the asset. */
  readonly bounds: Bounds;
}

/** Past this no edge is split, whatever the size of the hull. */
const MOST_KNOTS = 1500;
/** In facets: a longer edge may cross a break that neither of its ends is on. */
const PROBED = 1.6;
/** Metres from the middle of an outer face to its nearest edge, below which it is a strip. */
const NARROW = 0.08;
/** The share of its depth under the outer surface by which a point may rise or sink. */
const UNDER = 0.6;
/** How far outside a face to look for what lay against it, in metres. */
const PEEK = 10 * TOUCH;

/** Squared, and a little different along each axis, so that no two edges tie and both sides split the same one first. */
function spanOf({ rest: a }: Knot, { rest: b }: Knot): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return 1.0031 * x * x + y * y + 0.9973 * z * z + 0.0013 * x * y + 0.0007 * y * z + 0.0019 * x * z;
}

/** Zips the two long sides of a convex ring together. */
function strip(ring: readonly Knot[], along: Vec3): Knot[] {
  const places = ring.map(({ rest }) => dot(rest, along));
  const triangles: Knot[] = [];
  const after = (at: number, step: number): number => (at + step + ring.length) % ring.length;
  let left = places.indexOf(Math.min(...places));
  for (let right = after(left, 1); after(right, 1) !== left;) {
    const isRightBehind = places[after(right, 1)] < places[after(left, -1)];
    const next = isRightBehind ? after(right, 1) : after(left, -1);
    triangles.push(ring[left], ring[right], ring[next]);
    if (isRightBehind) right = next;
    else left = next;
  }
  return triangles;
}

/**
 * A hull whose open breaks are rough and whose edges round them are chipped. Edges are halved by a rule that looks at
 * the edge alone, so faces that share one agree: the hull stays closed, and fits what has broken from it. What still
 * touches a neighbour stays where it was.
 */
export class RoughHull {
  /** For each face, three knots a triangle. */
  readonly faces: Knot[][];
  private readonly hull: Convex;
  private readonly normals: readonly Vec3[];
  private readonly around: Surroundings;
  private readonly roughness: Roughness;
  private readonly middles = new Map<number, Knot | null>();
  private knots = 0;

  constructor(hull: Convex, around: Surroundings, roughness: Roughness) {
    this.hull = hull;
    this.around = around;
    this.roughness = roughness;
    this.normals = hull.tags.map((_, face) => faceNormal(hull, face));
    const corners: Knot[] = [];
    for (let i = 0; 3 * i < hull.vertices.length; i++) corners.push(this.knot(vectorAt(hull.vertices, i)));
    this.faces = hull.tags.map((tag, face) => {
      const ring = hull.corners.slice(hull.faceStarts[face], hull.faceStarts[face + 1]).map((i) => corners[i]);
      return tag === FaceTag.outer ? this.coverOuter(ring) : this.cover(ring);
    });
  }

  /** It stays flat, so it needs knots only round its edge, and one in the middle if the band may end before that. */
  private coverOuter(corners: readonly Knot[]): Knot[] {
    const ring: Knot[] = [];
    corners.forEach((corner, i) => this.trace(corner, corners[(i + 1) % corners.length], ring));
    const center = corners.reduce((sum, { rest }) => addScaled(sum, rest, 1 / corners.length), ZERO);
    const sides = corners.map(({ rest }, i) => subtract(corners[(i + 1) % corners.length].rest, rest));
    const isNarrow = sides.some(
      (side, i) => length(cross(side, subtract(center, corners[i].rest))) < NARROW * length(side),
    );
    if (isNarrow)
      return strip(
        ring,
        sides.reduce((a, b) => (dot(a, a) > dot(b, b) ? a : b)),
      );
    const middle = this.knot(center, this.around.gapAt(center), false);
    return ring.flatMap((knot, i) => [middle, knot, ring[(i + 1) % ring.length]]);
  }

  /** Lists the knots along an edge of an outer face, without its last. */
  private trace(from: Knot, to: Knot, ring: Knot[]): void {
    const middle = this.middle(from, to) ?? this.bandMiddle(from, to);
    if (!middle) return void ring.push(from);
    this.trace(from, middle, ring);
    this.trace(middle, to, ring);
  }

  /** Gaps are blended along an edge, so a straight one is split where that would misplace the band. */
  private bandMiddle(a: Knot, b: Knot): Knot | null {
    const { facet, fracture } = this.roughness;
    if (a.loose || b.loose || spanOf(a, b) < facet * facet || this.knots >= MOST_KNOTS) return null;
    const rest = lerp(a.rest, b.rest, 0.5);
    const gap = this.around.gapAt(rest);
    const strays = Math.min(a.gap, b.gap, gap) < fracture.band && Math.abs(a.gap + b.gap - 2 * gap) > fracture.band / 3;
    return strays ? this.knot(rest, gap, false) : null;
  }

  /** A fan from the corner that is lowest along a slant, which is the same corner from either side. */
  private cover(ring: readonly Knot[]): Knot[] {
    const heights = ring.map(({ rest }) => rest[0] + 0.7331 * rest[1] + 0.5413 * rest[2]);
    const first = heights.indexOf(Math.min(...heights));
    const triangles: Knot[] = [];
    for (let i = 2; i < ring.length; i++)
      this.split(ring[first], ring[(first + i - 1) % ring.length], ring[(first + i) % ring.length], triangles);
    return triangles;
  }

  private split(a: Knot, b: Knot, c: Knot, triangles: Knot[]): void {
    const ab = this.middle(a, b);
    const bc = this.middle(b, c);
    const ca = this.middle(c, a);
    const first = ab ? spanOf(a, b) : 0;
    const second = bc ? spanOf(b, c) : 0;
    const third = ca ? spanOf(c, a) : 0;
    if (ab && first >= second && first >= third) this.halve(a, ab, b, c, triangles);
    else if (bc && second >= third) this.halve(b, bc, c, a, triangles);
    else if (ca) this.halve(c, ca, a, b, triangles);
    else triangles.push(a, b, c);
  }

  private halve(from: Knot, middle: Knot, to: Knot, apex: Knot, triangles: Knot[]): void {
    this.split(from, middle, apex, triangles);
    this.split(middle, to, apex, triangles);
  }

  /** Null for an edge that stays whole. */
  private middle(a: Knot, b: Knot): Knot | null {
    const span = spanOf(a, b) / this.roughness.facet ** 2;
    if (span <= (a.loose || b.loose ? 1 : PROBED * PROBED)) return null;
    const key = Math.min(a.id, b.id) * 0x4000 + Math.max(a.id, b.id);
    let middle = this.middles.get(key);
    if (middle === undefined && this.knots < MOST_KNOTS) {
      const rest = lerp(a.rest, b.rest, 0.5);
      const gap = this.around.gapAt(rest);
      const loose = this.isLoose(rest, gap);
      // A joint that leads up to a break is held close to it, or its whole length would gape.
      middle = loose || ((a.loose || b.loose) && this.isOnEdge(rest)) ? this.knot(rest, gap, loose) : null;
      this.middles.set(key, middle);
    }
    return middle ?? null;
  }

  private isOnEdge(rest: Vec3): boolean {
    return (
      this.normals.filter((normal, face) => this.hull.planes[4 * face + 3] - dot(normal, rest) <= TOUCH).length > 1
    );
  }

  private isLoose(rest: Vec3, gap: number): boolean {
    const { tags, planes } = this.hull;
    const isUnder = (normal: Vec3, face: number): boolean =>
      tags[face] !== FaceTag.outer && planes[4 * face + 3] - dot(normal, rest) <= TOUCH;
    return gap <= TOUCH && this.normals.some(isUnder) && !this.around.isPinned(rest);
  }

  private knot(rest: Vec3, gap = this.around.gapAt(rest), loose = this.isLoose(rest, gap)): Knot {
    return { id: this.knots++, rest, gap, loose, point: loose ? this.moved(rest) : rest };
  }

  private moved(rest: Vec3): Vec3 {
    const { normals, hull, roughness } = this;
    const { fracture, facet, grain, bounds } = roughness;
    const depths = normals.map((normal, face) => hull.planes[4 * face + 3] - dot(normal, rest));
    let shift = reliefAt(rest, fracture, facet, grain);
    if (depths.some((depth, face) => depth <= TOUCH && hull.tags[face] === FaceTag.outer))
      shift = add(shift, this.chip(rest, depths));
    // A point on the outer surface slides along it, and one under it stays under. The asset's box comes first,
    // as it is the same for both sides, and only one of them may have the outer face.
    const [x, y, z] = shift.map((along, axis) => {
      const room = UNDER * Math.max(Math.min(rest[axis] - bounds.min[axis], bounds.max[axis] - rest[axis]), 0);
      return clamp(along, -room, room);
    });
    shift = [x, y, z];
    for (let face = 0; face < normals.length; face++) {
      if (hull.tags[face] !== FaceTag.outer) continue;
      const [out, room] = [dot(shift, normals[face]), UNDER * Math.max(depths[face], 0)];
      if (Math.abs(out) > room) shift = addScaled(shift, normals[face], Math.sign(out) * room - out);
    }
    return add(rest, shift);
  }

  /** Draws an edge back from its break, which leaves a bevel of the inner surface. */
  private chip(rest: Vec3, depths: readonly number[]): Vec3 {
    const { fracture, facet } = this.roughness;
    let open = ZERO;
    this.normals.forEach((normal, face) => {
      const isOn = depths[face] <= TOUCH && this.hull.tags[face] !== FaceTag.outer;
      if (isOn && this.around.gapAt(addScaled(rest, normal, PEEK)) <= TOUCH) open = add(open, normal);
    });
    if (dot(open, open) < 1e-6) return ZERO;
    const [x, y, z] = scale(rest, 0.45 / facet);
    const bite = Math.min(0.2 + 1.5 * Math.max(ridges(x, y, z, 9) + 0.1, 0), 1);
    return scale(normalize(open), -bite * fracture.chip * facet);
  }
}
