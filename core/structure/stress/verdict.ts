import { vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { GROUND } from '../bonds.ts';
import type { Material } from '../materials.ts';
import type { Structure } from '../structure.ts';
import { AssemblySolver, LIMITS_ROW } from './assembly-solver.ts';
import type { ClusterModel } from './cluster-model.ts';
import { Statics } from './statics.ts';
import { finish, type Work } from './work.ts';

/** How readily seams fail. */
export interface Trial {
  /** Nothing fails unless the worst seam is past this share of its limit. */
  readonly threshold: number;
  /** Seams within this share of the worst fail together. */
  readonly together: number;
  /** Solves at most. They end once more than a crumb has come away. */
  readonly rounds: number;
  /** For a blow: the joules that there are to open cracks with. A steady load pays as the structure sags. */
  readonly energy?: number;
}

export interface Verdict {
  /** Bonds that crack, and those that are pressed past their limit, whose weaker parts are crushed. */
  readonly cracked: number[];
  readonly crushed: number[];
  /** The highest share of a limit before anything failed, and where the highest few were, in rest space. */
  worst: number;
  hot: Vec3[];
  /** A bond of the seam that had that share. */
  worstBond?: number;
  /** In joules. */
  spent: number;
  operations: number;
}

/** A crack costs as much as crushing this depth of the material, in metres, or the member's thickness if that is less. */
const CRACK_DEPTH = 0.15;
/** A shock wave doubles where it is reflected, so a blow crushes at this share of the limit. */
const STRUCK_STRENGTH = 0.5;
const CRUMB = 0.05;
const RELIEF = 0.04;
const HOT_SPOTS = 4;

/** Lets the worst seams fail and solves again, so that a crack runs as far as it will. */
export function judge(structure: Structure, model: ClusterModel, loads: Float64Array, trial: Trial): Verdict {
  const verdict: Verdict = { cracked: [], crushed: [], worst: 0, hot: [], spent: 0, operations: model.operations };
  const run = <Result>(work: Work<Result>): Result => finish(work, (operations) => (verdict.operations += operations));
  const { framework, seams, limits } = model;
  const statics = run(Statics.plan(framework));
  const solver = new AssemblySolver(statics, limits);
  const crushAt = trial.energy === undefined ? 1 : STRUCK_STRENGTH;
  const whole = new Uint8Array(framework.a.length).fill(1);
  for (let round = 0, borne = 0; round < trial.rounds; round++) {
    run(statics.connect(whole));
    // A crumb may fall out and leave the rest as it was.
    borne = Math.max(borne, statics.borneOf(loads));
    if (statics.borneOf(loads) < (1 - CRUMB) * borne || !run(statics.solve(loads))) break;
    verdict.operations += 10_000 + 150 * seams.length;

    const strained: { row: number; share: number; isCrushed: boolean }[] = [];
    for (let row = 0; row < seams.length; row++) {
      const share = statics.carrying[row] ? solver.shareOf(row) : 0;
      if (share > (round === 0 ? 0.1 : 1))
        strained.push({ row, share, isCrushed: solver.load.pressure > crushAt * limits[LIMITS_ROW * row] });
    }
    strained.sort((a, b) => b.share - a.share || a.row - b.row);
    const worst = strained[0]?.share ?? 0;
    if (round === 0) {
      verdict.worst = worst;
      verdict.worstBond = strained[0] && seams[strained[0].row].bonds[0];
      verdict.hot = strained.slice(0, HOT_SPOTS).map(({ row }) => vectorAt(framework.centroids, row));
    }
    if (worst <= trial.threshold) break;

    // The paths that are left after this round must be paid for too.
    const allowed = (trial.energy ?? Infinity) * Math.min((round + 1.5) / trial.rounds, 1);
    let opened = 0;
    for (const { row, share, isCrushed } of [
      ...strained.filter((seam) => seam.isCrushed),
      ...strained.filter((seam) => !seam.isCrushed),
    ]) {
      // Each crack relieves the others, so each further one needs more overload.
      if (!isCrushed && (share <= 1 + RELIEF * opened || share < trial.together * worst)) continue;
      const { bonds } = seams[row];
      const cost =
        framework.areas[row] *
        workToPart(
          structure.materialOf(weakerEnd(structure, bonds[0])),
          isCrushed,
          2 * framework.halfWidths[2 * row + 1],
        );
      if (verdict.spent + cost > allowed) continue;
      verdict.spent += cost;
      whole[row] = 0;
      opened++;
      for (const bond of bonds) (isCrushed ? verdict.crushed : verdict.cracked).push(bond);
    }
    if (opened === 0 && allowed >= (trial.energy ?? 0)) break;
  }
  return verdict;
}

/** In J/m². What is weak in tension, such as mortar, cracks for far less than it takes to crush. */
function workToPart({ toughness, tension, compression }: Material, isCrushed: boolean, thickness: number): number {
  return (
    toughness *
    (isCrushed ? 2 * CRACK_DEPTH : Math.min(CRACK_DEPTH, thickness) * Math.min((2 * tension) / compression, 1))
  );
}

/** The part of a bond that gives way first: by its material, then by its size. */
export function weakerEnd(structure: Structure, bond: number): number {
  const [a, b] = [structure.bondA[bond], structure.bondB[bond]];
  if (b === GROUND || structure.isUnbreakable(b)) return a;
  if (structure.isUnbreakable(a)) return b;
  return (structure.materialOf(a).compression - structure.materialOf(b).compression ||
    structure.volumeOf(a) - structure.volumeOf(b)) <= 0
    ? a
    : b;
}
