import { boundsOfPoints, type Bounds } from '../../../geometry/bounds.ts';
import type { Piece } from '../../../geometry/mesh/cut-mesh.ts';
import { areaVector, type Polygon } from '../../../geometry/mesh/flat-polygon.ts';
import { piecePolygons } from '../../../geometry/mesh/measure-piece.ts';
import { TOUCH } from '../../../structure/contacts.ts';

/** What lies within this share of a model's height of its lowest point may be meant to stand on the ground. */
const FOOTING = 0.02;

/**
 * How far a model reaches for its bonds, in metres: far enough that most of its underside stands. A flat base needs
 * nothing extra, but a house whose doorstep is its lowest point must not balance on that.
 */
export function footingReach(bounds: Bounds, pieces: readonly Piece[]): number {
  const most = Math.max(FOOTING * (bounds.max[1] - bounds.min[1]), TOUCH);
  const low: Polygon[] = [];
  for (const piece of pieces) {
    for (const polygon of piecePolygons(piece)) if (polygon[1] <= bounds.min[1] + most) low.push(polygon);
  }
  const soles = low
    .map((polygon) => ({ area: -areaVector(polygon)[1], height: boundsOfPoints(polygon).max[1] - bounds.min[1] }))
    .filter(({ area, height }) => area > 0 && height <= most)
    .sort((a, b) => a.height - b.height);
  let wanted = 0.6 * soles.reduce((sum, { area }) => sum + area, 0);
  const height = soles.find(({ area }) => (wanted -= area) <= 0)?.height ?? most;
  return Math.max(1.1 * height, TOUCH);
}
