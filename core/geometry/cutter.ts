import { FaceTag, type Convex } from './convex.ts';
import type { Vec3 } from './vector.ts';

/** Vertices this near a plane, as a share of the largest coordinate, lie on it. */
const ON_PLANE = 1e-10;

class Buffers {
  readonly vertices: Float64Array;
  readonly corners: Int32Array;
  readonly faceStarts: Int32Array;
  readonly planes: Float64Array;
  readonly tags: Int32Array;
  vertexCount = 0;
  faceCount = 0;

  /** Euler's formula bounds a polyhedron's vertices and corners by its faces. */
  constructor(faces: number) {
    this.vertices = new Float64Array(12 * faces);
    this.corners = new Int32Array(12 * faces);
    this.faceStarts = new Int32Array(faces + 1);
    this.planes = new Float64Array(4 * faces);
    this.tags = new Int32Array(faces);
  }
}

/** Clips one convex polyhedron by plane after plane, without allocating. */
export class Cutter {
  private capacity = 0;
  private shape = new Buffers(0);
  private spare = new Buffers(0);
  private heights = new Float64Array(0);
  private renumbered = new Int32Array(0);
  /** For each vertex of the new face: its number, the edge it was cut from, and its bearing. */
  private rim = new Int32Array(0);
  private rimEdges = new Int32Array(0);
  private bearings = new Float64Array(0);
  private tolerance = 0;

  get isEmpty(): boolean {
    return this.shape.faceCount === 0;
  }

  load({ vertices, corners, faceStarts, planes, tags }: Convex): this {
    this.reserve(Math.max(tags.length, corners.length >> 2));
    const { shape } = this;
    let largest = 0;
    for (let i = 0; i < vertices.length; i++) {
      shape.vertices[i] = vertices[i];
      largest = Math.max(largest, Math.abs(vertices[i]));
    }
    for (let i = 0; i < corners.length; i++) shape.corners[i] = corners[i];
    for (let i = 0; i < faceStarts.length; i++) shape.faceStarts[i] = faceStarts[i];
    for (let i = 0; i < planes.length; i++) shape.planes[i] = planes[i];
    for (let i = 0; i < tags.length; i++) shape.tags[i] = tags[i];
    shape.vertexCount = vertices.length / 3;
    shape.faceCount = tags.length;
    this.tolerance = ON_PLANE * largest;
    return this;
  }

  /** Undefined where nothing is left. */
  store(): Convex | undefined {
    const { shape } = this;
    const faces = shape.faceCount;
    if (faces === 0) return undefined;
    return {
      vertices: copyReals(shape.vertices, 3 * shape.vertexCount),
      corners: copyIntegers(shape.corners, shape.faceStarts[faces]),
      faceStarts: copyIntegers(shape.faceStarts, faces + 1),
      planes: copyReals(shape.planes, 4 * faces),
      tags: copyIntegers(shape.tags, faces),
    };
  }

