import { boundsCenter } from '../bounds.ts';
import { add, addScaled, cross, dot, normalize, subtract, vectorAt, type Vec3 } from '../vector.ts';
import type { Piece } from './cut-mesh.ts';
import {
  areaVector,
  boundsOfPolygons,
  enclosedVolume,
  polygonMiddle,
  reversePolygon,
  type Polygon,
} from './flat-polygon.ts';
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
  const polygons = piecePolygons(piece);
  return Math.max(enclosedVolume(polygons, boundsCenter(boundsOfPolygons(polygons))), 0);
}

/**
 * Counts space that several shells share once, at the cost of a section for each facet. A flat hole counts as closed,
 * and thin sheets have none.
 */
export function pieceVolume(solid: MeshSolid, piece: Piece): number {
  const points = piecePoints(piece);
  if (!points.length) return 0;
  const origin = polygonMiddle(points);
  // A buried stretch of surface is listed again, reversed, so that it cancels.
  const surface = piecePolygons(piece);
  for (const facet of piece.facets) {
    const normal = normalize(areaVector(facet.points));
    const lifted = (polygon: Polygon, by: number): Polygon => polygon.map((value, at) => value + by * normal[at % 3]);
    const lift = 4 * solid.tolerance;
    for (const buried of sectionOf(solid, lifted(facet.points, lift), normal))
      surface.push(reversePolygon(lifted(buried, -lift)));
  }
  // Flux along any one axis gives the volume. The hole lets none through along the two axes that lie in it.
  const throughHole = normalize(surface.map(areaVector).reduce(add));
  return Math.max((3 * enclosedVolume(surface, origin) - fluxAlong(throughHole, surface, origin)) / 2, 0);
}

/** Of the field that points along the axis and grows by one for each unit along it. */
function fluxAlong(axis: Vec3, polygons: readonly Polygon[], origin: Vec3): number {
  let flux = 0;
  for (const polygon of polygons) {
    const first = vectorAt(polygon, 0);
    for (let corner = 2; 3 * corner < polygon.length; corner++) {
      const [b, c] = [subtract(vectorAt(polygon, corner - 1), first), subtract(vectorAt(polygon, corner), first)];
      flux += (dot(axis, cross(b, c)) / 2) * dot(axis, addScaled(subtract(first, origin), add(b, c), 1 / 3));
    }
  }
  return flux;
}
