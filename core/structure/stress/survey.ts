import { groupBy } from '../../group-by.ts';
import { GROUND } from '../bonds.ts';
import type { DirtySet } from '../dirty-set.ts';
import type { Structure } from '../structure.ts';
import { Assemblies, canFail } from './assemblies.ts';
import { AssemblySolver, STRESS_MODES } from './assembly-solver.ts';
import type { Load } from './loads.ts';
import { finish } from './work.ts';

/** One row for each part, or for each bond. All zero for whatever carries nothing. */
export interface StressRows {
  /** Of the limit, in the mode that comes closest to it: above 1 is an overload. */
  readonly shares: Float32Array;
  /** The peak stress in that mode, in Pa. */
  readonly stresses: Float32Array;
  /** Index into `STRESS_MODES`. */
  readonly modes: Uint8Array;
}

/** Plain data, in the numbering of a `Structure`. A part has the figures of its worst bond. */
export interface StressMap {
  readonly parts: StressRows;
  readonly bonds: StressRows;
  /** The overloaded bonds that can fail, and so will. */
  readonly failing: readonly number[];
}

function emptyRows(count: number): StressRows {
  return { shares: new Float32Array(count), stresses: new Float32Array(count), modes: new Uint8Array(count) };
}

/** The stress in all that stands, for overlays. It solves at once and apart from the simulation, which it never affects. */
export class StressSurvey {
  private readonly structure: Structure;
  private readonly assemblies: Assemblies;
  private readonly changes: DirtySet;
  private readonly bonds: StressRows;
  /** Those of the assemblies that changed last: they are the likeliest to change again. */
  private solvers = new Map<number, AssemblySolver>();
  private loads: readonly Load[] = [];
  private map: StressMap | undefined;

  constructor(structure: Structure) {
    this.structure = structure;
    this.assemblies = new Assemblies(structure);
    this.changes = structure.watch();
    this.bonds = emptyRows(structure.bondCount);
    for (let assembly = 0; assembly < this.assemblies.count; assembly++) this.measure(assembly);
  }

  /** Solves what has changed since the last call. Gives the same object for as long as nothing has. */
  read(loads: readonly Load[] = []): StressMap {
    const changed = new Set<number>();
    const [before, now] = [this.loads, loads].map((list) => groupBy(list, ({ part }) => this.assemblies.of(part)));
    for (const assembly of [...before.keys(), ...now.keys()]) {
      if (assembly >= 0 && JSON.stringify(before.get(assembly)) !== JSON.stringify(now.get(assembly)))
        changed.add(assembly);
    }
    this.loads = loads;
    for (const part of this.changes.take()) this.assemblies.affectedBy(part, (assembly) => changed.add(assembly));
    if (this.map && !changed.size) return this.map;
    this.solvers = new Map([...changed].map((assembly) => [assembly, this.measure(assembly)]));
    return (this.map = this.summarise());
  }

  private measure(assembly: number): AssemblySolver {
    const { shares, stresses, modes } = this.bonds;
    const solver = this.solvers.get(assembly) ?? finish(AssemblySolver.plan(this.structure, this.assemblies, assembly));
    finish(solver.solve(this.assemblies.loadingOf(assembly, this.loads)));
    this.assemblies.bondsOf(assembly).forEach((bond, row) => {
      const carrying = solver.statics.carrying[row];
      shares[bond] = carrying && solver.shareOf(row);
      stresses[bond] = carrying && solver.load[STRESS_MODES[solver.mode]];
      modes[bond] = carrying && solver.mode;
    });
    return solver;
  }

  private summarise(): StressMap {
    const { partCount, bondA, bondB } = this.structure;
    const bonds = structuredClone(this.bonds);
    const parts = emptyRows(partCount);
    const failing: number[] = [];
    const raise = (part: number, bond: number): void => {
      if (part === GROUND || bonds.shares[bond] <= parts.shares[part]) return;
      parts.shares[part] = bonds.shares[bond];
      parts.stresses[part] = bonds.stresses[bond];
      parts.modes[part] = bonds.modes[bond];
    };
    bonds.shares.forEach((share, bond) => {
      raise(bondA[bond], bond);
      raise(bondB[bond], bond);
      if (share > 1 && canFail(this.structure, bond)) failing.push(bond);
    });
    return { parts, bonds, failing };
  }
}
