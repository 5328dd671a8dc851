import { flipPatch } from '../../../geometry/patch.ts';
import { BondKind, type BondDraft } from '../../../structure/bonds.ts';
import { bondNeighbours } from '../../../structure/contacts.ts';
import type { Member, Piece } from './piece.ts';
import type { Plan } from './plan.ts';

/** The share of clear wood's limits that is left in a timber with its knots, or a framed joint; and in a splice. */
const FRAMED = 0.65;
const SPLICED = 0.15;
/** Timbers deeper than this, in metres, are bolted, and their splices keep more in proportion. */
const LIGHT_TIMBER = 0.12;

/** Tiles and boards hang on these, and only lie against all else, each other too. */
const HANGS_ON: Partial<Record<Member, readonly Member[]>> = {
  tile: ['rafter', 'hip', 'ridge'],
  board: ['rafter', 'tie', 'post', 'ridge', 'plate'],
};

export const isCladding = ({ member }: Piece): boolean => member in HANGS_ON;

/** The bonds of a roof whose framing comes first in `pieces`. */
export function joinRoof(pieces: readonly Piece[], { depth }: Plan): BondDraft[] {
  const bolting = Math.max(depth / LIGHT_TIMBER, 1);
  const isWanted = (a: number, b: number): boolean => HANGS_ON[pieces[b].member]?.includes(pieces[a].member) ?? true;
  return bondNeighbours(pieces, undefined, isWanted).map(({ a, b, kind, patch }) =>
    isCladding(pieces[b])
      ? { a: b, b: a, kind: BondKind.cladding, patch: flipPatch(patch) }
      : { a, b, kind, patch, strength: isSplice(pieces[a], pieces[b]) ? Math.min(bolting * SPLICED, FRAMED) : FRAMED },
  );
}

/** Each truss is strong in itself. What runs along the roof is only spliced. */
function isSplice(a: Piece, b: Piece): boolean {
  return a.member === b.member && (a.member === 'plate' || a.member === 'ridge');
}
