import { GROUND } from '../../structure/bonds.ts';
import { Trait } from '../../structure/parts.ts';
import { STRESS_MODES } from '../../structure/stress/assembly-solver.ts';
import { StressSurvey } from '../../structure/stress/survey.ts';
import type { Structure } from '../../structure/structure.ts';

/** Names each object once, for its worst bond. */
export function overstressed(structure: Structure): { object: string; message: string }[] {
  if (!structure.traits.some((traits) => traits & Trait.stressed)) return [];
  const { bonds, failing } = new StressSurvey(structure).read();
  const { objects } = structure.scene;
  const found = new Map<string, string>();
  for (const bond of failing.toSorted((p, q) => bonds.shares[q] - bonds.shares[p])) {
    const [own, other] = [structure.bondA[bond], structure.bondB[bond]].map((part) =>
      part === GROUND ? undefined : objects[structure.objectOf[part]].id,
    );
    if (found.has(own!)) continue;
    const where = other === own ? '' : ` where it meets ${other === undefined ? 'the ground' : JSON.stringify(other)}`;
    const load = `${STRESS_MODES[bonds.modes[bond]]} reaches ${Math.ceil(100 * bonds.shares[bond])} % of its limit${where}`;
    found.set(own!, `${load}, so it breaks under the level's own weight. Add a support, or use a stronger material.`);
  }
  return [...found].map(([object, message]) => ({ object, message }));
}
