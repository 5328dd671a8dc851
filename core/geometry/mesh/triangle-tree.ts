import type { Bounds } from '../bounds.ts';
import type { Vec3 } from '../vector.ts';
import type { Mesh } from './mesh.ts';

const LEAF_TRIANGLES = 4;
/** Keeps rounding from turning a ray away from a box that it grazes. */
const SLACK = 1 + 1e-12;

export interface TriangleHit {
  readonly triangle: number;
  readonly distance: number;
  /** The ray met the triangle from behind. */
  readonly back: boolean;
}

/**
 * A bounding-box tree over a mesh's triangles. Nodes are stored depth first, so a node's first child follows it,
 * and every query is one loop that either steps into a node or skips it.
 */
export class TriangleTree {
  readonly nodeCount: number;
  /** Min and max of each node. */
  readonly boxes: Float64Array;
  /** For each node, the first node that is not inside it. A leaf's is the next one. */
  readonly skips: Uint32Array;
  /** For each node, its first slot; its slots end where those of its skip start. */
  readonly starts: Uint32Array;
  /** The triangle in each slot, and the nine coordinates of its corners. */
  readonly triangles: Uint32Array;
  readonly points: Float64Array;
  /** The leaf of the last triangle that a ray met. */
  private leafMet = 0;

  constructor({ positions, indices }: Mesh) {
    const count = indices.length / 3;
    const triangles = (this.triangles = new Uint32Array(count).map((_, triangle) => triangle));
    const middles = new Float64Array(3 * count);
    for (let corner = 0; corner < indices.length; corner++) {
      const at = corner - (corner % 3);
      for (let axis = 0; axis < 3; axis++) middles[at + axis] += positions[3 * indices[corner] + axis];
    }
    const skips = new Uint32Array(2 * count + 1);
    const starts = new Uint32Array(2 * count + 1);
    let nodes = 0;
    const build = (start: number, end: number): void => {
      const node = nodes++;
      starts[node] = start;
      if (end - start > LEAF_TRIANGLES) {
        const middle = partition(triangles, middles, start, end);
        build(start, middle);
        build(middle, end);
      }
      skips[node] = nodes;
    };
    if (count) build(0, count);
    starts[nodes] = count;
    this.nodeCount = nodes;
    this.skips = skips.slice(0, nodes);
    this.starts = starts.slice(0, nodes + 1);

    const points = (this.points = new Float64Array(9 * count));
    for (let corner = 0; corner < 3 * count; corner++) {
      const vertex = indices[3 * triangles[Math.floor(corner / 3)] + (corner % 3)];
      for (let axis = 0; axis < 3; axis++) points[3 * corner + axis] = positions[3 * vertex + axis];
    }
    const boxes = (this.boxes = new Float64Array(6 * nodes));
    for (let node = nodes - 1; node >= 0; node--) {
      for (let axis = 0; axis < 3; axis++) {
        let low = Infinity;
        let high = -Infinity;
        if (skips[node] === node + 1) {
          for (let at = 9 * starts[node] + axis; at < 9 * starts[node + 1]; at += 3) {
            low = Math.min(low, points[at]);
            high = Math.max(high, points[at]);
          }
        } else {
          const first = 6 * (node + 1) + axis;
          const second = 6 * skips[node + 1] + axis;
          low = Math.min(boxes[first], boxes[second]);
          high = Math.max(boxes[first + 3], boxes[second + 3]);
        }
        boxes[6 * node + axis] = low;
        boxes[6 * node + 3 + axis] = high;
      }
    }
  }

  /** The slots of leaves that reach into the box and, where a plane is given, to within `tolerance` of it. */
  slotsNear({ min, max }: Bounds, plane?: readonly number[], tolerance = 0): number[] {
    const { boxes: b, skips, starts, nodeCount } = this;
    const [x0, y0, z0] = min;
    const [x1, y1, z1] = max;
    const [nx, ny, nz, d] = plane ?? [0, 0, 0, 0];
    const slots: number[] = [];
    for (let node = 0; node < nodeCount;) {
      const at = 6 * node;
      let apart = b[at] > x1 || b[at + 1] > y1 || b[at + 2] > z1 || b[at + 3] < x0 || b[at + 4] < y0 || b[at + 5] < z0;
      if (!apart && plane) {
        const middle = nx * (b[at] + b[at + 3]) + ny * (b[at + 1] + b[at + 4]) + nz * (b[at + 2] + b[at + 5]);
        const width =
          Math.abs(nx) * (b[at + 3] - b[at]) +
          Math.abs(ny) * (b[at + 4] - b[at + 1]) +
          Math.abs(nz) * (b[at + 5] - b[at + 2]);
        apart = Math.abs(middle - 2 * d) > width + 2 * tolerance;
      }
      if (apart) node = skips[node];
      else if (skips[node] === ++node) for (let slot = starts[node - 1]; slot < starts[node]; slot++) slots.push(slot);
    }
    return slots;
  }

