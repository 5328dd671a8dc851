import { length, vectorAt } from '../../geometry/vector.ts';
import { worstImbalance } from './balance.ts';
import type { Cholesky } from './cholesky.ts';
import { combine, ConjugateGradients, innerProduct, loadsOf } from './conjugate-gradients.ts';
import { networkOf, writeSpring, type Framework } from './framework.ts';
import { buildMultigrid, planFactor } from './multigrid.ts';
import { incidenceOf, SPRING, type Incidence, type Network } from './springs.ts';
import { inSlices, type Work } from './work.ts';

/** Of the motion's error, measured as energy, against the motion. */
const TOLERANCE = 1e-3;
/** Of the load that any one part leaves unbalanced, against all that it carries. */
const PART_TOLERANCE = 3e-3;
/** Unbalanced loads this small against the weights need no second look. */
const EXACT = 1e-6;
/** A factor takes more than one step only to mend rounding. */
const FACTOR_STEPS = 30;
/** A multigrid that needs more has met a mass so cracked that it is probably cheap to factor. */
const PATIENT_STEPS = 50;
const MOST_STEPS = 1000;
/** How much more than usual that factor may cost. */
const RESCUE_ALLOWANCE = 20;

/** The equilibrium of one framework under loads, solved again as bonds are cut and mended. */
export class Statics {
  readonly framework: Framework;
  /** Six numbers for the ground, then a shift and a turn for each part. A multigrid solve starts from it. */
  readonly motion: Float64Array;
  /** For each bond: whole, and with a path to the ground. */
  readonly carrying: Uint8Array;
  /** Conjugate-gradient steps in the last solve. */
  steps = 0;
  private readonly network: Network;
  private readonly incidence: Incidence;
  private readonly bondOfSpring: Int32Array;
  private readonly supported: Uint8Array;
  /** Undefined where a factor would cost too much. */
  private factor: Cholesky | undefined;

  private constructor(framework: Framework) {
    const { network, bonds } = networkOf(framework);
    this.framework = framework;
    this.network = network;
    this.bondOfSpring = bonds;
    this.incidence = incidenceOf(network);
    this.motion = new Float64Array(6 * network.nodeCount);
    this.carrying = new Uint8Array(bonds.length);
    this.supported = new Uint8Array(network.nodeCount);
  }

  static *plan(framework: Framework): Work<Statics> {
    const statics = new Statics(framework);
    yield 100 * framework.a.length;
    statics.factor = yield* planFactor(statics.network, statics.incidence);
    return statics;
  }

  /** Takes a flag for each bond. What follows depends only on these flags, not on any earlier ones. */
  *connect(whole: Uint8Array): Work {
    const { bondOfSpring, carrying, supported, factor, framework } = this;
    const { nodeCount, starts, others, springs } = this.network;
    this.findSupported(whole);
    yield 10 * whole.length;
    let changed = 0;
    yield* inSlices(nodeCount, 10 * whole.length, (from, to) => {
      for (let node = from; node < to; node++) {
        for (let spring = starts[node]; spring < starts[node + 1]; spring++) {
          const bond = bondOfSpring[spring];
          const carries = whole[bond] & supported[node];
          if (carries === carrying[bond]) continue;
          carrying[bond] = carries;
          if (carries) writeSpring(framework, bond, springs, spring);
          else springs.fill(0, SPRING * spring, SPRING * (spring + 1));
          factor?.touch(node);
          factor?.touch(others[spring]);
          changed++;
        }
      }
    });
    yield 60 * changed;
    if (factor) yield* factor.update();
  }

  /** Takes loads laid out as `motion` is. Returns whether the solve converged; if not, `motion` means nothing. */
  *solve(given: Float64Array): Work<boolean> {
    const { network, motion, supported, factor } = this;
    const loads = given.slice();
    for (let node = 1; node < network.nodeCount; node++) {
      if (supported[node]) continue;
      loads.fill(0, 6 * node, 6 * node + 6);
      motion.fill(0, 6 * node, 6 * node + 6);
    }
    this.steps = 0;
    const converged = yield* factor ? this.solveByFactor(factor, loads) : this.solveByMultigrid(loads);
    if (!converged) motion.fill(0);
    return converged;
  }

  /** The sum of the sizes of the forces on the parts that have a path to the ground. */
  borneOf(loads: Float64Array): number {
    let sum = 0;
    for (let node = 1; node < this.supported.length; node++)
      sum += this.supported[node] * length(vectorAt(loads, 2 * node));
    return sum;
  }

  private *solveByFactor(factor: Cholesky, loads: Float64Array): Work<boolean> {
    const gradients = new ConjugateGradients(this.network, factor);
    gradients.start(loads);
    this.motion.fill(0);
    return yield* this.iterate(gradients, loads, FACTOR_STEPS, false);
  }

  private *solveByMultigrid(loads: Float64Array): Work<boolean> {
    const { network } = this;
    // It is built anew each time, as clusters that lay across a cut would hold it shut.
    const gradients = new ConjugateGradients(network, yield* buildMultigrid(network));
    yield* this.warmStart(loads, gradients.residual);
    if (yield* this.iterate(gradients, loads, PATIENT_STEPS, true)) return true;
    const factor = yield* planFactor(
      network,
      this.incidence,
      RESCUE_ALLOWANCE,
      (spring) => network.springs[SPRING * spring] > 0,
    );
    if (!factor) return yield* this.iterate(gradients, loads, MOST_STEPS, true);
    yield* factor.update();
    return yield* this.solveByFactor(factor, loads);
  }

  private *iterate(
    gradients: ConjugateGradients,
    loads: Float64Array,
    steps: number,
    checkParts: boolean,
  ): Work<boolean> {
    const { motion, framework, carrying } = this;
    const { residual } = gradients;
    const exact = EXACT * EXACT * innerProduct(loads, loads);
    for (let step = 0; step < steps; step++) {
      this.steps++;
      const gain = yield* gradients.step(motion);
      if (innerProduct(residual, residual) <= exact) return true;
      if (!(gain <= TOLERANCE * TOLERANCE * innerProduct(loads, motion))) continue;
      if (!checkParts || (yield* worstImbalance(framework, carrying, motion, residual)) <= PART_TOLERANCE) return true;
    }
    return false;
  }

  /** Scales the last motion to fit the new springs and loads as well as it can, so it is never worse than rest. */
  private *warmStart(loads: Float64Array, residual: Float64Array): Work {
    const { motion } = this;
    yield* loadsOf(this.network, motion, residual);
    const curvature = innerProduct(motion, residual);
    const scale = curvature > 0 ? innerProduct(motion, loads) / curvature : 0;
    for (let i = 0; i < motion.length; i++) motion[i] *= scale;
    combine(residual, loads, -scale, residual);
  }

  private findSupported(whole: Uint8Array): void {
    const { supported, bondOfSpring } = this;
    const { starts, springs, neighbours } = this.incidence;
    const queue = new Int32Array(supported.length);
    supported.fill(0)[0] = 1;
    for (let head = 0, tail = 1; head < tail; head++) {
      for (let i = starts[queue[head]]; i < starts[queue[head] + 1]; i++) {
        if (supported[neighbours[i]] || !whole[bondOfSpring[springs[i]]]) continue;
        supported[neighbours[i]] = 1;
        queue[tail++] = neighbours[i];
      }
    }
  }
}
