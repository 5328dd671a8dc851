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
  return {
    count: drafts.length,
    a: new Int32Array(drafts.map((bond) => bond.a)),
    b: new Int32Array(drafts.map((bond) => bond.b)),
    kinds: new Uint8Array(drafts.map((bond) => bond.kind)),
    strengths: new Float32Array(drafts.map((bond) => bond.strength ?? 1)),
    ...packPatches(drafts.map((bond) => bond.patch)),
  };
}
