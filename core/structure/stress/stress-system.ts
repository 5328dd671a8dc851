import { clamp } from '../../geometry/vector.ts';
import type { Structure } from '../structure.ts';
import { Assemblies, type Loading } from './assemblies.ts';
import { AssemblySolver } from './assembly-solver.ts';
import { finish, inSlices, type Work } from './work.ts';

/** Solves start and end on these beats whatever the tick rate, so that a chain of failures takes the same time at any. */
const BEATS_PER_SECOND = 60;
/** For each assembly being solved: a millisecond or two in a tick at 120 Hz. */
const OPERATIONS_PER_BEAT = 3_000_000;
/** After this many beats a solve gets twice as much, then three times and so on, to end within a quarter of a second. */
const PATIENT_BEATS = 7;
const MOST_HASTE = 10;
/** A settled assembly keeps its factor this long, in case more damage follows. */
const KEPT_BEATS = 10 * BEATS_PER_SECOND;
/** Bonds within this share of the worst overload fail together. */
const WORST_SHARE = 0.75;

const NONE: readonly number[] = Object.freeze([]);

/** Where a solve stands. With what its solver held when it began, this is enough to run it again to the same point. */
interface Progress {
  readonly loading: Loading;
  beats: number;
  /** Operations granted and spent. */
  allowed: number;
  operations: number;
}

/** An assembly that was disturbed not long ago. */
interface Watch {
  readonly assembly: number;
  /** It has changed since its last solve began. */
  changed: boolean;
  idleBeats: number;
  /** What the solver held at the end of its last solve. */
  last?: { readonly whole: Uint8Array; readonly motion: Float64Array };
  progress?: Progress;
  solver?: AssemblySolver;
  work?: Work<number[]>;
  failing?: number[];
}

/** Plain data, for `structuredClone`. */
export interface StressCheckpoint {
  readonly phase: number;
  readonly overdue: readonly number[];
  readonly watches: readonly Pick<Watch, 'assembly' | 'changed' | 'idleBeats' | 'last' | 'progress'>[];
}

/** Finds the bonds that fail under the weight of what stands. It starts settled: the first solve is part of loading. */
export class StressSystem {
  /** Multiply-adds spent in `step` so far. */
  operations = 0;
  private readonly structure: Structure;
  private readonly assemblies: Assemblies;
  /** For each assembly: whether any of its bonds can fail. The others are never solved. */
  private readonly fallible: Uint8Array;
  private readonly watches = new Map<number, Watch>();
  /** The same watches, to be walked without an iterator. */
  private readonly awake: Watch[] = [];
  /** The share of the current beat that has passed. */
  private phase = 0;
  /** Found by a solve outside `step`. */
  private overdue: readonly number[] = NONE;

  constructor(structure: Structure) {
    const assemblies = new Assemblies(structure);
    this.structure = structure;
    this.assemblies = assemblies;
    this.fallible = new Uint8Array(assemblies.count).map((_, assembly) =>
      Number(assemblies.bondsOf(assembly).some((bond) => assemblies.canFail(bond))),
    );
    this.reset();
  }

  /** Nothing is being solved, or waiting to be. */
  get settled(): boolean {
    this.takeChanges();
    return !this.overdue.length && this.awake.every((watch) => !watch.changed && !watch.progress);
  }

  /** Forgets all work and solves the structure as it now is: for after a damage record has been restored. */
  reset(): void {
    this.forget();
    const overdue: number[][] = [];
    this.fallible.forEach((fallible, assembly) => {
      if (fallible)
        overdue.push(
          finish(this.judge({ assembly, changed: false, idleBeats: 0 }, this.assemblies.loadingOf(assembly))),
        );
    });
    this.overdue = overdue.flat();
  }

  /** Returns the bonds that fail in this tick, for the caller to cut. */
  step(timeStep: number): readonly number[] {
    const beats = timeStep * BEATS_PER_SECOND;
    const beatStarts = this.phase === 0;
    const beatEnds = this.phase + beats > 0.999;
    this.phase = beatEnds ? 0 : this.phase + beats;
    this.takeChanges();
    let failing = NONE;
    if (beatEnds && this.overdue.length) {
      failing = this.overdue.filter(this.assemblies.isWhole, this.assemblies);
      this.overdue = NONE;
    }
    for (let i = 0; i < this.awake.length; i++) {
      const watch = this.awake[i];
      if (beatStarts && watch.changed && !watch.progress) {
        watch.changed = false;
        this.begin(watch, this.assemblies.loadingOf(watch.assembly));
      }
      if (watch.progress) {
        const haste = clamp(Math.floor(watch.progress.beats) + 2 - PATIENT_BEATS, 1, MOST_HASTE);
        watch.progress.beats += beats;
        watch.progress.allowed += OPERATIONS_PER_BEAT * haste * beats;
        this.operations += this.advance(watch, watch.progress);
      }
      if (!beatEnds) continue;
      if (watch.failing) failing = failing.concat(this.conclude(watch));
      else if (!watch.progress && !watch.changed && ++watch.idleBeats > KEPT_BEATS) {
        this.watches.delete(watch.assembly);
        this.awake.splice(i--, 1);
      }
    }
    return failing;
  }

