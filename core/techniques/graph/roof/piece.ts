import type { Convex } from '../../../geometry/convex.ts';
import type { Vec3 } from '../../../geometry/vector.ts';

export type Member = 'plate' | 'tie' | 'post' | 'ridge' | 'hip' | 'rafter' | 'board' | 'tile';

/** One part of a roof. */
export interface Piece {
  readonly member: Member;
  readonly hulls: readonly Convex[];
  /** Of a plate: the way in from its side of the roof. */
  readonly inward?: Vec3;
}

/** Leaves out those of which the carving left nothing. */
export function piecesOf(member: Member, shapes: readonly (readonly Convex[])[]): Piece[] {
  return shapes.filter((hulls) => hulls.length > 0).map((hulls) => ({ member, hulls }));
}
