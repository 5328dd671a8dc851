import type { Symmetric } from '../geometry/measure.ts';
import { applySymmetric } from '../geometry/moments.ts';
import { addScaled, dot, normalize, UP, type Vec3 } from '../geometry/vector.ts';
import { ROOF_TILE } from '../structure/materials.ts';
import type { Parts } from '../structure/parts.ts';
import type { Look } from './looks.ts';

// The parts of a frame and its sheathing are mapped one by one, since they run every way.

const LEVEL = 0.9999;

/** The way that a texture's v runs on a face: along a timber, and otherwise straight up the slope. */
export function grainOfMember({ spreads }: Parts, part: number, { grained }: Look, normal: Vec3): Vec3 {
  if (!grained) return Math.abs(normal[1]) > LEVEL ? UP : normalize(addScaled(UP, normal, -normal[1]));
  const spread = [...spreads.subarray(6 * part, 6 * part + 6)] as unknown as Symmetric;
  const widest = spread.indexOf(Math.max(spread[0], spread[1], spread[2]));
  let axis: Vec3 = [Number(widest === 0), Number(widest === 1), Number(widest === 2)];
  for (let turn = 0; turn < 3; turn++) axis = normalize(applySymmetric(spread, axis));
  return axis;
}

/** The shift along `v` that starts a row of tiles at the face's lower edge. Rows go in pairs, to keep their bond. */
export function startOfRows(points: readonly Vec3[], v: Vec3): number {
  const foot = Math.min(...points.map((point) => dot(point, v)));
  return foot - 2 * ROOF_TILE.row * Math.round(foot / (2 * ROOF_TILE.row));
}
