import { multiply, MULTIPLY_COST, type Network } from './springs.ts';
import { inSlices, type Work } from './work.ts';

/** Gives the motion under some loads, exactly or roughly. */
export interface Preconditioner {
  apply(loads: Float64Array, motion: Float64Array): Work;
}

export function innerProduct(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** `target` becomes `a` + `factor` × `b`. */
export function combine(target: Float64Array, a: Float64Array, factor: number, b: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] = a[i] + factor * b[i];
}

export function loadsOf(network: Network, motion: Float64Array, loads: Float64Array): Work {
  const cost = MULTIPLY_COST * network.others.length;
  return inSlices(network.nodeCount, cost, (from, to) => multiply(network, motion, loads, from, to));
}

/** Conjugate gradients, in the flexible form that allows a preconditioner to iterate too. */
export class ConjugateGradients {
  /** The loads that the motion so far leaves unbalanced. */
  readonly residual: Float64Array;
  private readonly network: Network;
  private readonly preconditioner: Preconditioner;
  private readonly guess: Float64Array;
  private readonly direction: Float64Array;
  private readonly response: Float64Array;
  private curvature = 0;

  constructor(network: Network, preconditioner: Preconditioner) {
    const size = 6 * network.nodeCount;
    this.network = network;
    this.preconditioner = preconditioner;
    this.residual = new Float64Array(size);
    this.guess = new Float64Array(size);
    this.direction = new Float64Array(size);
    this.response = new Float64Array(size);
  }

  start(residual: Float64Array): void {
    this.residual.set(residual);
    this.curvature = 0;
  }

  /** Improves the motion, and returns by how much that lowered the square of its error, measured as energy. */
  *step(motion: Float64Array): Work<number> {
    const { residual, guess, direction, response } = this;
    yield* this.preconditioner.apply(residual, guess);
    if (this.curvature > 0) combine(direction, guess, -innerProduct(guess, response) / this.curvature, direction);
    else direction.set(guess);
    yield* loadsOf(this.network, direction, response);
    this.curvature = innerProduct(direction, response);
    if (!(this.curvature > 0)) return 0;
    const length = innerProduct(direction, residual) / this.curvature;
    combine(motion, motion, length, direction);
    combine(residual, residual, -length, response);
    yield 8 * motion.length;
    return length * length * this.curvature;
  }
}
