import { boundsOfPoints } from '../bounds.ts';
import { Groups } from '../groups.ts';
import { toleranceWithin, type Mesh } from './mesh.ts';

/** A bucket's width in tolerances: so wide that most points look in only one. */
const BUCKET = 32;

/** For each point, the first point within `tolerance` of it along every axis. */
// prettier-ignore
export function weldPoints(points: ArrayLike<number>, tolerance: number): Uint32Array {
  const count = points.length / 3;
  const welded = new Uint32Array(count);
  const mask = (1 << (32 - Math.clz32(count))) - 1;
  const heads = new Int32Array(mask + 1).fill(-1);
  const next = new Int32Array(count);
  const perBucket = 1 / (BUCKET * tolerance), reach = 1 / BUCKET;
  for (let point = 0; point < count; point++) {
    const x = points[3 * point], y = points[3 * point + 1], z = points[3 * point + 2];
    // The offset keeps round numbers off the buckets' walls.
    const u = x * perBucket + 0.37, v = y * perBucket + 0.37, w = z * perBucket + 0.37;
    let twin = -1;
    for (let i = Math.floor(u - reach); i <= u + reach && twin < 0; i++) {
      for (let j = Math.floor(v - reach); j <= v + reach && twin < 0; j++) {
        for (let k = Math.floor(w - reach); k <= w + reach && twin < 0; k++) {
          for (let p = heads[bucketHash(i, j, k) & mask]; p >= 0 && twin < 0; p = next[p]) {
            if (Math.abs(points[3 * p] - x) <= tolerance && Math.abs(points[3 * p + 1] - y) <= tolerance &&
              Math.abs(points[3 * p + 2] - z) <= tolerance) twin = p;
          }
        }
      }
    }
    welded[point] = twin < 0 ? point : twin;
    if (twin >= 0) continue;
    const home = bucketHash(Math.floor(u), Math.floor(v), Math.floor(w)) & mask;
    next[point] = heads[home];
    heads[home] = point;
  }
  return welded;
}

function bucketHash(i: number, j: number, k: number): number {
  return Math.imul(i, 73856093) ^ Math.imul(j, 19349663) ^ Math.imul(k, 83492791);
}

/** A hash table with a slot for each edge, whichever way it runs. */
class EdgeTable {
  /** By slot: the first corner that asked for it, and the latest that still waits for its opposite, or -1. */
  readonly firsts: Int32Array;
  readonly waiting: Int32Array;
  /** By corner: the one that waits behind it. */
  readonly earlier: Int32Array;
  private readonly corners: Uint32Array;

  constructor(corners: Uint32Array) {
    this.corners = corners;
    this.firsts = new Int32Array(1 << (32 - Math.clz32(1.25 * corners.length))).fill(-1);
    this.waiting = this.firsts.slice();
    this.earlier = new Int32Array(corners.length);
  }

  slotOf(corner: number): number {
    const { corners, firsts } = this;
    const low = Math.min(corners[corner], corners[nextCorner(corner)]);
    const high = Math.max(corners[corner], corners[nextCorner(corner)]);
    const hash = Math.imul(Math.imul(low, 0x85ebca6b) ^ high, 0x9e3779b1);
    for (let slot = (hash ^ (hash >>> 15)) & (firsts.length - 1); ; slot = (slot + 1) & (firsts.length - 1)) {
      if (firsts[slot] < 0) firsts[slot] = corner;
      const from = corners[firsts[slot]];
      const to = corners[nextCorner(firsts[slot])];
      if (Math.min(from, to) === low && Math.max(from, to) === high) return slot;
    }
  }
}

/** How triangles meet, by position: texture seams and hard edges are not holes. */
export class Topology {
  /** The mesh's indices, with coincident vertices made one. */
  readonly corners: Uint32Array;
  /** For the edge that starts at each corner, the corner whose edge runs back along it, or -1. */
  readonly opposites: Int32Array;
  /** Edges of only one triangle, or of an odd number. */
  readonly openEdges: number;
  /** The corners whose edges have none that runs back along them. */
  readonly unpaired: number[] = [];
  /** A corner of each edge that more than two triangles share, or two that run the same way. */
  readonly crowded: number[] = [];

  constructor({ positions, indices }: Mesh) {
    const welded = weldPoints(positions, toleranceWithin(boundsOfPoints(positions)));
    const corners = (this.corners = indices.map((vertex) => welded[vertex]));
    this.opposites = new Int32Array(corners.length).fill(-1);
    const edges = new EdgeTable(corners);
    for (let corner = 0; corner < corners.length; corner++) this.pairEdge(corner, edges);
    let open = 0;
    for (const last of edges.waiting) {
      const before = this.unpaired.length;
      for (let corner = last; corner >= 0; corner = edges.earlier[corner]) this.unpaired.push(corner);
      open += (this.unpaired.length - before) % 2;
    }
    this.openEdges = open;
  }

  private pairEdge(corner: number, edges: EdgeTable): void {
    const { corners, opposites, crowded } = this;
    const from = corners[corner];
    const to = corners[nextCorner(corner)];
    const third = corners[nextCorner(nextCorner(corner))];
    if (from === to || from === third || to === third) return;
    const slot = edges.slotOf(corner);
    const other = edges.waiting[slot];
    if (other >= 0 && corners[other] !== from) {
      opposites[(opposites[corner] = other)] = corner;
      edges.waiting[slot] = edges.earlier[other];
      return;
    }
    if (edges.firsts[slot] !== corner) crowded.push(corner);
    edges.earlier[corner] = other;
    edges.waiting[slot] = corner;
  }

  /** The triangles of each connected piece. */
  shells(): number[][] {
    const groups = new Groups(this.corners.length / 3);
    const firstUser = new Map<number, number>();
    this.corners.forEach((vertex, corner) => {
      const triangle = Math.floor(corner / 3);
      const other = firstUser.get(vertex);
      if (other === undefined) firstUser.set(vertex, triangle);
      else groups.join(other, triangle);
    });
    return groups.list();
  }

  /** Triangles that face the same way across shared edges, of those edges that `joins` accepts. */
  sheets(joins: (corner: number, opposite: number) => boolean = () => true): number[][] {
    const groups = new Groups(this.corners.length / 3);
    this.opposites.forEach((opposite, corner) => {
      if (opposite > corner && joins(corner, opposite)) groups.join(Math.floor(corner / 3), Math.floor(opposite / 3));
    });
    return groups.list();
  }
}

export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}
