import { BondKind, GROUND } from '../../structure/bonds.ts';
import { Trait } from '../../structure/parts.ts';
import type { Structure } from '../../structure/structure.ts';

/** 1 for each part of the intact structure that has a path to the ground or an anchor. */
function supportedParts(structure: Structure): Uint8Array {
  const { bondA, bondB, bondKinds } = structure;
  const supported = structure.bedrock.slice();
  bondB.forEach((b, bond) => b === GROUND && (supported[bondA[bond]] = 1));
  const reached = [...supported.keys()].filter((part) => supported[part]);
  for (const part of reached) {
    for (const bond of structure.bondsOf(part)) {
      const other = structure.across(bond, part);
      // Only a weld passes support from its `a` end to its `b` end.
      if (other === GROUND || supported[other] || (bondA[bond] === part && bondKinds[bond] !== BondKind.weld)) continue;
      supported[other] = 1;
      reached.push(other);
    }
  }
  return supported;
}

export function floating(structure: Structure): { object: string; message: string }[] {
  const supported = supportedParts(structure);
  return structure.scene.objects.flatMap(({ id }, object) => {
    const parts = structure.partsOf(object);
    const unheld = parts.filter((part) => !supported[part] && !(structure.traits[part] & Trait.loose)).length;
    if (unheld === 0) return [];
    const what = unheld === parts.length ? 'it' : `${unheld} of its ${parts.length} parts`;
    return {
      object: id,
      message: `nothing holds ${what} up, so it falls when Play starts. Lower it, weld it or anchor it.`,
    };
  });
}
