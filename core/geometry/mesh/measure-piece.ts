import { addScaled, normalize, type Vec3 } from '../vector.ts';
import type { Piece } from './cut-mesh.ts';
import { areaVector, enclosedVolume, polygonMiddle, type Polygon } from './flat-polygon.ts';
import { sectionOf } from './section.ts';
import type { MeshSolid } from './solid.ts';

export function piecePolygons({ facets, caps }: Piece): Polygon[] {
  return [...facets, ...caps].map((face) => face.points);
}

/** Every corner of the piece, as a flat array, for its hull or its box. */
export function piecePoints(piece: Piece): number[] {
  const points: number[] = [];
  for (const polygon of piecePolygons(piece)) for (const value of polygon) points.push(value);
  return points;
}

/** Quick, and exact for a closed mesh whose shells do not overlap. Otherwise buried surface counts as if it were bare. */
export function roughVolume(piece: Piece): number {
  const points = piecePoints(piece);
  return points.length ? Math.max(enclosedVolume(piecePolygons(piece), polygonMiddle(points)), 0) : 0;
}

/** Counts space that several shells share once, at the cost of a section for each facet. Thin sheets have none. */
export function pieceVolume(solid: MeshSolid, piece: Piece): number {
  const points = piecePoints(piece);
  if (!points.length) return 0;
  const origin = polygonMiddle(points);
  let volume = enclosedVolume(piecePolygons(piece), origin);
  for (const facet of piece.facets) {
    const normal = normalize(areaVector(facet.points));
    const lift = 4 * solid.tolerance;
    const lifted = facet.points.map((value, at) => value + lift * normal[at % 3]);
    const liftedOrigin: Vec3 = addScaled(origin, normal, lift);
    volume -= enclosedVolume(sectionOf(solid, lifted, normal), liftedOrigin);
  }
  return Math.max(volume, 0);
}
