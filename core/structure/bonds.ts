import { emptyPatches, patchAt, setPatch, type Patch, type Patches } from '../geometry/patch.ts';

/** Stands in for a part at the `b` end of a bond. */
export const GROUND = -1;

export const BondKind = {
  /** Holds in every direction. */
  weld: 0,
  /** `a` rests on `b`. */
  bearing: 1,
  /** `a` hangs on `b`, and carries nothing. */
  cladding: 2,
} as const;
export type BondKind = (typeof BondKind)[keyof typeof BondKind];

/** One row a bond. Each patch's normal points from `a` to `b`. */
export interface Bonds extends Patches {
  readonly count: number;
  readonly a: Int32Array;
  readonly b: Int32Array;
  readonly kinds: Uint8Array;
  /** A factor on the limits of the weaker material. */
  readonly strengths: Float32Array;
}

export interface BondDraft {
  readonly a: number;
  readonly b: number;
  readonly kind: BondKind;
  readonly patch: Patch;
  readonly strength?: number;
}

export function packBonds(drafts: readonly BondDraft[]): Bonds {
  return writeBonds(drafts.length, (add) => drafts.forEach(add));
}

/** Packs at most so many bonds as they are found, so that no draft need be kept. */
export function writeBonds(most: number, find: (add: (bond: BondDraft) => void) => void): Bonds {
  const [a, b] = [new Int32Array(most), new Int32Array(most)];
  const [kinds, strengths, patches] = [new Uint8Array(most), new Float32Array(most), emptyPatches(most)];
  let count = 0;
  find((bond) => {
    a[count] = bond.a;
    b[count] = bond.b;
    kinds[count] = bond.kind;
    strengths[count] = bond.strength ?? 1;
    setPatch(patches, count++, bond.patch);
  });
  if (count === most) return { count, a, b, kinds, strengths, ...patches };
  return writeBonds(count, (add) => {
    for (let row = 0; row < count; row++)
      add({
        a: a[row],
        b: b[row],
        kind: kinds[row] as BondKind,
        strength: strengths[row],
        patch: patchAt(patches, row),
      });
  });
}
