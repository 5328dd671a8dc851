import { groupRows, incidenceOf, SPRING, TURNING, type Network } from './springs.ts';
import type { Work } from './work.ts';

/** A network whose nodes are rigid clusters of another's. */
export interface Coarsening {
  readonly coarse: Network;
  /** For each fine node. Those that are joined to no other node go with the ground. */
  readonly clusters: Int32Array;
}

/** A spring weaker than this share of a node's stiffest does not make a rigid pair of it. */
const STRONG = 0.25;

/** Pairs nodes along their stiffest springs three times over, which makes clusters of about eight. */
export function* coarsen(network: Network): Work<Coarsening> {
  const clusters = new Int32Array(network.nodeCount);
  for (let node = 0; node < clusters.length; node++) clusters[node] = node;
  let coarse = network;
  for (let round = 0; round < 3; round++) {
    const { pairs, count } = pairNodes(coarse);
    yield 30 * coarse.others.length;
    for (let node = 0; node < clusters.length; node++) clusters[node] = pairs[clusters[node]];
    const cost = 100 * coarse.others.length;
    coarse = mergeNodes(coarse, pairs, count);
    yield cost;
  }
  return { coarse, clusters };
}

function pairNodes(network: Network): { pairs: Int32Array; count: number } {
  const { starts, springs, neighbours } = incidenceOf(network);
  const pairs = new Int32Array(network.nodeCount);
  let count = 1;
  for (let node = 1; node < pairs.length; node++) {
    if (pairs[node]) continue;
    // prettier-ignore
    let stiffest = 0, most = 0, stiffestFree = 0, mostFree = 0;
    for (let i = starts[node]; i < starts[node + 1]; i++) {
      const other = neighbours[i];
      const stiffness = other ? network.springs[SPRING * springs[i]] : 0;
      if (stiffness > most) {
        most = stiffness;
        stiffest = other;
      }
      // The margin lets the first of equal springs win, so that a regular grid gets regular clusters.
      if (!pairs[other] && stiffness > 1.001 * mostFree) {
        mostFree = stiffness;
        stiffestFree = other;
      }
    }
    if (mostFree > STRONG * most) pairs[node] = pairs[stiffestFree] = count++;
    else pairs[node] = pairs[stiffest];
  }
  return { pairs, count };
}

function clusterCenters(fine: Network, clusters: Int32Array, count: number): Float64Array {
  const centers = new Float64Array(3 * count);
  const sizes = new Int32Array(count);
  for (let node = 1; node < fine.nodeCount; node++) {
    const cluster = clusters[node];
    const share = 1 / ++sizes[cluster];
    for (let axis = 0; axis < 3; axis++) {
      centers[3 * cluster + axis] += (fine.centers[3 * node + axis] - centers[3 * cluster + axis]) * share;
    }
  }
  return centers;
}

/** Adds the turning stiffness that a spring has by lying at x, y, z from the pivot. */
function addLeverage(springs: Float64Array, at: number, stiffness: number, x: number, y: number, z: number): void {
  springs[at + TURNING] += stiffness * (y * y + z * z);
  springs[at + TURNING + 1] += stiffness * (x * x + z * z);
  springs[at + TURNING + 2] += stiffness * (x * x + y * y);
  springs[at + TURNING + 3] -= stiffness * x * y;
  springs[at + TURNING + 4] -= stiffness * x * z;
  springs[at + TURNING + 5] -= stiffness * y * z;
}

/** The springs between two clusters become one, at their centre of stiffness. */
// prettier-ignore
function mergeNodes(fine: Network, clusters: Int32Array, count: number): Network {
  const centers = clusterCenters(fine, clusters, count);
  const owners = new Int32Array(fine.others.length), highs = new Int32Array(fine.others.length);
  for (let node = 1; node < fine.nodeCount; node++) {
    for (let spring = fine.starts[node]; spring < fine.starts[node + 1]; spring++) {
      const own = clusters[node], other = clusters[fine.others[spring]];
      owners[spring] = node;
      highs[spring] = own !== other && fine.springs[SPRING * spring] ? Math.max(own, other) : -1;
    }
  }
  const crossing = groupRows(highs, count);
  const starts = new Int32Array(count + 1), others = new Int32Array(crossing.rows.length);
  const targets = new Int32Array(crossing.rows.length), latest = new Int32Array(count).fill(-1);
  let total = 0;
  for (let high = 1; high < count; high++) {
    for (let i = crossing.starts[high]; i < crossing.starts[high + 1]; i++) {
      const spring = crossing.rows[i], low = Math.min(clusters[owners[spring]], clusters[fine.others[spring]]);
      if (latest[low] < starts[high]) others[(latest[low] = total++)] = low;
      targets[i] = latest[low];
    }
    starts[high + 1] = total;
  }
  const springs = new Float64Array(SPRING * total);
  for (let i = 0; i < targets.length; i++) {
    const spring = crossing.rows[i], s = SPRING * spring, t = SPRING * targets[i];
    const own = 3 * owners[spring], high = 3 * highs[spring], low = 3 * others[targets[i]];
    const x = fine.centers[own] - centers[high] + fine.springs[s + 1] - springs[t + 1];
    const y = fine.centers[own + 1] - centers[high + 1] + fine.springs[s + 2] - springs[t + 2];
    const z = fine.centers[own + 2] - centers[high + 2] + fine.springs[s + 3] - springs[t + 3];
    const share = fine.springs[s] / (springs[t] + fine.springs[s]);
    addLeverage(springs, t, springs[t] * share, x, y, z);
    for (let k = TURNING; k < SPRING; k++) springs[t + k] += fine.springs[s + k];
    springs[t] += fine.springs[s];
    springs[t + 1] += share * x; springs[t + 2] += share * y; springs[t + 3] += share * z;
    for (let axis = 0; axis < 3; axis++) springs[t + 4 + axis] = centers[high + axis] - centers[low + axis] + springs[t + 1 + axis];
  }
  return { nodeCount: count, centers, starts, others: others.slice(0, total), springs };
}
