import { FaceTag, type Convex } from './convex.ts';
import type { Vec3 } from './vector.ts';

/** Vertices this near a plane, as a share of the largest coordinate, lie on it. */
const ON_PLANE = 1e-10;

/** Where a vertex lies against the plane. Bits, so that those of a face can be combined. */
const BELOW = 1;
const ON = 2;
const ABOVE = 4;
/** On the plane, and a corner of the new face. */
const RIM = 8;

/**
 * Clips one convex polyhedron by plane after plane, without allocating. Vertices, planes and faces stay where they were
 * first written, so a face that a plane misses costs only one test.
 */
export class Cutter {
  private capacity = 0;
  /** These five have a row for each face that it has ever had. */
  private planes = new Float64Array(0);
  private tags = new Int32Array(0);
  /** Where its vertex slots start and end in `corners`. */
  private starts = new Int32Array(0);
  private ends = new Int32Array(0);
  /** A bit for each of its slots, shared by slots that are 32 apart. 0 for a face that is gone. */
  private slotBits = new Int32Array(0);
  private rowCount = 0;
  private faceCount = 0;
  /** A face that changes is written again at the end. */
  private corners = new Int32Array(0);
  private cornerCount = 0;
  /** These four have a row for each slot. */
  private vertices = new Float64Array(0);
  private heights = new Float64Array(0);
  private sides = new Int32Array(0);
  private renumbered = new Int32Array(0);
  /** Every slot once: first those of the vertices, then the free ones. Only the first `shuffled` are out of order. */
  private slots = new Int32Array(0);
  private vertexCount = 0;
  private shuffled = 0;
  /** For each vertex of the new face: its slot, the edge it was cut from, and its bearing. */
  private rim = new Int32Array(0);
  private rimEdges = new Int32Array(0);
  private bearings = new Float64Array(0);
  private tolerance = 0;

  get isEmpty(): boolean {
    return this.faceCount === 0;
  }

  load({ vertices, corners, faceStarts, planes, tags }: Convex): this {
    this.cornerCount = corners.length;
    this.reserve(Math.max(tags.length, corners.length >> 2));
    let largest = 0;
    for (let i = 0; i < vertices.length; i++) {
      this.vertices[i] = vertices[i];
      largest = Math.max(largest, Math.abs(vertices[i]));
    }
    for (let i = 0; i < planes.length; i++) this.planes[i] = planes[i];
    for (let face = 0; face < tags.length; face++) {
      let bits = 0;
      for (let i = faceStarts[face]; i < faceStarts[face + 1]; i++) bits |= 1 << (this.corners[i] = corners[i]);
      this.setFace(face, faceStarts[face], faceStarts[face + 1], bits);
      this.tags[face] = tags[face];
    }
    for (let i = 0; i < this.shuffled; i++) this.slots[i] = i;
    this.shuffled = 0;
    this.vertexCount = vertices.length / 3;
    this.rowCount = this.faceCount = tags.length;
    this.tolerance = ON_PLANE * largest;
    return this;
  }

  /** Undefined where nothing is left. After a cut, vertices are numbered in the order in which the faces name them. */
  store(): Convex | undefined {
    if (this.isEmpty) return undefined;
    const { renumbered, slots, starts, ends, slotBits, rim: order, rimEdges: rows } = this;
    const isCut = this.shuffled > 0;
    for (let i = 0; i < this.vertexCount; i++) renumbered[(order[i] = slots[i])] = isCut ? -1 : i;
    // prettier-ignore
    let numbered = isCut ? 0 : this.vertexCount, faceCount = 0, cornerCount = 0;
    for (let row = 0; row < this.rowCount; row++) {
      rows[faceCount] = row;
      faceCount += +(slotBits[row] !== 0);
    }
    for (let face = 0; face < faceCount; face++) {
      for (let i = starts[rows[face]], end = ends[rows[face]]; i < end; i++) {
        const slot = this.corners[i];
        if (renumbered[slot] < 0) order[(renumbered[slot] = numbered++)] = slot;
        integers[cornerCount++] = renumbered[slot];
      }
      storedStarts[face + 1] = cornerCount;
    }
    return {
      vertices: pickReals(this.vertices, 3, order, numbered),
      corners: integers.slice(0, cornerCount),
      faceStarts: storedStarts.slice(0, faceCount + 1),
      planes: pickReals(this.planes, 4, rows, faceCount),
      tags: pickIntegers(this.tags, rows, faceCount),
    };
  }

