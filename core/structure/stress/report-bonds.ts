import { addScaled, length, vectorAt, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { GROUND } from '../bonds.ts';
import type { BakedScene } from '../scene.ts';
import { Structure } from '../structure.ts';
import { Assemblies } from './assemblies.ts';
import { AssemblySolver, STRESS_MODES } from './assembly-solver.ts';
import { finish } from './work.ts';

/** All the bonds between two objects, or between an object and the ground. */
export interface BondReport {
  /** Object ids, in the order of the level; `b` may be `"ground"`. */
  a: string;
  b: string;
  /** m². */
  area: number;
  /** The size of the resultant, in newtons. */
  force: number;
  /** Peaks, in Pa. */
  compression: number;
  tension: number;
  shear: number;
}

/** Of the intact scene under its own weight. */
export function reportBonds(scene: BakedScene): BondReport[] {
  const structure = new Structure(scene);
  const assemblies = new Assemblies(structure);
  const ground = scene.objects.length;
  const objectOf = (part: number): number => (part === GROUND ? ground : structure.objectOf[part]);
  const pairs = new Map<number, { report: BondReport; resultant: Vec3 }>();
  const pairOf = (bond: number) => {
    const ends = [objectOf(structure.bondA[bond]), objectOf(structure.bondB[bond])];
    const [low, high] = ends.sort((p, q) => p - q);
    if (low === high) return undefined;
    const key = low * (ground + 1) + high;
    if (!pairs.has(key)) {
      const ids = { a: scene.objects[low].id, b: high === ground ? 'ground' : scene.objects[high].id };
      pairs.set(key, { report: { ...ids, area: 0, force: 0, compression: 0, tension: 0, shear: 0 }, resultant: ZERO });
    }
    return { pair: pairs.get(key)!, low };
  };

  for (let bond = 0; bond < structure.bondCount; bond++) {
    const found = assemblies.carries(bond) && pairOf(bond);
    if (found) found.pair.report.area += structure.bondAreaOf(bond);
  }
  for (let assembly = 0; assembly < assemblies.count; assembly++) {
    const solver = finish(AssemblySolver.plan(structure, assemblies, assembly));
    finish(solver.solve(assemblies.loadingOf(assembly)));
    const { framework, motion, carrying } = solver.statics;
    const parts = assemblies.partsOf(assembly);
    assemblies.bondsOf(assembly).forEach((bond, row) => {
      const found = carrying[row] && pairOf(bond);
      if (!found) return;
      const { pair, low } = found;
      const load = solver.load.measure(framework, motion, row);
      const sign = objectOf(parts[framework.a[row]]) === low ? 1 : -1;
      pair.resultant = addScaled(pair.resultant, vectorAt(load.force, 0), sign);
      for (const mode of STRESS_MODES) pair.report[mode] = Math.max(pair.report[mode], load[mode]);
    });
  }
  return [...pairs]
    .sort(([p], [q]) => p - q)
    .map(([, { report, resultant }]) => ({ ...report, force: length(resultant) }));
}
