import { boundsOfPoints, boundsSize } from '../geometry/bounds.ts';
import { FaceTag, faceNormal, facePolygon, type Convex } from '../geometry/convex.ts';
import { addScaled, cross, dot, length, normalize, subtract } from '../geometry/vector.ts';
import { boundsOfParts } from '../structure/parts.ts';
import { fractureOf } from './fractures.ts';
import { materialOf } from './looks.ts';
import { RoughHull } from './rough-hull.ts';
import type { SurfaceWriter } from './surface-writer.ts';
import { pieceSurroundings } from './surroundings.ts';

/** Metres across a piece that is too small to show more than its texture. */
const SMALLEST = 0.16;
/** Facets across a piece. */
const FACETS = 2.4;

/** Writes a piece of rubble with rough faces and chipped edges. Returns false, with nothing written, for one that stays flat. */
export function writeRoughPiece(writer: SurfaceWriter, part: number, shape: Convex): boolean {
  const fracture = fractureOf(materialOf(writer.asset, part));
  const sides = boundsSize(boundsOfPoints(shape.vertices));
  if (!fracture || writer.asset.curve || length(sides) < SMALLEST) return false;
  const facet = length(sides) / FACETS;
  // Its few facets are large, so its thickness sets how far they stray.
  const share = Math.min(0.5, (0.5 * Math.min(...sides)) / facet);
  const [x, y, z] = fracture.relief.map((relief) => share * relief);
  const slight = { ...fracture, relief: [x, y, z] as const, chip: share * fracture.chip, band: -Infinity };
  const rough = new RoughHull(shape, pieceSurroundings(shape), {
    fracture: slight,
    facet,
    grain: writer.grainOf(part),
    bounds: boundsOfParts(writer.asset.parts),
  });
  rough.faces.forEach((knots, face) => {
    const [inner, flat] = [shape.tags[face] !== FaceTag.outer, faceNormal(shape, face)];
    const { finish, u, v, start } = writer.chartOf(part, inner, facePolygon(shape, face), flat);
    for (let at = 0; at < knots.length; at += 3) {
      const points = [knots[at].point, knots[at + 1].point, knots[at + 2].point];
      const tilted = cross(subtract(points[1], points[0]), subtract(points[2], points[0]));
      const normal = inner ? normalize(addScaled(tilted, flat, 1e-9)) : flat;
      for (const point of points) {
        const [across, up] = [dot(point, u) / finish.size, (dot(point, v) - start) / finish.size];
        const shade = inner ? writer.depthShade(point) : 1;
        writer.indices.push(writer.vertex(part, finish, point, normal, across, up, shade));
      }
    }
  });
  return true;
}