  /** The slots of leaves that reach into the box, and lie wholly ahead of none of a convex cell's planes. */
  // prettier-ignore
  slotsInCell({ min, max }: Bounds, planes: ArrayLike<number>, tolerance: number): number[] {
    const { boxes: b, skips, starts, nodeCount } = this;
    const slots: number[] = [];
    for (let node = 0; node < nodeCount; ) {
      const at = 6 * node;
      let apart = b[at] > max[0] || b[at + 1] > max[1] || b[at + 2] > max[2] ||
        b[at + 3] < min[0] || b[at + 4] < min[1] || b[at + 5] < min[2];
      for (let i = 0; i < planes.length && !apart; i += 4) {
        const x = planes[i], y = planes[i + 1], z = planes[i + 2];
        const lowest = x * b[x < 0 ? at + 3 : at] + y * b[y < 0 ? at + 4 : at + 1] + z * b[z < 0 ? at + 5 : at + 2];
        apart = lowest > planes[i + 3] + 2 * tolerance;
      }
      if (apart) node = skips[node];
      else if (skips[node] === ++node) for (let slot = starts[node - 1]; slot < starts[node]; slot++) slots.push(slot);
    }
    return slots;
  }

  /** The nearest triangle along a ray, from either side. */
  raycast(origin: Vec3, direction: Vec3, reach = Infinity): TriangleHit | undefined {
    return this.trace(origin, direction, reach, false);
  }

  /** Whether a ray meets anything at all. */
  blocks(origin: Vec3, direction: Vec3, reach = Infinity): boolean {
    return this.trace(origin, direction, reach, true) !== undefined;
  }

  /** A leaf that holds something which the ray meets, or -1. It tries `guess` first, since like rays meet like things. */
  blockingLeaf(origin: Vec3, direction: Vec3, guess: number): number {
    const isMet =
      (guess >= 0 && this.trace(origin, direction, Infinity, true, guess)) || this.blocks(origin, direction);
    return isMet ? this.leafMet : -1;
  }

  /**
   * How many more triangles a ray along an axis leaves by than enters by. `way` is 1 or -1. NaN where it passes within
   * `tolerance` of an edge, and might count that twice or not at all.
   */
  // prettier-ignore
  crossings(origin: Vec3, axis: number, way: number, tolerance: number): number {
    const { boxes: b, skips, starts, points: p, nodeCount } = this;
    const i = (axis + 1) % 3, j = (axis + 2) % 3, far = way > 0 ? axis + 3 : axis;
    const u = origin[i], v = origin[j], w = origin[axis];
    const u0 = u - tolerance, u1 = u + tolerance, v0 = v - tolerance, v1 = v + tolerance;
    let count = 0;
    for (let node = 0; node < nodeCount; ) {
      const at = 6 * node;
      if (b[at + i] > u1 || b[at + 3 + i] < u0 || b[at + j] > v1 || b[at + 3 + j] < v0 || way * (b[at + far] - w) < 0) {
        node = skips[node];
        continue;
      }
      if (skips[node] !== ++node) continue;
      for (let t = 9 * starts[node - 1]; t < 9 * starts[node]; t += 9) {
        const au = p[t + i] - u, av = p[t + j] - v, bu = p[t + 3 + i] - u, bv = p[t + 3 + j] - v;
        const cu = p[t + 6 + i] - u, cv = p[t + 6 + j] - v;
        // Twice the area between the ray and each edge, and what that is where the ray grazes it.
        const facingA = bu * cv - bv * cu, facingB = cu * av - cv * au, facingC = au * bv - av * bu;
        const blurA = tolerance * (Math.abs(bu - cu) + Math.abs(bv - cv));
        const blurB = tolerance * (Math.abs(cu - au) + Math.abs(cv - av));
        const blurC = tolerance * (Math.abs(au - bu) + Math.abs(av - bv));
        const left = +(facingA > blurA) + +(facingB > blurB) + +(facingC > blurC);
        const right = +(facingA < -blurA) + +(facingB < -blurB) + +(facingC < -blurC);
        if (left > 0 && right > 0) continue;
        const aw = way * (p[t + axis] - w), bw = way * (p[t + 3 + axis] - w), cw = way * (p[t + 6 + axis] - w);
        if (left === 3 || right === 3) {
          const turn = left ? 1 : -1;
          if (turn * (facingA * aw + facingB * bw + facingC * cw) > 0) count += turn * way;
        } else if (Math.max(aw, bw, cw) >= 0 && Math.min(au, bu, cu) <= tolerance && Math.max(au, bu, cu) >= -tolerance &&
          Math.min(av, bv, cv) <= tolerance && Math.max(av, bv, cv) >= -tolerance) return NaN;
      }
    }
    return count;
  }

