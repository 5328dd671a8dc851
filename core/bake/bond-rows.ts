import { patchAt } from '../geometry/patch.ts';
import { GROUND, type BondDraft, type BondKind, type Bonds } from '../structure/bonds.ts';

/** One row of a table of bonds, for a scene in which its parts have other numbers. */
export function renumberedBond(bonds: Bonds, row: number, renumber: (part: number) => number): BondDraft {
  return {
    a: renumber(bonds.a[row]),
    b: bonds.b[row] === GROUND ? GROUND : renumber(bonds.b[row]),
    kind: bonds.kinds[row] as BondKind,
    strength: bonds.strengths[row],
    patch: patchAt(bonds, row),
  };
}
