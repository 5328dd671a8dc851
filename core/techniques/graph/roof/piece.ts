import type { Convex } from '../../../geometry/convex.ts';

export type Member = 'plate' | 'tie' | 'post' | 'ridge' | 'hip' | 'rafter' | 'board' | 'tile';

/** One part of a roof. */
export interface Piece {
  readonly member: Member;
  readonly hulls: readonly Convex[];
  /** The same for the pieces that were cut from one timber. */
  readonly timber?: object;
}

/** Leaves out those of which the carving left nothing. */
export function piecesOf(member: Member, shapes: readonly (readonly Convex[])[], timber?: object): Piece[] {
  return shapes.filter((hulls) => hulls.length > 0).map((hulls) => ({ member, hulls, timber }));
}