  /** The squared distance to the farthest vertex. */
  reachSquared(x: number, y: number, z: number): number {
    const { vertices, slots, vertexCount } = this;
    let reach = 0;
    for (let i = 0; i < vertexCount; i++) {
      const at = 3 * slots[i];
      const dx = vertices[at] - x;
      const dy = vertices[at + 1] - y;
      const dz = vertices[at + 2] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > reach) reach = squared;
    }
    return reach;
  }

  /** Keeps the side where n·p ≤ d, for a unit n, and tags the new face. Says whether anything was cut away. */
  clip(nx: number, ny: number, nz: number, d: number, tag: number): boolean {
    const { planes, vertices: v, slots, vertexCount, tolerance } = this;
    let i = 0;
    for (; i < vertexCount; i++) {
      const slot = slots[i];
      if (nx * v[3 * slot] + ny * v[3 * slot + 1] + nz * v[3 * slot + 2] - d > tolerance) break;
    }
    if (i === vertexCount) return false;
    const at = 4 * this.rowCount;
    planes[at] = nx;
    planes[at + 1] = ny;
    planes[at + 2] = nz;
    planes[at + 3] = d;
    this.cut(tag);
    return true;
  }

  /** By the plane in the next row, which has some vertex above it. */
  private cut(tag: number): void {
    const { planes, vertices: v, slots, sides, heights, corners, rim, tolerance, vertexCount, rowCount: row } = this;
    // prettier-ignore
    const nx = planes[4 * row], ny = planes[4 * row + 1], nz = planes[4 * row + 2], d = planes[4 * row + 3];
    // prettier-ignore
    let reached = 0, all = 0;
    for (let i = 0; i < vertexCount; i++) {
      const slot = slots[i];
      const height = (heights[slot] = nx * v[3 * slot] + ny * v[3 * slot + 1] + nz * v[3 * slot + 2] - d);
      // Arithmetic in place of branches, which the processor could only guess.
      const below = +(height < -tolerance);
      all |= sides[slot] = (ON << +(height > tolerance)) >> below;
      reached |= (1 - below) << slot;
    }
    const rimCount = this.trimFaces(reached, (all & ON) !== 0);
    if (rimCount > 2) {
      this.sortRim(rimCount);
      const start = this.cornerCount;
      let bits = 0;
      for (let i = 0; i < rimCount; i++) bits |= 1 << (corners[start + i] = rim[i]);
      this.setFace(this.rowCount, start, (this.cornerCount += rimCount), bits);
      this.tags[this.rowCount++] = tag;
      this.faceCount++;
    }
    const slotCount = this.vertexCount;
    let kept = 0;
    for (let i = 0; i < slotCount; i++) {
      const slot = slots[i];
      slots[i] = slots[kept];
      slots[kept] = slot;
      kept += +((sides[slot] & (BELOW | RIM)) !== 0);
    }
    this.shuffled = Math.max(this.shuffled, slotCount);
    this.vertexCount = kept;
    if (this.faceCount < 4) this.faceCount = this.vertexCount = 0;
    this.reserve(this.rowCount);
  }

  /** Cuts the faces that have one of these slots, and lists in `rim` their corners on the plane. Gives their number. */
  // prettier-ignore
  private trimFaces(reached: number, isTouching: boolean): number {
    const { corners, starts, ends, slotBits, sides, rim, rimEdges, rowCount } = this;
    let next = this.cornerCount, rimCount = 0;
    for (let face = 0; face < rowCount; face++) {
      if (!(slotBits[face] & reached)) continue;
      const start = starts[face], end = ends[face];
      let bits = 0;
      starts[face] = next;
      // A face that only touches the plane goes, and must add nothing to the rim.
      if (!isTouching || this.reachesBelow(start, end)) {
        for (let i = start, previous = corners[end - 1], before = sides[previous]; i < end; i++) {
          const vertex = corners[i], side = sides[vertex];
          if ((before | side) === (BELOW | ABOVE)) {
            const edge = side === ABOVE ? (previous << 16) | vertex : (vertex << 16) | previous;
            let at = 0;
            while (at < rimCount && rimEdges[at] !== edge) at++;
            if (at === rimCount) {
              rimEdges[rimCount] = edge;
              rim[rimCount++] = this.addCrossing(previous, vertex);
            }
            bits |= 1 << (corners[next++] = rim[at]);
          } else if (side === ON) {
            sides[vertex] = RIM;
            rimEdges[rimCount] = -1;
            rim[rimCount++] = vertex;
          }
          if (side !== ABOVE) bits |= 1 << (corners[next++] = vertex);
          previous = vertex;
          before = side;
        }
      }
      ends[face] = next;
      slotBits[face] = bits;
      if (bits === 0) this.faceCount--;
    }
    this.cornerCount = next;
    return rimCount;
  }

  private reachesBelow(start: number, end: number): boolean {
    for (let i = start; i < end; i++) if (this.sides[this.corners[i]] === BELOW) return true;
    return false;
  }

  /** A new vertex, where an edge crosses the plane. */
  // prettier-ignore
  private addCrossing(from: number, to: number): number {
    const { vertices: v, heights } = this;
    const slot = this.slots[this.vertexCount++], t = heights[from] / (heights[from] - heights[to]);
    const a = 3 * from, b = 3 * to, x = v[a], y = v[a + 1], z = v[a + 2];
    v[3 * slot] = x + t * (v[b] - x);
    v[3 * slot + 1] = y + t * (v[b + 1] - y);
    v[3 * slot + 2] = z + t * (v[b + 2] - z);
    this.sides[slot] = RIM;
    return slot;
  }

  private setFace(row: number, start: number, end: number, bits: number): void {
    this.starts[row] = start;
    this.ends[row] = end;
    this.slotBits[row] = bits;
  }

  /** Sorting by bearing, unlike chaining edges, still gives a face when rounding has upset the topology. */
  // prettier-ignore
  private sortRim(count: number): void {
    const { rim, bearings, planes, vertices: points } = this;
    const nx = planes[4 * this.rowCount], ny = planes[4 * this.rowCount + 1], nz = planes[4 * this.rowCount + 2];
    let cx = 0, cy = 0, cz = 0;
    for (let i = 0; i < count; i++) {
      cx += points[3 * rim[i]];
      cy += points[3 * rim[i] + 1];
      cz += points[3 * rim[i] + 2];
    }
    cx /= count;
    cy /= count;
    cz /= count;
    const ux = points[3 * rim[0]] - cx, uy = points[3 * rim[0] + 1] - cy, uz = points[3 * rim[0] + 2] - cz;
    const vx = ny * uz - nz * uy, vy = nz * ux - nx * uz, vz = nx * uy - ny * ux;
    for (let i = 0; i < count; i++) {
      const vertex = rim[i];
      const x = points[3 * vertex] - cx, y = points[3 * vertex + 1] - cy, z = points[3 * vertex + 2] - cz;
      const u = x * ux + y * uy + z * uz, v = x * vx + y * vy + z * vz;
      const slope = v / (Math.abs(u) + Math.abs(v) || 1);
      const bearing = u < 0 ? 2 - slope : slope;
      let at = i;
      for (; at > 0 && bearings[at - 1] > bearing; at--) {
        bearings[at] = bearings[at - 1];
        rim[at] = rim[at - 1];
      }
      bearings[at] = bearing;
      rim[at] = vertex;
    }
  }

  /** Makes room for one more cut. Euler's formula bounds a polyhedron's vertices and corners by its faces. */
  private reserve(planes: number): void {
    if (planes + 2 > this.capacity) this.grow(2 * planes + 32);
    const corners = this.cornerCount + 12 * this.capacity;
    if (corners > this.corners.length) this.corners = filled(new Int32Array(2 * corners), this.corners);
  }

  private grow(capacity: number): void {
    this.capacity = capacity;
    while (reals.length < 12 * capacity) reals.push(0.5);
    this.starts = filled(new Int32Array(capacity), this.starts);
    this.ends = filled(new Int32Array(capacity), this.ends);
    this.slotBits = filled(new Int32Array(capacity), this.slotBits);
    this.planes = filled(new Float64Array(4 * capacity), this.planes);
    this.tags = filled(new Int32Array(capacity), this.tags);
    this.vertices = filled(new Float64Array(12 * capacity), this.vertices);
    this.slots = filled(
      new Int32Array(4 * capacity).map((_, slot) => slot),
      this.slots,
    );
    this.heights = new Float64Array(4 * capacity);
    this.bearings = new Float64Array(4 * capacity);
    this.sides = new Int32Array(4 * capacity);
    this.renumbered = new Int32Array(4 * capacity);
    this.rim = new Int32Array(4 * capacity);
    this.rimEdges = new Int32Array(4 * capacity);
  }
}

