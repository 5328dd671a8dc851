import { faceNormal, facePolygon, type Convex } from './convex.ts';
import { convexThickness } from './convex-queries.ts';
import { splitConvex } from './cutter.ts';
import { areaVector } from './polygon.ts';
import { cross, dot, length, normalize, subtract } from './vector.ts';

/** A hull is a plate where it is thinner than this share of the width of its largest face. */
const PLATE = 0.35;

/**
 * Cuts a plate into pieces whose broad faces have at most four corners, and leaves any other hull whole. Rapier rests
 * a face on its first four corners only, so a plate with more rocks for ever.
 */
export function fourCorneredPlates(convex: Convex): Convex[] {
  const polygons = convex.tags.map((_, face) => facePolygon(convex, face));
  const areas = polygons.map((polygon) => length(areaVector(polygon)));
  const broad = areas.indexOf(Math.max(...areas));
  const corners = polygons[broad];
  if (corners.length <= 4 || convexThickness(convex) > PLATE * Math.sqrt(areas[broad])) return [convex];
  const pieces: Convex[] = [];
  let rest: Convex | undefined = convex;
  for (let corner = 3; rest && corner < corners.length - 1; corner += 2) {
    const normal = normalize(cross(faceNormal(convex, broad), subtract(corners[corner], corners[0])));
    const [below, above] = splitConvex(rest, normal, dot(normal, corners[0]));
    if (below) pieces.push(below);
    rest = above;
  }
  return rest ? [...pieces, rest] : pieces;
}
