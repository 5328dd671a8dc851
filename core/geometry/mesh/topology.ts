import { boundsOfPoints } from '../bounds.ts';
import { toleranceWithin, type Mesh } from './mesh.ts';

/** For each point, the first point within `tolerance` of it along every axis. */
export function weldPoints(points: ArrayLike<number>, tolerance: number): Uint32Array {
  const count = points.length / 3;
  const welded = new Uint32Array(count);
  const mask = (1 << (33 - Math.clz32(count))) - 1;
  const heads = new Int32Array(mask + 1).fill(-1);
  const next = new Int32Array(count);
  // Buckets are much wider than the tolerance, so most points look in one. The offset keeps round numbers off their walls.
  const bucket = (value: number): number => Math.floor(value / (16 * tolerance) + 0.37);
  const slot = (i: number, j: number, k: number): number =>
    (Math.imul(i, 73856093) ^ Math.imul(j, 19349663) ^ Math.imul(k, 83492791)) & mask;
  const near = (a: number, b: number): boolean => Math.abs(a - b) <= tolerance;
  const find = (x: number, y: number, z: number): number => {
    for (let i = bucket(x - tolerance); i <= bucket(x + tolerance); i++) {
      for (let j = bucket(y - tolerance); j <= bucket(y + tolerance); j++) {
        for (let k = bucket(z - tolerance); k <= bucket(z + tolerance); k++) {
          for (let p = heads[slot(i, j, k)]; p >= 0; p = next[p]) {
            if (near(points[3 * p], x) && near(points[3 * p + 1], y) && near(points[3 * p + 2], z)) return p;
          }
        }
      }
    }
    return -1;
  };
  for (let point = 0; point < count; point++) {
    // prettier-ignore
    const x = points[3 * point], y = points[3 * point + 1], z = points[3 * point + 2];
    const twin = find(x, y, z);
    welded[point] = twin < 0 ? point : twin;
    if (twin >= 0) continue;
    const home = slot(bucket(x), bucket(y), bucket(z));
    next[point] = heads[home];
    heads[home] = point;
  }
  return welded;
}

/** Things numbered from 0, joined into groups. */
export class Groups {
  private readonly parents: Uint32Array;

  constructor(count: number) {
    this.parents = new Uint32Array(count).map((_, index) => index);
  }

  /** The lowest member of its group. */
  find(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  /** False where they were together already. */
  join(a: number, b: number): boolean {
    const first = this.find(a);
    const second = this.find(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
    return first !== second;
  }

  /** In order of their lowest members. */
  list(): number[][] {
    const groups: number[][] = [];
    const places = new Uint32Array(this.parents.length);
    for (let member = 0; member < places.length; member++) {
      const first = this.find(member);
      if (first === member) places[member] = groups.push([member]) - 1;
      else groups[places[first]].push(member);
    }
    return groups;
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

  constructor({ positions, indices }: Mesh) {
    const welded = weldPoints(positions, toleranceWithin(boundsOfPoints(positions)));
    const corners = (this.corners = indices.map((vertex) => welded[vertex]));
    const opposites = (this.opposites = new Int32Array(corners.length).fill(-1));
    const vertices = welded.length;
    const waiting = new Map<number, number[]>();
    for (let corner = 0; corner < corners.length; corner++) {
      const from = corners[corner];
      const to = corners[nextCorner(corner)];
      const third = corners[nextCorner(nextCorner(corner))];
      if (from === to || from === third || to === third) continue;
      const key = Math.min(from, to) * vertices + Math.max(from, to);
      const others = waiting.get(key);
      if (!others) waiting.set(key, [corner]);
      else if (corners[others[0]] === from) others.push(corner);
      else {
        opposites[(opposites[corner] = others.pop()!)] = corner;
        if (!others.length) waiting.delete(key);
      }
    }
    let open = 0;
    for (const others of waiting.values()) open += others.length % 2;
    this.openEdges = open;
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
