import { BondKind, GROUND } from '../bonds.ts';
import { STANDING } from '../holders.ts';
import { GRAVITY } from '../materials.ts';
import { Trait } from '../parts.ts';
import type { Structure } from '../structure.ts';
import { writeBond } from './bond-stiffness.ts';
import { emptyFramework, type Framework } from './framework.ts';
import { addWrench, type Load } from './loads.ts';
import { groupRows } from './springs.ts';
import { inSlices, type Work } from './work.ts';

/** The state of an assembly at one moment. Never changed. */
export interface Loading {
  /** For each of its bonds: uncut and standing. */
  readonly whole: Uint8Array;
  /** Six numbers for the ground, then a force and a moment for each part: its weight, its cladding's, and its loads. */
  readonly loads: Float64Array;
}

/**
 * The parts of a scene in sets that pass load to each other while intact. Bedrock divides them as the ground does.
 * Damage only takes bonds away and repair only brings them back, so the sets never change.
 */
export class Assemblies {
  readonly count: number;
  private readonly structure: Structure;
  /** For each part; -1 for bedrock, cladding and parts with no bonds. */
  private readonly assemblyOf: Int32Array;
  private readonly parts: ReturnType<typeof groupRows>;
  private readonly bonds: ReturnType<typeof groupRows>;
  /** Each part's place among the parts of its assembly; `GROUND` where it has none. */
  private readonly places: Int32Array;

  constructor(structure: Structure) {
    const { partCount, bondA, bondB, bondStarts, bondsOfParts } = structure;
    this.structure = structure;
    const assemblyOf = (this.assemblyOf = new Int32Array(partCount).fill(-1));
    const isFree = (part: number): boolean => part !== GROUND && !structure.bedrock[part] && assemblyOf[part] < 0;
    let count = 0;
    const stack: number[] = [];
    for (let seed = 0; seed < partCount; seed++) {
      if (!isFree(seed) || !structure.bondsOf(seed).some((bond) => this.carries(bond))) continue;
      assemblyOf[seed] = count;
      for (let part: number | undefined = seed; part !== undefined; part = stack.pop()) {
        for (let i = bondStarts[part]; i < bondStarts[part + 1]; i++) {
          const other = structure.across(bondsOfParts[i], part);
          if (!isFree(other) || !this.carries(bondsOfParts[i])) continue;
          assemblyOf[other] = count;
          stack.push(other);
        }
      }
      count++;
    }
    this.count = count;
    this.parts = groupRows(assemblyOf, count);
    const ofBonds = bondA.map((a, bond) => (this.carries(bond) ? Math.max(assemblyOf[a], this.of(bondB[bond])) : -1));
    this.bonds = groupRows(ofBonds, count);
    this.places = new Int32Array(partCount).fill(GROUND);
    this.parts.rows.forEach((part, row) => (this.places[part] = row - this.parts.starts[assemblyOf[part]]));
  }

  partsOf(assembly: number): Int32Array {
    return this.parts.rows.subarray(this.parts.starts[assembly], this.parts.starts[assembly + 1]);
  }

  bondsOf(assembly: number): Int32Array {
    return this.bonds.rows.subarray(this.bonds.starts[assembly], this.bonds.starts[assembly + 1]);
  }

  /** Whether the bond passes load on: all do but those of cladding. */
  carries(bond: number): boolean {
    const { bondKinds, bondA, bondB, traits } = this.structure;
    return (
      bondKinds[bond] !== BondKind.cladding && !((traits[bondA[bond]] | this.traitsOf(bondB[bond])) & Trait.cladding)
    );
  }

  /** Calls back with each assembly whose loading may differ now that the part, or a bond of it, has changed. */
  affectedBy(part: number, visit: (assembly: number) => void): void {
    if (this.assemblyOf[part] >= 0) return visit(this.assemblyOf[part]);
    for (const bond of this.structure.bondsOf(part)) {
      const assembly = this.of(this.structure.across(bond, part));
      if (assembly >= 0) visit(assembly);
    }
  }

  isWhole(bond: number): boolean {
    const { cut, holders, bondA } = this.structure;
    return !cut[bond] && holders[bondA[bond]] === STANDING;
  }

  /** `loads` may be on any parts. */
  loadingOf(assembly: number, loads: readonly Load[] = []): Loading {
    const bonds = this.bondsOf(assembly);
    const parts = this.partsOf(assembly);
    const whole = new Uint8Array(bonds.length);
    const sums = new Float64Array(6 * parts.length + 6);
    for (let row = 0; row < bonds.length; row++) whole[row] = Number(this.isWhole(bonds[row]));
    for (let row = 0; row < parts.length; row++) sums[6 * row + 7] = -GRAVITY * massOn(this.structure, parts[row]);
    for (const { part, force, moment } of loads) {
      if (this.assemblyOf[part] === assembly) addWrench(sums, this.places[part], force, moment);
    }
    return { whole, loads: sums };
  }

  /** Of the intact assembly, in rest space. */
  *frameworkOf(assembly: number): Work<Framework> {
    const parts = this.partsOf(assembly);
    const bonds = this.bondsOf(assembly);
    const framework = emptyFramework(parts.length, bonds.length);
    yield* inSlices(parts.length, 100 * parts.length, (from, to) => {
      for (let row = from; row < to; row++) framework.centers.set(this.structure.centroidOf(parts[row]), 3 * row);
    });
    yield* inSlices(bonds.length, 1000 * bonds.length, (from, to) => {
      for (let row = from; row < to; row++) writeBond(this.structure, this.places, bonds[row], framework, row);
    });
    return framework;
  }

  /** -1 for the ground, bedrock, cladding and parts with no bonds. */
  of(part: number): number {
    return part === GROUND ? -1 : this.assemblyOf[part];
  }

  private traitsOf(part: number): number {
    return part === GROUND ? 0 : this.structure.traits[part];
  }
}

/** With its cladding, which is shared equally among the parts that it still hangs on. */
export function massOn(structure: Structure, part: number): number {
  const { bondStarts, bondsOfParts, bondKinds, bondA, bondB, cut } = structure;
  let mass = structure.massOf(part);
  for (let i = bondStarts[part]; i < bondStarts[part + 1]; i++) {
    const bond = bondsOfParts[i];
    if (bondKinds[bond] !== BondKind.cladding || bondB[bond] !== part || cut[bond]) continue;
    const tile = bondA[bond];
    let hangers = 0;
    for (let k = bondStarts[tile]; k < bondStarts[tile + 1]; k++) {
      if (bondKinds[bondsOfParts[k]] === BondKind.cladding && !cut[bondsOfParts[k]]) hangers++;
    }
    mass += structure.massOf(tile) / hangers;
  }
  return mass;
}

export function canFail(structure: Structure, bond: number): boolean {
  const [a, b] = [structure.bondA[bond], structure.bondB[bond]];
  if (!((structure.traits[a] | (b === GROUND ? 0 : structure.traits[b])) & Trait.stressed)) return false;
  return !structure.isUnbreakable(a) || (b !== GROUND && !structure.isUnbreakable(b));
}
