import { memoize } from '../../memoize.ts';
import type { BakedScene } from '../scene.ts';
import { Structure } from '../structure.ts';
import { Assemblies, canFail, type Loading } from './assemblies.ts';
import { AssemblySolver, WORST_SHARE } from './assembly-solver.ts';
import type { Verdict } from './verdict.ts';
import { finish, inSlices, type Work } from './work.ts';

/** Where a solve stands. With what its solver held when it began, this is enough to run it again to the same point. */
interface Progress {
  readonly loading: Loading;
  /** Operations granted and spent. */
  allowed: number;
  operations: number;
}

/** Plain data, for `structuredClone`. */
export interface FullSolveCheckpoint {
  /** What the solver held at the end of its last solve. */
  readonly last?: { readonly whole: Uint8Array; readonly motion: Float64Array };
  readonly progress?: Progress;
}

/** Solves every part of one assembly, a little in each tick, and keeps its factor for the next time. */
export class FullSolve {
  /** The bond that the last solve found nearest to its limit, or farthest past it, and its share of that. */
  peak: Pick<Verdict, 'worst' | 'worstBond'> = { worst: 0 };
  private readonly structure: Structure;
  private readonly assemblies: Assemblies;
  private readonly assembly: number;
  private last: FullSolveCheckpoint['last'];
  private progress: Progress | undefined;
  private solver: AssemblySolver | undefined;
  private work: Work<number[]> | undefined;
  private failing: number[] | undefined;

  /** The structure must be as it was at the checkpoint. A factor depends only on its bonds, so none is stored. */
  constructor(
    structure: Structure,
    assemblies: Assemblies,
    assembly: number,
    { last, progress }: FullSolveCheckpoint = {},
  ) {
    this.structure = structure;
    this.assemblies = assemblies;
    this.assembly = assembly;
    this.last = last;
    if (last) {
      this.solver = finish(AssemblySolver.plan(structure, assemblies, assembly));
      finish(this.solver.statics.connect(last.whole));
      this.solver.statics.motion.set(last.motion);
    }
    if (!progress) return;
    this.begin(progress.loading);
    this.advance(progress.allowed);
  }

  get isUnderWay(): boolean {
    return this.progress !== undefined;
  }

  begin(loading: Loading): void {
    this.work = this.judge(loading);
    this.progress = { loading, allowed: 0, operations: 0 };
  }

  /** Returns the operations that it spent. */
  advance(allowance: number): number {
    const progress = this.progress!;
    const before = progress.operations;
    progress.allowed += allowance;
    while (!this.failing && progress.operations < progress.allowed) {
      const next = this.work!.next();
      if (next.done) this.failing = next.value;
      else progress.operations += next.value;
    }
    return progress.operations - before;
  }

  /** The bonds that fail, once it has ended. */
  conclude(): readonly number[] | undefined {
    const { assemblies, failing, solver } = this;
    if (!failing) return undefined;
    const { whole } = this.progress!.loading;
    this.last = solver && { whole, motion: solver.statics.motion.slice() };
    this.progress = this.work = this.failing = undefined;
    // A repair since the solve began may have taken the overload away.
    const isMended = (bond: number, row: number): boolean => !whole[row] && assemblies.isWhole(bond);
    return failing.length === 0 || assemblies.bondsOf(this.assembly).some(isMended) ? [] : failing;
  }

  checkpoint(): FullSolveCheckpoint {
    return { last: this.last, progress: this.progress && { ...this.progress } };
  }

  private *judge(loading: Loading): Work<number[]> {
    const solver = (this.solver ??= yield* AssemblySolver.plan(this.structure, this.assemblies, this.assembly));
    this.peak = { worst: 0 };
    if (!(yield* solver.solve(loading))) return [];
    const bonds = this.assemblies.bondsOf(this.assembly);
    const overloads: { bond: number; share: number }[] = [];
    let worst = 0;
    yield* inSlices(bonds.length, 100 * bonds.length, (from, to) => {
      for (let row = from; row < to; row++) {
        const share = solver.statics.carrying[row] ? solver.shareOf(row) : 0;
        if (share > this.peak.worst && canFail(this.structure, bonds[row]))
          this.peak = { worst: share, worstBond: bonds[row] };
        if (!(share > 1) || !canFail(this.structure, bonds[row])) continue;
        overloads.push({ bond: bonds[row], share });
        worst = Math.max(worst, share);
      }
    });
    return overloads.filter(({ share }) => share >= WORST_SHARE * worst).map(({ bond }) => bond);
  }
}

/** The bonds of the intact scene that fail first under its own weight. An export holds them, so that a game need not wait. */
export const overloadedBonds = memoize((scene: BakedScene): Uint32Array => {
  if (scene.overloaded) return scene.overloaded;
  const structure = new Structure(scene);
  const assemblies = new Assemblies(structure);
  const failing = Array.from({ length: assemblies.count }, (_, assembly) => {
    if (!assemblies.bondsOf(assembly).some((bond) => canFail(structure, bond))) return [];
    const solve = new FullSolve(structure, assemblies, assembly);
    solve.begin(assemblies.loadingOf(assembly));
    solve.advance(Infinity);
    return solve.conclude()!;
  });
  return new Uint32Array(failing.flat());
});
