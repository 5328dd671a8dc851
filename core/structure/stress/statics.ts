import type { Cholesky } from './cholesky.ts';
import { combine, Descent, innerProduct, loadsOf } from './descent.ts';
import { networkOf, writeSpring, type Framework } from './framework.ts';
import { buildMultigrid, planFactor } from './multigrid.ts';
import { incidenceOf, SPRING, type Incidence, type Network } from './springs.ts';
import { inSlices, type Work } from './work.ts';

/** Of the motion's error, measured as energy, against the motion. It leaves peak stresses within about half a percent. */
const TOLERANCE = 1e-3;
/** Of the load that any one part leaves unbalanced, measured in the same way against an average part. */
const PART_TOLERANCE = 3e-3;
/** Unbalanced loads this small against the weights need no second look. */
const EXACT = 1e-6;
const MOST_STEPS = 1000;

/** The equilibrium of one framework under its own weight, solved again as bonds are cut and mended. */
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
  private descent: Descent | undefined;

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

  get isDirect(): boolean {
    return this.factor !== undefined;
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

  /** Takes each part's weight, in newtons. Returns whether the solve converged; if not, `motion` means nothing. */
  *solve(weights: Float64Array): Work<boolean> {
    const { network, motion, supported, factor } = this;
    const loads = new Float64Array(motion.length);
    for (let node = 1; node < network.nodeCount; node++) {
      if (supported[node]) loads[6 * node + 1] = -weights[node - 1];
      else motion.fill(0, 6 * node, 6 * node + 6);
    }
    // A multigrid is built anew, as clusters that lay across a cut would hold it shut.
    const descent = factor
      ? (this.descent ??= new Descent(network, factor))
      : new Descent(network, yield* buildMultigrid(network));
    descent.start(loads);
    if (factor) motion.fill(0);
    else yield* this.warmStart(loads, descent.residual);
    const flexibilities = this.flexibilities();
    const loadScale = largestEnergy(loads, flexibilities);
    yield 20 * motion.length;
    if (!loadScale) return true;
    for (this.steps = 1; this.steps <= MOST_STEPS; this.steps++) {
      const gain = yield* descent.step(motion);
      const energy = innerProduct(loads, motion);
      const unbalanced = largestEnergy(descent.residual, flexibilities);
      if (!Number.isFinite(energy)) break;
      if (unbalanced <= EXACT * EXACT * loadScale) return true;
      const balanced = unbalanced * network.nodeCount <= PART_TOLERANCE * PART_TOLERANCE * energy;
      if (balanced && gain <= TOLERANCE * TOLERANCE * energy) return true;
    }
    motion.fill(0);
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

  /** For each node, about how far a unit force shifts it and a unit moment turns it, with its neighbours held. */
  private flexibilities(): Float64Array {
    const { nodeCount, starts, others, springs } = this.network;
    const sums = new Float64Array(2 * nodeCount);
    const squared = (at: number): number =>
      springs[at] * springs[at] + springs[at + 1] * springs[at + 1] + springs[at + 2] * springs[at + 2];
    for (let node = 1; node < nodeCount; node++) {
      for (let spring = starts[node]; spring < starts[node + 1]; spring++) {
        const s = SPRING * spring;
        const turning = springs[s + 7] + springs[s + 8] + springs[s + 9];
        sums[2 * node] += springs[s];
        sums[2 * node + 1] += (turning + 2 * springs[s] * squared(s + 1)) / 3;
        sums[2 * others[spring]] += springs[s];
        sums[2 * others[spring] + 1] += (turning + 2 * springs[s] * squared(s + 4)) / 3;
      }
    }
    for (let i = 0; i < sums.length; i++) sums[i] &&= 1 / sums[i];
    return sums;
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

/** The most energy that any one force or moment would store in its own node's springs. */
function largestEnergy(loads: Float64Array, flexibilities: Float64Array): number {
  let largest = 0;
  for (let row = 2; row < flexibilities.length; row++) {
    const i = 3 * row;
    const energy =
      (loads[i] * loads[i] + loads[i + 1] * loads[i + 1] + loads[i + 2] * loads[i + 2]) * flexibilities[row];
    if (energy > largest) largest = energy;
  }
  return largest;
}