function filled<Values extends Int32Array | Float64Array>(larger: Values, values: ArrayLike<number>): Values {
  larger.set(values);
  return larger;
}

// Slicing gives an array of just the right length, where pushing would outgrow and copy it several times. Reals and
// integers have arrays of their own so that each loop meets a single type, and integers stay unboxed.
const reals = [0.5];
const integers = [0];
const storedStarts = [0];

function pickReals(values: Float64Array, width: number, rows: Int32Array, count: number): number[] {
  const picked = reals.slice(0, width * count);
  for (let i = 0, at = 0; i < count; i++) {
    for (let from = width * rows[i], end = from + width; from < end; from++) picked[at++] = values[from];
  }
  return picked;
}

function pickIntegers(values: Int32Array, rows: Int32Array, count: number): number[] {
  for (let i = 0; i < count; i++) integers[i] = values[rows[i]];
  return integers.slice(0, count);
}

const cutter = new Cutter();

/** The side where n·p ≤ d. */
export function clipConvex(convex: Convex, normal: Vec3, d: number, tag: number = FaceTag.inner): Convex | undefined {
  return cutter.load(convex).clip(normal[0], normal[1], normal[2], d, tag) ? cutter.store() : convex;
}

/** The sides below and above the plane. */
export function splitConvex(
  convex: Convex,
  normal: Vec3,
  d: number,
  tag: number = FaceTag.inner,
): [Convex | undefined, Convex | undefined] {
  return [clipConvex(convex, normal, d, tag), clipConvex(convex, [-normal[0], -normal[1], -normal[2]], -d, tag)];
}

/** Faces keep the tags of the hull they came from; where two coincide, `a`'s. `margin` grows `b`. */
export function intersectConvexes(a: Convex, { planes, tags }: Convex, margin = 0): Convex | undefined {
  cutter.load(a);
  for (let face = 0; face < tags.length && !cutter.isEmpty; face++) {
    cutter.clip(
      planes[4 * face],
      planes[4 * face + 1],
      planes[4 * face + 2],
      planes[4 * face + 3] + margin,
      tags[face],
    );
  }
  return cutter.store();
}

/** What is left of `a` outside `b`, in convex pieces. */
export function subtractConvex(a: Convex, b: Convex, tag: number = FaceTag.inner): Convex[] {
  if (!intersectConvexes(a, b)) return [a];
  const pieces: Convex[] = [];
  let inside: Convex | undefined = a;
  for (let at = 0; inside && at < b.planes.length; at += 4) {
    const [below, above] = splitConvex(
      inside,
      [b.planes[at], b.planes[at + 1], b.planes[at + 2]],
      b.planes[at + 3],
      tag,
    );
    if (above) pieces.push(above);
    inside = below;
  }
  return pieces;
}