  /** The squared distance to the farthest vertex. */
  reachSquared(x: number, y: number, z: number): number {
    const { vertices, vertexCount } = this.shape;
    let reach = 0;
    for (let i = 0; i < 3 * vertexCount; i += 3) {
      const dx = vertices[i] - x;
      const dy = vertices[i + 1] - y;
      const dz = vertices[i + 2] - z;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > reach) reach = squared;
    }
    return reach;
  }

  /** Keeps the side where n·p ≤ d, for a unit n, and tags the new face. Says whether anything was cut away. */
  clip(nx: number, ny: number, nz: number, d: number, tag: number): boolean {
    if (this.shape.faceCount === 0 || !this.reaches(nx, ny, nz, d)) return false;
    this.reserve(this.shape.faceCount);
    const { shape, spare, heights, renumbered, rim, rimEdges, tolerance } = this;
    const { vertices, corners, faceStarts, vertexCount, faceCount } = shape;
    let below = 0;
    for (let v = 0; v < vertexCount; v++) {
      const height = nx * vertices[3 * v] + ny * vertices[3 * v + 1] + nz * vertices[3 * v + 2] - d;
      below |= +(height < -tolerance);
      heights[v] = Math.abs(height) > tolerance ? height : 0;
      renumbered[v] = -1;
    }
    if (!below) {
      shape.faceCount = shape.vertexCount = 0;
      return true;
    }

    const kept = spare.vertices;
    const keptCorners = spare.corners;
    // prettier-ignore
    let keptCount = 0, cornerCount = 0, faces = 0, rimCount = 0;
    for (let face = 0; face < faceCount; face++) {
      const start = faceStarts[face];
      const end = faceStarts[face + 1];
      let first = start;
      while (first < end && heights[corners[first]] >= 0) first++;
      if (first === end) continue;

      let previous = corners[end - 1];
      for (let i = start; i < end; i++) {
        const vertex = corners[i];
        if (heights[previous] * heights[vertex] < 0) {
          const edge = previous < vertex ? (previous << 16) | vertex : (vertex << 16) | previous;
          let slot = 0;
          while (slot < rimCount && rimEdges[slot] !== edge) slot++;
          if (slot === rimCount) {
            const t = heights[previous] / (heights[previous] - heights[vertex]);
            for (let axis = 0; axis < 3; axis++) {
              const from = vertices[3 * previous + axis];
              kept[3 * keptCount + axis] = from + t * (vertices[3 * vertex + axis] - from);
            }
            rimEdges[rimCount] = edge;
            rim[rimCount++] = keptCount++;
          }
          keptCorners[cornerCount++] = rim[slot];
        }
        if (heights[vertex] <= 0) {
          if (renumbered[vertex] < 0) {
            kept[3 * keptCount] = vertices[3 * vertex];
            kept[3 * keptCount + 1] = vertices[3 * vertex + 1];
            kept[3 * keptCount + 2] = vertices[3 * vertex + 2];
            if (heights[vertex] === 0) {
              rimEdges[rimCount] = -1;
              rim[rimCount++] = keptCount;
            }
            renumbered[vertex] = keptCount++;
          }
          keptCorners[cornerCount++] = renumbered[vertex];
        }
        previous = vertex;
      }
      for (let i = 0; i < 4; i++) spare.planes[4 * faces + i] = shape.planes[4 * face + i];
      spare.tags[faces] = shape.tags[face];
      spare.faceStarts[++faces] = cornerCount;
    }

    if (rimCount > 2) {
      this.sortRim(rimCount, nx, ny, nz);
      for (let i = 0; i < rimCount; i++) keptCorners[cornerCount++] = rim[i];
      spare.planes[4 * faces] = nx;
      spare.planes[4 * faces + 1] = ny;
      spare.planes[4 * faces + 2] = nz;
      spare.planes[4 * faces + 3] = d;
      spare.tags[faces] = tag;
      spare.faceStarts[++faces] = cornerCount;
    }
    spare.vertexCount = keptCount;
    spare.faceCount = faces < 4 ? 0 : faces;
    this.shape = spare;
    this.spare = shape;
    return true;
  }

  /** Whether any vertex lies above the plane. */
  private reaches(nx: number, ny: number, nz: number, d: number): boolean {
    const { shape, tolerance } = this;
    const { vertices, vertexCount } = shape;
    for (let i = 0; i < 3 * vertexCount; i += 3) {
      if (nx * vertices[i] + ny * vertices[i + 1] + nz * vertices[i + 2] - d > tolerance) return true;
    }
    return false;
  }

  /** Sorting by bearing, unlike chaining edges, still gives a face when rounding has upset the topology. */
  // prettier-ignore
  private sortRim(count: number, nx: number, ny: number, nz: number): void {
    const { rim, bearings } = this;
    const points = this.spare.vertices;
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

  private reserve(faces: number): void {
    if (faces + 2 <= this.capacity) return;
    const current = this.store();
    this.capacity = 2 * faces + 32;
    this.shape = new Buffers(this.capacity);
    this.spare = new Buffers(this.capacity);
    this.heights = new Float64Array(4 * this.capacity);
    this.bearings = new Float64Array(4 * this.capacity);
    this.renumbered = new Int32Array(4 * this.capacity);
    this.rim = new Int32Array(4 * this.capacity);
    this.rimEdges = new Int32Array(4 * this.capacity);
    if (current) this.load(current);
  }
}

// Slicing gives an array of just the right length, where pushing would outgrow and copy it several times. There are
// two copies of one loop so that each meets a single array type, and integers stay unboxed.
const reals = [0.5];
const integers = [0];

function copyReals(values: Float64Array, count: number): number[] {
  for (let i = 0; i < count; i++) reals[i] = values[i];
  return reals.slice(0, count);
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
