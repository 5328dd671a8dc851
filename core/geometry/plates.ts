import { faceNormal, facePolygon, type Convex } from './convex.ts';
import { convexThickness } from './convex-queries.ts';
import { splitConvex } from './cutter.ts';
import { cross, dot, normalize, subtract } from './vector.ts';

/** A hull is a plate where it is thinner than this share of the width of its largest face. */
const PLATE = 0.35;

/**
 * Cuts a plate into pieces whose broad faces have at most four corners, and leaves any other hull whole. Rapier rests
 * a face on its first four corners only, so a plate with more rocks for ever.
 */
export function fourCorneredPlates(convex: Convex): Convex[] {
  let [broad, area] = [0, 0];
  for (let face = 0; face < convex.tags.length; face++) {
    const each = faceArea(convex, face);
    if (each > area) [broad, area] = [face, each];
  }
  const cornerCount = convex.faceStarts[broad + 1] - convex.faceStarts[broad];
  if (cornerCount <= 4 || convexThickness(convex) > PLATE * Math.sqrt(area)) return [convex];
  const corners = facePolygon(convex, broad);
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

// prettier-ignore
export function faceArea({ vertices: v, corners, faceStarts }: Convex, face: number): number {
  const a = 3 * corners[faceStarts[face]];
  let x = 0, y = 0, z = 0;
  for (let i = faceStarts[face] + 2; i < faceStarts[face + 1]; i++) {
    const b = 3 * corners[i - 1], c = 3 * corners[i];
    const bx = v[b] - v[a], by = v[b + 1] - v[a + 1], bz = v[b + 2] - v[a + 2];
    const cx = v[c] - v[a], cy = v[c + 1] - v[a + 1], cz = v[c + 2] - v[a + 2];
    x += by * cz - bz * cy;
    y += bz * cx - bx * cz;
    z += bx * cy - by * cx;
  }
  return Math.sqrt(x * x + y * y + z * z) / 2;
}
