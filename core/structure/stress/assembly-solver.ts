import { NO_TENSION } from '../materials.ts';
import type { Structure } from '../structure.ts';
import type { Assemblies, Loading } from './assemblies.ts';
import { BondLoad } from './framework.ts';
import { Statics } from './statics.ts';
import { inSlices, type Work } from './work.ts';

export const STRESS_MODES = ['compression', 'tension', 'shear'] as const;

/**
 * Pressure on a bond adds this share of itself to the bond's strength in shear: the Mohr-Coulomb line that meets both
 * limits. Without it, a Voronoi column of concrete would slide apart on its slanted faces at a quarter of its strength.
 */
function friction(compression: number, shear: number): number {
  const ratio = compression / (2 * shear);
  return ratio > 1 ? (ratio - 1 / ratio) / 2 : 0;
}

/** Of dressed stone on stone. */
const DRY_FRICTION = 0.7;

/** The limits of a bond in the order of `STRESS_MODES`, and then the tension that each pascal of shear brings with it. */
export const LIMITS_ROW = 4;
/** Bonds within this share of the worst overload fail together. */
export const WORST_SHARE = 0.75;

/** Solves one framework, and weighs each bond's stresses against its limits. */
export class AssemblySolver {
  readonly statics: Statics;
  /** Of the bond last passed to `shareOf`. */
  readonly load = new BondLoad();
  mode = 0;
  private readonly limits: Float64Array;

  constructor(statics: Statics, limits: Float64Array) {
    this.statics = statics;
    this.limits = limits;
  }

  static *plan(structure: Structure, assemblies: Assemblies, assembly: number): Work<AssemblySolver> {
    const bonds = assemblies.bondsOf(assembly);
    const limits = new Float64Array(LIMITS_ROW * bonds.length);
    yield* inSlices(bonds.length, 300 * bonds.length, (from, to) => {
      for (let row = from; row < to; row++) {
        for (let mode = 0; mode < 3; mode++)
          limits[LIMITS_ROW * row + mode] = structure.bondLimit(bonds[row], STRESS_MODES[mode]);
      }
    });
    return new AssemblySolver(yield* Statics.plan(yield* assemblies.frameworkOf(assembly)), limits);
  }

  /** Returns whether it converged. */
  *solve({ whole, loads }: Loading): Work<boolean> {
    yield* this.statics.connect(whole);
    return yield* this.statics.solve(loads);
  }

  /** The highest of the bond's three stresses as a share of its limit. Sets `load` and `mode`. */
  shareOf(row: number): number {
    const { limits, statics } = this;
    const { compression, tension, shear, pressure } = this.load.measure(statics.framework, statics.motion, row);
    const crushing = compression && compression / limits[LIMITS_ROW * row];
    const stretch = tension + shear * limits[LIMITS_ROW * row + 3];
    const holds = limits[LIMITS_ROW * row + 1];
    // A dry joint gapes and still bears until the thrust reaches its edge, where an unbroken one would pull with twice the mean pressure.
    const isDry = holds <= NO_TENSION;
    const tearing = stretch && stretch / (isDry ? holds + 2 * pressure : holds);
    const grip = pressure && pressure * friction(limits[LIMITS_ROW * row], limits[LIMITS_ROW * row + 2]);
    const sliding = shear && shear / (isDry ? holds + DRY_FRICTION * pressure : limits[LIMITS_ROW * row + 2] + grip);
    const share = Math.max(crushing, tearing, sliding);
    this.mode = share === crushing ? 0 : share === tearing ? 1 : 2;
    return share;
  }
}