  /** The triangles that pass through a point, to within `tolerance` along the unit normal, and face along it or against it. */
  // prettier-ignore
  layersAt(point: Vec3, normal: Vec3, tolerance: number): TriangleHit[] {
    const { boxes: b, skips, starts, points: p, nodeCount } = this;
    const x = point[0], y = point[1], z = point[2], nx = normal[0], ny = normal[1], nz = normal[2];
    const layers: TriangleHit[] = [];
    for (let node = 0; node < nodeCount; ) {
      const at = 6 * node;
      if (b[at] > x + tolerance || b[at + 3] < x - tolerance || b[at + 1] > y + tolerance ||
        b[at + 4] < y - tolerance || b[at + 2] > z + tolerance || b[at + 5] < z - tolerance) {
        node = skips[node];
        continue;
      }
      if (skips[node] !== ++node) continue;
      for (let slot = starts[node - 1]; slot < starts[node]; slot++) {
        const t = 9 * slot;
        const ax = p[t] - x, ay = p[t + 1] - y, az = p[t + 2] - z;
        const bx = p[t + 3] - x, by = p[t + 4] - y, bz = p[t + 5] - z;
        const cx = p[t + 6] - x, cy = p[t + 7] - y, cz = p[t + 8] - z;
        const wa = nx * (by * cz - bz * cy) + ny * (bz * cx - bx * cz) + nz * (bx * cy - by * cx);
        const wb = nx * (cy * az - cz * ay) + ny * (cz * ax - cx * az) + nz * (cx * ay - cy * ax);
        if (!(wa * wb > 0)) continue;
        const wc = nx * (ay * bz - az * by) + ny * (az * bx - ax * bz) + nz * (ax * by - ay * bx);
        if (!(wa * wc > 0)) continue;
        const height = wa * (nx * ax + ny * ay + nz * az) + wb * (nx * bx + ny * by + nz * bz) + wc * (nx * cx + ny * cy + nz * cz);
        const distance = height / (wa + wb + wc);
        if (Math.abs(distance) <= tolerance) layers.push({ triangle: this.triangles[slot], distance, back: wa > 0 });
      }
    }
    return layers;
  }

