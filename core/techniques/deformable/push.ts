import { addScaled, dot, length, normalize, subtract, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import type { Blow } from '../behaviour.ts';
import type { DeformableData } from './data.ts';
import { METAL_DEFAULTS } from './kinds.ts';
import { Projection } from './projection.ts';

/** A blow in asset space. */
export type Hit = Pick<Blow, 'cause' | 'point' | 'direction' | 'impulse' | 'blast'>;

/** How a hit would move each skeleton vertex if nothing held it back, and which vertices it sets free to move. */
export interface Push {
  readonly moves: Float32Array;
  readonly reached: Uint8Array;
}

// A hit's strength is its impulse over the geometric mean of the two masses, in m/s: 1 for the default shot on the
// default barrel. A shot's dent grows with the root of that, as it widens too; blunt hits crush in proportion.
export const SHOT_DEPTH = 0.06;
export const CRUSH_DEPTH = 0.008;
/** Metal springs back from a blunt hit weaker than this, so that rolling and jostling leave no mark. */
export const CRUSH_YIELD = 2;
/** In skeleton spacings. */
export const SHOT_RADIUS = 1.4;
export const BLUNT_RADIUS = 2.4;
export const SLACK_RADIUS = 4;
/** Shares of the way across the object. Beyond them it stays put, or a hard hit would shift it and not dent it. */
export const FAR_SIDE = 0.85;
/** A dent is at least this many times as wide, from its middle, as it is deep. */
export const SPREAD = 2.5;
/** Shallower than this share of the spacing, a dent would not show. */
export const LEAST_DEPTH = 0.002;
/** As multiples of the skeleton's travel: the deepest dent of one shot and of one blunt hit, and the widest of a blast. */
export const DEEPEST_SHOT = 0.7;
export const DEEPEST_CRUSH = 2;
export const WIDEST_BLAST = 1.5;

/** How much harder than the default a metal is to dent. */
export function hardnessFactor({ metal }: DeformableData): number {
  return 0.5 + (0.5 * metal.hardness) / METAL_DEFAULTS.hardness;
}

/** Undefined for a hit too weak to leave a mark. */
export function pushOf(data: DeformableData, offsets: Float32Array, hit: Hit, toughness: number): Push | undefined {
  const { skeleton, pinned, spacing } = data;
  const depth = depthOf(data, hit, toughness);
  if (!(depth > LEAST_DEPTH * spacing)) return undefined;

  const points = new Float64Array(offsets.length);
  for (let i = 0; i < points.length; i++) points[i] = skeleton.positions[i] + offsets[i];
  const middle = nearestOnSkeleton(points, skeleton.indices, hit.blast?.center ?? hit.point);
  let radius = Math.max((hit.cause === 'shot' ? SHOT_RADIUS : BLUNT_RADIUS) * spacing, SPREAD * depth);
  // A blast presses on all of the near side.
  if (hit.blast) radius = Math.max(radius, Math.min(hit.blast.radius / 2, WIDEST_BLAST * Math.max(...data.travel)));
  const { farthest, deepest } = extentFrom(middle, hit.direction, points);
  const outer = Math.min(radius + SLACK_RADIUS * spacing, Math.max(FAR_SIDE * farthest, SHOT_RADIUS * spacing));
  radius = Math.min(radius, outer);
  const farSide = Math.max(FAR_SIDE * deepest, SHOT_RADIUS * spacing);
  const [dx, dy, dz] = hit.direction;

  const moves = new Float32Array(points.length);
  const reached = new Uint8Array(pinned.length);
  for (let vertex = 0, at = 0; vertex < pinned.length; vertex++, at += 3) {
    // prettier-ignore
    const x = points[at] - middle[0], y = points[at + 1] - middle[1], z = points[at + 2] - middle[2];
    const squared = x * x + y * y + z * z;
    if (pinned[vertex] || squared > outer * outer || x * dx + y * dy + z * dz > farSide) continue;
    reached[vertex] = 1;
    const nearness = 1 - squared / (radius * radius);
    if (nearness <= 0) continue;
    const share = nearness * nearness * (hit.cause === 'shot' ? 1 : buckle(vertex));
    const direction = hit.blast
      ? blastDirection(hit, subtract(vectorAt(points, vertex), hit.blast.center))
      : hit.direction;
    for (let axis = 0; axis < 3; axis++) moves[at + axis] = depth * share * direction[axis];
  }
  return reached.includes(1) ? { moves, reached } : undefined;
}

function depthOf(data: DeformableData, { cause, impulse, direction }: Hit, toughness: number): number {
  const { metal, travel } = data;
  const applied = Math.min(cause === 'blast' ? impulse * metal.explosionScale : impulse, metal.maxImpulse);
  const resistance = Math.max(toughness, 1e-6) * hardnessFactor(data);
  const strength = applied / Math.sqrt(metal.mass * metal.skeletonMass) / resistance;
  const free = cause === 'shot' ? SHOT_DEPTH * Math.sqrt(strength) : CRUSH_DEPTH * Math.max(strength - CRUSH_YIELD, 0);
  const most =
    (cause === 'shot' ? DEEPEST_SHOT : DEEPEST_CRUSH) *
    length([direction[0] * travel[0], direction[1] * travel[1], direction[2] * travel[2]]);
  return (free * most) / (free + most);
}

/** How far the points reach from `middle`: in any direction, and along one. */
function extentFrom(middle: Vec3, [dx, dy, dz]: Vec3, points: Float64Array): { farthest: number; deepest: number } {
  let squared = 0;
  let deepest = 0;
  for (let at = 0; at < points.length; at += 3) {
    // prettier-ignore
    const x = points[at] - middle[0], y = points[at + 1] - middle[1], z = points[at + 2] - middle[2];
    squared = Math.max(squared, x * x + y * y + z * z);
    deepest = Math.max(deepest, x * dx + y * dy + z * dz);
  }
  return { farthest: Math.sqrt(squared), deepest };
}

/** Metal under a broad load gives way unevenly. A fixed pattern, from 0.6 to 1.4. */
function buckle(vertex: number): number {
  const mixed = Math.imul(vertex + 1, 0x9e3779b1);
  return 0.6 + (0.8 * (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 24)) / 255;
}

function blastDirection({ direction }: Hit, away: Vec3): Vec3 {
  return dot(away, away) > 0 ? normalize(away) : direction;
}

function nearestOnSkeleton(points: Float64Array, indices: Uint32Array, point: Vec3): Vec3 {
  const projection = new Projection();
  projection.start(...point, Infinity);
  let nearest = 0;
  for (let i = 0; i < indices.length; i += 3) {
    if (projection.offer(points, 3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2])) nearest = i;
  }
  const [a, b, c] = [0, 1, 2].map((corner) => vectorAt(points, indices[nearest + corner]));
  return addScaled(addScaled(a, subtract(b, a), projection.u), subtract(c, a), projection.v);
}
