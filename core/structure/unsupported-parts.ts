import { BondKind, GROUND } from './bonds.ts';
import { STANDING } from './holders.ts';
import { Trait } from './parts.ts';
import type { Structure } from './structure.ts';

/**
 * The unbroken parts with no path to the ground or an anchor. Props do not count. `hangingOn` adds paths that are not
 * bonds: it gives the parts that the ground, or a supported part, holds in some other way.
 */
export function unsupportedParts(structure: Structure, hangingOn?: (part: number) => readonly number[]): number[] {
  const { bondA, bondB, bondKinds, cut, holders, traits } = structure;
  const supported = structure.bedrock.slice();
  bondB.forEach(
    (b, bond) => b === GROUND && !cut[bond] && holders[bondA[bond]] === STANDING && (supported[bondA[bond]] = 1),
  );
  for (const part of hangingOn?.(GROUND) ?? []) supported[part] = 1;
  const reached = [...supported.keys()].filter((part) => supported[part]);
  for (const part of reached) {
    for (const other of hangingOn?.(part) ?? []) {
      if (!supported[other]) reached.push(other);
      supported[other] = 1;
    }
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
