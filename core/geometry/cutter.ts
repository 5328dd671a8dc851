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

/** Faces as lists of vertex slots, each with the row of its plane. */
class Faces {
  corners = new Int32Array(0);
  starts = new Int32Array(1);
  rows = new Int32Array(0);
  count = 0;
}

/**
 * Clips one convex polyhedron by plane after plane, without allocating. Vertices and planes stay where they were first
 * written, so a face that a plane misses costs only a copy of its corners.
 */
export class Cutter {
  private capacity = 0;
  private faces = new Faces();
  private spare = new Faces();
  private planes = new Float64Array(0);
  private tags = new Int32Array(0);
  private planeCount = 0;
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
    return this.faces.count === 0;
  }

  load({ vertices, corners, faceStarts, planes, tags }: Convex): this {
    this.reserve(Math.max(tags.length, corners.length >> 2));
    const { faces } = this;
    let largest = 0;
    for (let i = 0; i < vertices.length; i++) {
      this.vertices[i] = vertices[i];
      largest = Math.max(largest, Math.abs(vertices[i]));
    }
    for (let i = 0; i < corners.length; i++) faces.corners[i] = corners[i];
    for (let i = 0; i < faceStarts.length; i++) faces.starts[i] = faceStarts[i];
    for (let i = 0; i < planes.length; i++) this.planes[i] = planes[i];
    for (let i = 0; i < tags.length; i++) this.tags[(faces.rows[i] = i)] = tags[i];
    for (let i = 0; i < this.shuffled; i++) this.slots[i] = i;
    this.shuffled = 0;
    this.vertexCount = vertices.length / 3;
    this.planeCount = faces.count = tags.length;
    this.tolerance = ON_PLANE * largest;
    return this;
  }

  /** Undefined where nothing is left. After a cut, vertices are numbered in the order in which the faces name them. */
  store(): Convex | undefined {
    const { renumbered, slots, rim: order } = this;
    const { corners, starts, rows, count } = this.faces;
    if (count === 0) return undefined;
    const isCut = this.shuffled > 0;
    for (let i = 0; i < this.vertexCount; i++) renumbered[(order[i] = slots[i])] = isCut ? -1 : i;
    let numbered = isCut ? 0 : this.vertexCount;
    for (let i = 0; i < starts[count]; i++) {
      const slot = corners[i];
      if (renumbered[slot] < 0) order[(renumbered[slot] = numbered++)] = slot;
    }
    return {
      vertices: pickReals(this.vertices, 3, order, numbered),
      corners: pickIntegers(renumbered, corners, starts[count]),
      faceStarts: copyIntegers(starts, count + 1),
      planes: pickReals(this.planes, 4, rows, count),
      tags: pickIntegers(this.tags, rows, count),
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
    const { planes } = this;
    const at = 4 * this.planeCount;
    planes[at] = nx;
    planes[at + 1] = ny;
    planes[at + 2] = nz;
    planes[at + 3] = d;
    const sides = this.measure(at);
    if (!(sides & ABOVE)) return false;
    if (sides & BELOW) this.cut(tag);
    else this.faces.count = this.vertexCount = 0;
    return true;
  }

  /** Finds each vertex's side of the plane that starts at `plane`, and gives them all combined. */
  // prettier-ignore
  private measure(plane: number): number {
    const { planes, vertices, slots, heights, sides, vertexCount, tolerance } = this;
    const nx = planes[plane], ny = planes[plane + 1], nz = planes[plane + 2], d = planes[plane + 3];
    let all = 0;
    for (let i = 0; i < vertexCount; i++) {
      const slot = slots[i];
      const height = (heights[slot] = nx * vertices[3 * slot] + ny * vertices[3 * slot + 1] + nz * vertices[3 * slot + 2] - d);
      // Arithmetic in place of branches, which the processor could only guess.
      all |= sides[slot] = (ON << +(height > tolerance)) >> +(height < -tolerance);
    }
    return all;
  }

  /** By the plane that was last measured, which has vertices on both sides. */
  private cut(tag: number): void {
    const { faces, spare, vertices, slots, heights, sides, rim, rimEdges } = this;
    const { corners, starts, rows } = faces;
    const keptCorners = spare.corners;
    // prettier-ignore
    let slotCount = this.vertexCount, cornerCount = 0, faceCount = 0, rimCount = 0;
    for (let face = 0; face < faces.count; face++) {
      const start = starts[face];
      const end = starts[face + 1];
      let all = 0;
      for (let i = start; i < end; i++) all |= sides[(keptCorners[cornerCount + i - start] = corners[i])];
      if (!(all & BELOW)) continue;
      if (all === BELOW) cornerCount += end - start;
      else {
        for (let i = start, previous = corners[end - 1]; i < end; previous = corners[i++]) {
          const vertex = corners[i];
          const side = sides[vertex];
          if ((sides[previous] | side) === (BELOW | ABOVE)) {
            const edge = previous < vertex ? (previous << 16) | vertex : (vertex << 16) | previous;
            let at = 0;
            while (at < rimCount && rimEdges[at] !== edge) at++;
            if (at === rimCount) {
              const t = heights[previous] / (heights[previous] - heights[vertex]);
              const slot = slots[slotCount++];
              for (let axis = 0; axis < 3; axis++) {
                const from = vertices[3 * previous + axis];
                vertices[3 * slot + axis] = from + t * (vertices[3 * vertex + axis] - from);
              }
              sides[slot] = RIM;
              rimEdges[rimCount] = edge;
              rim[rimCount++] = slot;
            }
            keptCorners[cornerCount++] = rim[at];
          }
          if (side === ON) {
            sides[vertex] = RIM;
            rimEdges[rimCount] = -1;
            rim[rimCount++] = vertex;
          }
          keptCorners[cornerCount] = vertex;
          cornerCount += +(side !== ABOVE);
        }
      }
      spare.rows[faceCount] = rows[face];
      spare.starts[++faceCount] = cornerCount;
    }

    if (rimCount > 2) {
      this.sortRim(rimCount);
      for (let i = 0; i < rimCount; i++) keptCorners[cornerCount++] = rim[i];
      this.tags[(spare.rows[faceCount] = this.planeCount++)] = tag;
      spare.starts[++faceCount] = cornerCount;
    }
    let kept = 0;
    for (let i = 0; i < slotCount; i++) {
      const slot = slots[i];
      slots[i] = slots[kept];
      slots[kept] = slot;
      kept += +((sides[slot] & (BELOW | RIM)) !== 0);
    }
    this.shuffled = Math.max(this.shuffled, slotCount);
    this.vertexCount = faceCount < 4 ? 0 : kept;
    spare.count = faceCount < 4 ? 0 : faceCount;
    this.faces = spare;
    this.spare = faces;
    this.reserve(this.planeCount);
  }

  /** Sorting by bearing, unlike chaining edges, still gives a face when rounding has upset the topology. */
  // prettier-ignore
  private sortRim(count: number): void {
    const { rim, bearings, planes, vertices: points } = this;
    const nx = planes[4 * this.planeCount], ny = planes[4 * this.planeCount + 1], nz = planes[4 * this.planeCount + 2];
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
    if (planes + 2 <= this.capacity) return;
    const capacity = (this.capacity = 2 * planes + 32);
    for (const faces of [this.faces, this.spare]) {
      faces.corners = filled(new Int32Array(12 * capacity), faces.corners);
      faces.starts = filled(new Int32Array(capacity + 1), faces.starts);
      faces.rows = filled(new Int32Array(capacity), faces.rows);
    }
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
// integers have loops of their own so that each meets a single array type, and integers stay unboxed.
const reals = [0.5];
const integers = [0];

function pickReals(values: Float64Array, width: number, rows: Int32Array, count: number): number[] {
  for (let i = 0; i < count; i++) for (let k = 0; k < width; k++) reals[width * i + k] = values[width * rows[i] + k];
  return reals.slice(0, width * count);
}

function pickIntegers(values: Int32Array, rows: Int32Array, count: number): number[] {
  for (let i = 0; i < count; i++) integers[i] = values[rows[i]];
  return integers.slice(0, count);
}

function copyIntegers(values: Int32Array, count: number): number[] {
  for (let i = 0; i < count; i++) integers[i] = values[i];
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
