/**
 * Rigid nodes joined by springs. Node 0 is the ground and never moves. A vector over the nodes has six numbers for
 * each: a shift and a turn, or a force and a moment, about the node's centre.
 *
 * A spring resists shifting equally in every direction, which keeps a Voronoi solid elastically uniform however it is
 * cut. Springs side by side then add up to one of the same form, so a coarser network is a network too.
 */
export interface Network {
  readonly nodeCount: number;
  readonly centers: Float64Array;
  /** A spring belongs to the higher of its nodes. Where each node's springs start, and where the last one's end. */
  readonly starts: Int32Array;
  /** The lower node of each spring. */
  readonly others: Int32Array;
  /**
   * `SPRING` numbers each: its stiffness against shifting; its arm from its own node; its arm from the other; and its
   * stiffness against turning as xx, yy, zz, xy, xz, yz. A cut spring is all zeros.
   */
  readonly springs: Float64Array;
}

export const SPRING = 13;
export const OWN_ARM = 1;
export const OTHER_ARM = 4;
export const TURNING = 7;

/** Adds, to the 6 × 6 block at `at`, `sign` times the load on the end with arm `rowArm` for each motion of the end with `columnArm`. */
// prettier-ignore
export function addBlock(
  blocks: Float64Array, at: number, springs: Float64Array, spring: number, rowArm: number, columnArm: number, sign: number,
): void {
  const s = SPRING * spring, k = sign * springs[s];
  const ax = k * springs[s + rowArm], ay = k * springs[s + rowArm + 1], az = k * springs[s + rowArm + 2];
  const bx = springs[s + columnArm], by = springs[s + columnArm + 1], bz = springs[s + columnArm + 2];
  const xy = sign * springs[s + 10], xz = sign * springs[s + 11], yz = sign * springs[s + 12];
  blocks[at] += k; blocks[at + 4] += k * bz; blocks[at + 5] -= k * by;
  blocks[at + 7] += k; blocks[at + 9] -= k * bz; blocks[at + 11] += k * bx;
  blocks[at + 14] += k; blocks[at + 15] += k * by; blocks[at + 16] -= k * bx;
  blocks[at + 19] -= az; blocks[at + 20] += ay;
  blocks[at + 24] += az; blocks[at + 26] -= ax;
  blocks[at + 30] -= ay; blocks[at + 31] += ax;
  blocks[at + 21] += ay * by + az * bz + sign * springs[s + 7];
  blocks[at + 28] += ax * bx + az * bz + sign * springs[s + 8];
  blocks[at + 35] += ax * bx + ay * by + sign * springs[s + 9];
  blocks[at + 22] += xy - bx * ay; blocks[at + 23] += xz - bx * az;
  blocks[at + 27] += xy - by * ax; blocks[at + 29] += yz - by * az;
  blocks[at + 33] += xz - bz * ax; blocks[at + 34] += yz - bz * ay;
}

export const MULTIPLY_COST = 70;

/**
 * The loads that hold `motion`, from the springs of nodes `from` to `to`. Ranges must come in rising order.
 * It subtracts motions before it multiplies, so that a large rigid motion costs little precision.
 */
// prettier-ignore
export function multiply(network: Network, motion: Float64Array, loads: Float64Array, from: number, to: number): void {
  const { starts, others, springs } = network;
  for (let node = from; node < to; node++) {
    const i = 6 * node;
    const ux = motion[i], uy = motion[i + 1], uz = motion[i + 2], tx = motion[i + 3], ty = motion[i + 4], tz = motion[i + 5];
    let l0 = 0, l1 = 0, l2 = 0, l3 = 0, l4 = 0, l5 = 0;
    for (let spring = starts[node], end = starts[node + 1]; spring < end; spring++) {
      const s = SPRING * spring, j = 6 * others[spring], k = springs[s];
      const ax = springs[s + 1], ay = springs[s + 2], az = springs[s + 3];
      const bx = springs[s + 4], by = springs[s + 5], bz = springs[s + 6];
      const ox = motion[j + 3], oy = motion[j + 4], oz = motion[j + 5];
      const fx = k * (ux - motion[j] + ty * az - tz * ay - oy * bz + oz * by);
      const fy = k * (uy - motion[j + 1] + tz * ax - tx * az - oz * bx + ox * bz);
      const fz = k * (uz - motion[j + 2] + tx * ay - ty * ax - ox * by + oy * bx);
      const dx = tx - ox, dy = ty - oy, dz = tz - oz, xy = springs[s + 10], xz = springs[s + 11], yz = springs[s + 12];
      const mx = springs[s + 7] * dx + xy * dy + xz * dz;
      const my = xy * dx + springs[s + 8] * dy + yz * dz;
      const mz = xz * dx + yz * dy + springs[s + 9] * dz;
      l0 += fx; l1 += fy; l2 += fz;
      l3 += mx + ay * fz - az * fy; l4 += my + az * fx - ax * fz; l5 += mz + ax * fy - ay * fx;
      loads[j] -= fx; loads[j + 1] -= fy; loads[j + 2] -= fz;
      loads[j + 3] -= mx + by * fz - bz * fy; loads[j + 4] -= my + bz * fx - bx * fz; loads[j + 5] -= mz + bx * fy - by * fx;
    }
    loads[i] = l0; loads[i + 1] = l1; loads[i + 2] = l2; loads[i + 3] = l3; loads[i + 4] = l4; loads[i + 5] = l5;
  }
  loads.fill(0, 0, 6);
}

/** For each node, the springs at either end of which it is. */
export interface Incidence {
  readonly starts: Int32Array;
  readonly springs: Int32Array;
  readonly neighbours: Int32Array;
}

export function incidenceOf({ nodeCount, starts, others }: Network): Incidence {
  const firsts = new Int32Array(nodeCount + 1);
  const springCount = starts[nodeCount];
  for (let spring = 0; spring < springCount; spring++) firsts[others[spring] + 1]++;
  for (let node = 0; node < nodeCount; node++) firsts[node + 1] += firsts[node] + starts[node + 1] - starts[node];
  const next = firsts.slice();
  const springs = new Int32Array(2 * springCount);
  const neighbours = new Int32Array(2 * springCount);
  for (let node = 1; node < nodeCount; node++) {
    for (let spring = starts[node]; spring < starts[node + 1]; spring++) {
      const other = others[spring];
      neighbours[next[node]] = other;
      springs[next[node]++] = spring;
      neighbours[next[other]] = node;
      springs[next[other]++] = spring;
    }
  }
  return { starts: firsts, springs, neighbours };
}

/** Groups rows by their key, keeping their order: group g is `rows` from `starts[g]` to `starts[g + 1]`. Negative keys are left out. */
export function groupRows(keys: ArrayLike<number>, groups: number): { starts: Int32Array; rows: Int32Array } {
  const starts = new Int32Array(groups + 1);
  for (let row = 0; row < keys.length; row++) if (keys[row] >= 0) starts[keys[row] + 1]++;
  for (let group = 0; group < groups; group++) starts[group + 1] += starts[group];
  const next = starts.slice();
  const rows = new Int32Array(starts[groups]);
  for (let row = 0; row < keys.length; row++) if (keys[row] >= 0) rows[next[keys[row]]++] = row;
  return { starts, rows };
}