  checkpoint(): StressCheckpoint {
    this.takeChanges();
    const watches = this.awake.map(({ assembly, changed, idleBeats, last, progress }) => {
      return { assembly, changed, idleBeats, last, progress: progress && { ...progress } };
    });
    return { phase: this.phase, overdue: this.overdue, watches };
  }

  /** Call it once the structure is as it was at the checkpoint. A factor depends only on its bonds, so none is stored. */
  resume({ phase, overdue, watches }: StressCheckpoint): void {
    this.forget();
    this.phase = phase;
    this.overdue = overdue;
    for (const { assembly, changed, idleBeats, last, progress } of watches) {
      const watch = Object.assign(this.watch(assembly), { changed, idleBeats, last });
      if (last) {
        watch.solver = finish(AssemblySolver.plan(this.structure, this.assemblies, assembly));
        finish(watch.solver.statics.connect(last.whole));
        watch.solver.statics.motion.set(last.motion);
      }
      if (progress)
        this.advance(watch, Object.assign(this.begin(watch, progress.loading), progress, { operations: 0 }));
    }
  }

  private forget(): void {
    this.structure.changes.take();
    this.watches.clear();
    this.awake.length = 0;
    this.phase = 0;
  }

  private takeChanges(): void {
    if (!this.structure.changes.size) return;
    for (const part of this.structure.changes.take()) this.assemblies.affectedBy(part, this.disturb);
  }

  private readonly disturb = (assembly: number): void => {
    if (this.fallible[assembly]) this.watch(assembly).changed = true;
  };

  private watch(assembly: number): Watch {
    let watch = this.watches.get(assembly);
    if (!watch) {
      watch = { assembly, changed: false, idleBeats: 0 };
      this.watches.set(assembly, watch);
      this.awake.push(watch);
    }
    return watch;
  }

  /** Later damage waits for the next solve, so that steady fire cannot put off every verdict. */
  private begin(watch: Watch, loading: Loading): Progress {
    watch.work = this.judge(watch, loading);
    watch.idleBeats = 0;
    return (watch.progress = { loading, beats: 0, allowed: 0, operations: 0 });
  }

  /** Returns the operations that it spent. */
  private advance(watch: Watch, progress: Progress): number {
    const before = progress.operations;
    while (!watch.failing && progress.operations < progress.allowed) {
      const next = watch.work!.next();
      if (next.done) watch.failing = next.value;
      else progress.operations += next.value;
    }
    return progress.operations - before;
  }

  private conclude(watch: Watch): readonly number[] {
    const { assemblies } = this;
    const { whole } = watch.progress!.loading;
    const failing = watch.failing!;
    watch.last = watch.solver && { whole, motion: watch.solver.statics.motion.slice() };
    watch.progress = watch.work = watch.failing = undefined;
    // A repair since the solve began may have taken the overload away.
    const mended =
      watch.changed && assemblies.bondsOf(watch.assembly).some((bond, row) => !whole[row] && assemblies.isWhole(bond));
    return mended ? NONE : failing.filter((bond) => assemblies.isWhole(bond));
  }

  private *judge(watch: Watch, loading: Loading): Work<number[]> {
    if (!loading.whole.includes(1)) {
      watch.solver = undefined;
      return [];
    }
    const solver = (watch.solver ??= yield* AssemblySolver.plan(this.structure, this.assemblies, watch.assembly));
    if (!(yield* solver.solve(loading))) return [];
    const { bonds } = solver;
    const overloads: { bond: number; share: number }[] = [];
    let worst = 0;
    yield* inSlices(bonds.length, 100 * bonds.length, (from, to) => {
      for (let row = from; row < to; row++) {
        const share = solver.statics.carrying[row] ? solver.shareOf(row) : 0;
        if (!(share > 1) || !this.assemblies.canFail(bonds[row])) continue;
        overloads.push({ bond: bonds[row], share });
        worst = Math.max(worst, share);
      }
    });
    return overloads.filter(({ share }) => share >= WORST_SHARE * worst).map(({ bond }) => bond);
  }
}
