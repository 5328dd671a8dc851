import { clamp } from '../../../geometry/vector.ts';
import { flipPatch } from '../../../geometry/patch.ts';
import { BondKind, type BondDraft } from '../../../structure/bonds.ts';
import { bondNeighbours } from '../../../structure/contacts.ts';
import type { Member, Piece } from './piece.ts';
import type { Plan } from './plan.ts';

/** The share of clear wood's limits that is left in a timber with its knots, in a framed joint, and in a nailed one. */
const TIMBER = 0.5;
const FRAMED = 0.3;
const NAILED = 0.1;
/** Timbers deeper than this, in metres, are bolted, and their joints keep more in proportion. */
const LIGHT_TIMBER = 0.12;

/** Tiles and boards hang on these, and only lie against all else, each other too. */
const HANGS_ON: Partial<Record<Member, readonly Member[]>> = {
  tile: ['rafter', 'hip', 'ridge'],
  board: ['rafter', 'tie', 'post', 'ridge', 'plate'],
};

export const isCladding = ({ member }: Piece): boolean => member in HANGS_ON;

/** The bonds of a roof whose framing comes first in `pieces`. */
export function joinRoof(pieces: readonly Piece[], { depth }: Plan): BondDraft[] {
  const bolting = clamp(depth / LIGHT_TIMBER, 1, 1 / NAILED);
  const isWanted = (a: number, b: number): boolean => HANGS_ON[pieces[b].member]?.includes(pieces[a].member) ?? true;
  return bondNeighbours(pieces, undefined, isWanted).map(({ a, b, kind, patch }) =>
    isCladding(pieces[b])
      ? { a: b, b: a, kind: BondKind.cladding, patch: flipPatch(patch) }
      : { a, b, kind, patch, strength: Math.min(bolting * jointStrength(pieces[a], pieces[b]), 1) },
  );
}

/** Each truss is strong in itself. What runs along the roof is only spliced, and cannot stand in for a wall. */
function jointStrength(a: Piece, b: Piece): number {
  if (a.timber && a.timber === b.timber) return TIMBER;
  return a.member === 'plate' || (a.member === 'ridge' && b.member === 'ridge') ? NAILED : FRAMED;
}