  // prettier-ignore
  private trace(origin: Vec3, direction: Vec3, reach: number, any: boolean, root = 0): TriangleHit | undefined {
    const { boxes: b, skips, starts, points: p } = this;
    const end = root ? skips[root] : this.nodeCount;
    const ox = origin[0], oy = origin[1], oz = origin[2], dx = direction[0], dy = direction[1], dz = direction[2];
    const ix = 1 / (dx || 1e-200), iy = 1 / (dy || 1e-200), iz = 1 / (dz || 1e-200);
    const nearX = ix < 0 ? 3 : 0, nearY = iy < 0 ? 4 : 1, nearZ = iz < 0 ? 5 : 2;
    const farX = 3 - nearX, farY = 5 - nearY, farZ = 7 - nearZ, jx = ix * SLACK, jy = iy * SLACK, jz = iz * SLACK;
    let found = -1, back = false;
    for (let node = root; node < end; ) {
      const at = 6 * node;
      const enterX = (b[at + nearX] - ox) * ix, leaveX = (b[at + farX] - ox) * jx;
      const enterZ = (b[at + nearZ] - oz) * iz, leaveZ = (b[at + farZ] - oz) * jz;
      // One branch for many comparisons: the processor could only guess at each. Most boxes are missed as seen from above.
      let misses = +(enterX > leaveZ) | +(enterZ > leaveX) | +(leaveX < 0) | +(leaveZ < 0);
      if (!misses) {
        const enterY = (b[at + nearY] - oy) * iy, leaveY = (b[at + farY] - oy) * jy;
        misses = +(enterX > leaveY) | +(enterY > leaveX) | +(enterY > leaveZ) | +(enterZ > leaveY) | +(leaveY < 0) |
          +(enterX > reach) | +(enterY > reach) | +(enterZ > reach);
      }
      if (misses) {
        node = skips[node];
        continue;
      }
      if (skips[node] !== ++node) continue;
      for (let slot = starts[node - 1]; slot < starts[node]; slot++) {
        const t = 9 * slot;
        const ux = p[t + 3] - p[t], uy = p[t + 4] - p[t + 1], uz = p[t + 5] - p[t + 2];
        const vx = p[t + 6] - p[t], vy = p[t + 7] - p[t + 1], vz = p[t + 8] - p[t + 2];
        const hx = dy * vz - dz * vy, hy = dz * vx - dx * vz, hz = dx * vy - dy * vx;
        const facing = ux * hx + uy * hy + uz * hz;
        const sx = ox - p[t], sy = oy - p[t + 1], sz = oz - p[t + 2];
        const u = (sx * hx + sy * hy + sz * hz) / facing;
        if (!(u >= -1e-9 && u <= 1 + 1e-9)) continue;
        const qx = sy * uz - sz * uy, qy = sz * ux - sx * uz, qz = sx * uy - sy * ux;
        const v = (dx * qx + dy * qy + dz * qz) / facing;
        const distance = (vx * qx + vy * qy + vz * qz) / facing;
        if (v < -1e-9 || u + v > 1 + 1e-9 || !(distance >= 0 && distance < reach)) continue;
        found = slot;
        reach = distance;
        back = facing < 0;
        this.leafMet = node - 1;
        if (any) node = end;
        if (any) break;
      }
    }
    return found < 0 ? undefined : { triangle: this.triangles[found], distance: reach, back };
  }
}

/**
 * Halves the widest extent of the triangles' middles. Neither half is left nearly empty, which bounds the depth.
 * Each loop is a function of its own: as one, V8 compiles it during the root's long loops and then discards the
 * code at every other node, which takes thirty times as long.
 */
function partition(triangles: Uint32Array, middles: Float64Array, start: number, end: number): number {
  const extent = extentOf(triangles, middles, start, end);
  const x = extent[3] - extent[0];
  const y = extent[4] - extent[1];
  const z = extent[5] - extent[2];
  const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
  const middle = moveBelow(triangles, middles, start, end, axis, (extent[axis] + extent[3 + axis]) / 2);
  if (64 * Math.min(middle - start, end - middle) >= end - start) return middle;
  triangles.subarray(start, end).sort((a, b) => middles[3 * a + axis] - middles[3 * b + axis] || a - b);
  return (start + end) >> 1;
}

const EXTENT = new Float64Array(6);

/** Min and max, good until the next call. */
function extentOf(triangles: Uint32Array, middles: Float64Array, start: number, end: number): Float64Array {
  for (let axis = 0; axis < 3; axis++) EXTENT[axis] = EXTENT[3 + axis] = middles[3 * triangles[start] + axis];
  for (let slot = start + 1; slot < end; slot++) {
    for (let axis = 0, at = 3 * triangles[slot]; axis < 3; axis++, at++) {
      if (middles[at] < EXTENT[axis]) EXTENT[axis] = middles[at];
      else if (middles[at] > EXTENT[3 + axis]) EXTENT[3 + axis] = middles[at];
    }
  }
  return EXTENT;
}

/** Puts first the triangles whose middles lie below `split`, and gives the slot after them. */
// prettier-ignore
function moveBelow(triangles: Uint32Array, middles: Float64Array, start: number, end: number, axis: number, split: number): number {
  let middle = start;
  for (let slot = start; slot < end; slot++) {
    const triangle = triangles[slot];
    if (middles[3 * triangle + axis] >= split) continue;
    triangles[slot] = triangles[middle];
    triangles[middle++] = triangle;
  }
  return middle;
}
