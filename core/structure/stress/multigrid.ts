import { Cholesky } from './cholesky.ts';
import { coarsen, type Coarsening } from './coarsening.ts';
import { ConjugateGradients, type Preconditioner } from './conjugate-gradients.ts';
import { minimumDegree } from './ordering.ts';
import { Smoother } from './smoothing.ts';
import { incidenceOf, type Incidence, type Network } from './springs.ts';
import type { Work } from './work.ts';

/** A factor is worth this many operations a node: more, and iterating is cheaper. Frames and floors pass, solid masses do not. */
const FACTOR_OPERATIONS = 35_000;
/** About 60 MB. */
const FACTOR_BLOCKS = 200_000;
/** Rigid clusters are stiffer than the parts they stand for, so their motion falls short by about this factor. */
const OVERSHOOT = 1.5;

/** A factor, still to be updated, unless it would cost too much. It has no room for springs that `joins` refuses. */
export function* planFactor(
  network: Network,
  incidence: Incidence,
  allowance = 1,
  joins = (_spring: number) => true,
): Work<Cholesky | undefined> {
  const operations = allowance * FACTOR_OPERATIONS * (network.nodeCount + 50);
  const ordering = yield* minimumDegree(incidence, joins, operations, FACTOR_BLOCKS);
  return ordering && new Cholesky(network, incidence, ordering);
}

export function* buildMultigrid(network: Network): Work<Preconditioner> {
  const smoother = new Smoother(network);
  yield* smoother.prepare();
  const coarsening = yield* coarsen(network);
  const { coarse } = coarsening;
  const factor = yield* planFactor(coarse, incidenceOf(coarse));
  if (factor) yield* factor.update();
  return new Multigrid(network, smoother, coarsening, factor ?? twoSteps(coarse, yield* buildMultigrid(coarse)));
}

/** Iterating twice on each coarse level keeps the rate of convergence from falling with their number. */
function twoSteps(network: Network, preconditioner: Preconditioner): Preconditioner {
  const gradients = new ConjugateGradients(network, preconditioner);
  return {
    *apply(loads, motion) {
      motion.fill(0);
      gradients.start(loads);
      yield* gradients.step(motion);
      yield* gradients.step(motion);
    },
  };
}

/** Smooths, moves clusters of nodes as rigid bodies, and smooths again. Time and memory grow in step with the nodes. */
class Multigrid implements Preconditioner {
  private readonly smoother: Smoother;
  private readonly clusters: Int32Array;
  private readonly below: Preconditioner;
  /** From each node's cluster to the node. */
  private readonly arms: Float64Array;
  private readonly coarseLoads: Float64Array;
  private readonly coarseMotion: Float64Array;

  constructor(fine: Network, smoother: Smoother, { coarse, clusters }: Coarsening, below: Preconditioner) {
    this.smoother = smoother;
    this.clusters = clusters;
    this.below = below;
    this.arms = new Float64Array(fine.centers.length);
    for (let node = 0; node < fine.nodeCount; node++) {
      for (let axis = 0; axis < 3; axis++) {
        this.arms[3 * node + axis] = fine.centers[3 * node + axis] - coarse.centers[3 * clusters[node] + axis];
      }
    }
    this.coarseLoads = new Float64Array(6 * coarse.nodeCount);
    this.coarseMotion = new Float64Array(6 * coarse.nodeCount);
  }

  *apply(loads: Float64Array, motion: Float64Array): Work {
    yield* this.smoother.sweep(loads, motion, true);
    this.gatherLoads(this.smoother.pulls);
    yield* this.below.apply(this.coarseLoads, this.coarseMotion);
    this.spreadMotion(motion);
    yield 8 * motion.length;
    yield* this.smoother.sweep(loads, motion, false);
  }

  // prettier-ignore
  private gatherLoads(loads: Float64Array): void {
    const { clusters, arms, coarseLoads: sums } = this;
    sums.fill(0);
    for (let node = 1; node < clusters.length; node++) {
      const i = 6 * node, j = 6 * clusters[node], x = arms[3 * node], y = arms[3 * node + 1], z = arms[3 * node + 2];
      const fx = loads[i], fy = loads[i + 1], fz = loads[i + 2];
      sums[j] += fx; sums[j + 1] += fy; sums[j + 2] += fz;
      sums[j + 3] += loads[i + 3] + y * fz - z * fy;
      sums[j + 4] += loads[i + 4] + z * fx - x * fz;
      sums[j + 5] += loads[i + 5] + x * fy - y * fx;
    }
    sums.fill(0, 0, 6);
  }

  // prettier-ignore
  private spreadMotion(motion: Float64Array): void {
    const { clusters, arms, coarseMotion: moved } = this;
    for (let node = 1; node < clusters.length; node++) {
      const i = 6 * node, j = 6 * clusters[node], x = arms[3 * node], y = arms[3 * node + 1], z = arms[3 * node + 2];
      const tx = OVERSHOOT * moved[j + 3], ty = OVERSHOOT * moved[j + 4], tz = OVERSHOOT * moved[j + 5];
      motion[i] += OVERSHOOT * moved[j] + ty * z - tz * y;
      motion[i + 1] += OVERSHOOT * moved[j + 1] + tz * x - tx * z;
      motion[i + 2] += OVERSHOOT * moved[j + 2] + tx * y - ty * x;
      motion[i + 3] += tx; motion[i + 4] += ty; motion[i + 5] += tz;
    }
  }
}
