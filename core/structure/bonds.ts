import { packPatches, type Patch, type Patches } from '../geometry/patch.ts';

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
  const count = drafts.length;
  const [a, b] = [new Int32Array(count), new Int32Array(count)];
  const [kinds, strengths] = [new Uint8Array(count), new Float32Array(count)];
  drafts.forEach((bond, row) => {
    a[row] = bond.a;
    b[row] = bond.b;
    kinds[row] = bond.kind;
    strengths[row] = bond.strength ?? 1;
  });
  return { count, a, b, kinds, strengths, ...packPatches(drafts.map((bond) => bond.patch)) };
}
