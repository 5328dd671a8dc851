import { BondKind, GROUND } from './bonds.ts';
import { STANDING } from './holders.ts';
import { Trait } from './parts.ts';
import type { Structure } from './structure.ts';

/** The unbroken parts with no path to the ground or an anchor. Props do not count. */
export function unsupportedParts(structure: Structure): number[] {
  const { bondA, bondB, bondKinds, cut, holders, traits } = structure;
  const supported = structure.bedrock.slice();
  bondB.forEach(
    (b, bond) => b === GROUND && !cut[bond] && holders[bondA[bond]] === STANDING && (supported[bondA[bond]] = 1),
  );
  const reached = [...supported.keys()].filter((part) => supported[part]);
  for (const part of reached) {
    for (const bond of structure.bondsOf(part)) {
      const other = structure.across(bond, part);
      if (other === GROUND || supported[other] || cut[bond] || holders[other] !== STANDING) continue;
      // Only a weld passes support from its `a` end to its `b` end.
      if (bondA[bond] === part && bondKinds[bond] !== BondKind.weld) continue;
      supported[other] = 1;
      reached.push(other);
    }
  }
  return [...supported.keys()].filter(
    (part) => !supported[part] && !structure.isBroken(part) && !(traits[part] & Trait.prop),
  );
}
