import { applyLower, applyUpper, invertFactor } from './blocks.ts';
import { addBlock, OTHER_ARM, OWN_ARM, SPRING, type Network } from './springs.ts';
import { inSlices, type Work } from './work.ts';

/** Block Gauss-Seidel: each node in turn moves to balance its loads while its neighbours hold still. */
export class Smoother {
  private readonly network: Network;
  /** The inverse factor of each node's own stiffness. */
  private readonly inverses: Float64Array;
  /** What higher nodes pull on each node with. */
  readonly pulls: Float64Array;

  constructor(network: Network) {
    this.network = network;
    this.inverses = new Float64Array(36 * network.nodeCount);
    this.pulls = new Float64Array(6 * network.nodeCount);
  }

  *prepare(): Work {
    const { inverses } = this;
    const { nodeCount, starts, others, springs } = this.network;
    yield* inSlices(nodeCount, 120 * others.length, (from, to) => {
      for (let node = from; node < to; node++) {
        for (let spring = starts[node]; spring < starts[node + 1]; spring++) {
          addBlock(inverses, 36 * node, springs, spring, OWN_ARM, OWN_ARM, 1);
          if (others[spring]) addBlock(inverses, 36 * others[spring], springs, spring, OTHER_ARM, OTHER_ARM, 1);
        }
      }
    });
    const scales = new Float64Array(6);
    yield* inSlices(nodeCount, 300 * nodeCount, (from, to) => {
      for (let node = from; node < to; node++) {
        for (let i = 0; i < 6; i++) scales[i] = inverses[36 * node + 7 * i];
        invertFactor(inverses, 36 * node, scales);
      }
    });
  }

  /** One sweep. The upward one starts from rest, and leaves in `pulls` the loads that are still unbalanced. */
  sweep(loads: Float64Array, motion: Float64Array, upward: boolean): Work {
    const { nodeCount, others } = this.network;
    this.pulls.fill(0);
    return inSlices(nodeCount, 90 * others.length + 70 * nodeCount, (from, to) =>
      upward
        ? this.relax(loads, motion, from, to, 1)
        : this.relax(loads, motion, nodeCount - 1 - from, nodeCount - 1 - to, -1),
    );
  }

  // prettier-ignore
  private relax(loads: Float64Array, motion: Float64Array, first: number, stop: number, stride: number): void {
    const { inverses, pulls } = this;
    const { starts, others, springs } = this.network;
    for (let node = first; node !== stop; node += stride) {
      const i = 6 * node, start = starts[node], end = starts[node + 1];
      let l0 = loads[i] + pulls[i], l1 = loads[i + 1] + pulls[i + 1], l2 = loads[i + 2] + pulls[i + 2];
      let l3 = loads[i + 3] + pulls[i + 3], l4 = loads[i + 4] + pulls[i + 4], l5 = loads[i + 5] + pulls[i + 5];
      for (let spring = start; spring < end; spring++) {
        const s = SPRING * spring, j = 6 * others[spring], k = springs[s];
        const ax = springs[s + 1], ay = springs[s + 2], az = springs[s + 3];
        const bx = springs[s + 4], by = springs[s + 5], bz = springs[s + 6];
        const x = motion[j + 3], y = motion[j + 4], z = motion[j + 5];
        const xy = springs[s + 10], xz = springs[s + 11], yz = springs[s + 12];
        const fx = k * (motion[j] + y * bz - z * by), fy = k * (motion[j + 1] + z * bx - x * bz), fz = k * (motion[j + 2] + x * by - y * bx);
        l0 += fx; l1 += fy; l2 += fz;
        l3 += ay * fz - az * fy + springs[s + 7] * x + xy * y + xz * z;
        l4 += az * fx - ax * fz + xy * x + springs[s + 8] * y + yz * z;
        l5 += ax * fy - ay * fx + xz * x + yz * y + springs[s + 9] * z;
      }
      motion[i] = l0; motion[i + 1] = l1; motion[i + 2] = l2; motion[i + 3] = l3; motion[i + 4] = l4; motion[i + 5] = l5;
      applyLower(inverses, 36 * node, motion, i);
      applyUpper(inverses, 36 * node, motion, i);
      const ux = motion[i], uy = motion[i + 1], uz = motion[i + 2], x = motion[i + 3], y = motion[i + 4], z = motion[i + 5];
      for (let spring = start; spring < end; spring++) {
        const s = SPRING * spring, j = 6 * others[spring], k = springs[s];
        const ax = springs[s + 1], ay = springs[s + 2], az = springs[s + 3];
        const bx = springs[s + 4], by = springs[s + 5], bz = springs[s + 6];
        const xy = springs[s + 10], xz = springs[s + 11], yz = springs[s + 12];
        const fx = k * (ux + y * az - z * ay), fy = k * (uy + z * ax - x * az), fz = k * (uz + x * ay - y * ax);
        pulls[j] += fx; pulls[j + 1] += fy; pulls[j + 2] += fz;
        pulls[j + 3] += by * fz - bz * fy + springs[s + 7] * x + xy * y + xz * z;
        pulls[j + 4] += bz * fx - bx * fz + xy * x + springs[s + 8] * y + yz * z;
        pulls[j + 5] += bx * fy - by * fx + xz * x + yz * y + springs[s + 9] * z;
      }
    }
  }
}
