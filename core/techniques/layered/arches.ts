import { baseCentredBounds, boundsOfPoints, grow, overlaps } from '../../geometry/bounds.ts';
import { facePolygon, FaceTag, type Convex } from '../../geometry/convex.ts';
import { cutOut, cutoutOf, riseOf, type Cutout } from '../../geometry/cutouts.ts';
import type { Rectangle } from '../../geometry/openings.ts';
import type { WallFields } from './kinds.ts';

/** In metres. */
const HAIR = 1e-6;

/** The square part of each opening, at whose edges the wall is jointed; and the curved heads, which are cut from it. */
export function splitArches({ size, openings }: WallFields): { openings: Rectangle[]; heads: Cutout[] } {
  const squares = openings.map((opening) => ({ ...opening, height: opening.height - riseOf(opening) }));
  const heads = openings.flatMap((opening, index) => {
    const head = { ...opening, y: opening.y + squares[index].height, height: riseOf(opening) };
    return head.height > 0 ? [cutoutOf(head, baseCentredBounds(size), [1, 1, 1])] : [];
  });
  return { openings: squares, heads };
}

/** Tiles or cells, less what lies under the arches. */
export function trimToHeads<Piece extends { readonly hulls: readonly Convex[] }>(
  pieces: Piece[],
  heads: readonly Cutout[],
): Piece[] {
  if (heads.length === 0) return pieces;
  return pieces
    .map((piece) => ({ ...piece, hulls: cutOut(piece.hulls, heads).map((hull) => showSill(hull, heads)) }))
    .filter(({ hulls }) => hulls.length > 0);
}

/** An opening that is all head has its sill on a joint, where no cut makes a face. */
function showSill(hull: Convex, heads: readonly Cutout[]): Convex {
  const isSill = (face: number): boolean => {
    const around = grow(boundsOfPoints(facePolygon(hull, face).flat()), HAIR);
    return heads.some(({ box }) => overlaps(box, around) && around.max[1] < box.min[1] + 2 * HAIR);
  };
  const tags = hull.tags.map((tag, face) => (hull.planes[4 * face + 1] === 1 && isSill(face) ? FaceTag.outer : tag));
  return { ...hull, tags };
}
