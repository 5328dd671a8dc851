import { boxConvex, FaceTag, type Convex } from '../../../geometry/convex.ts';
import { clipConvex } from '../../../geometry/cutter.ts';
import { add, dot, length, scale, subtract, ZERO, type Vec3 } from '../../../geometry/vector.ts';

/** A length that varies evenly through space, such as the height, or the distance in from an eave. */
export interface Ruler {
  readonly gradient: Vec3;
  readonly atOrigin: number;
}

export const X: Ruler = { gradient: [1, 0, 0], atOrigin: 0 };
export const Y: Ruler = { gradient: [0, 1, 0], atOrigin: 0 };
export const Z: Ruler = { gradient: [0, 0, 1], atOrigin: 0 };

const rulerOf = (value: Ruler | number): Ruler =>
  typeof value === 'number' ? { gradient: ZERO, atOrigin: value } : value;

export function readAt({ gradient, atOrigin }: Ruler, point: Vec3): number {
  return dot(gradient, point) + atOrigin;
}

export function times(factor: number, { gradient, atOrigin }: Ruler): Ruler {
  return { gradient: scale(gradient, factor), atOrigin: factor * atOrigin };
}

export function plus(...terms: (Ruler | number)[]): Ruler {
  return terms
    .map(rulerOf)
    .reduce((a, b) => ({ gradient: add(a.gradient, b.gradient), atOrigin: a.atOrigin + b.atOrigin }));
}

/** The half of space where n·p ≤ d, and the tag of the face that it leaves. */
export interface Side {
  readonly normal: Vec3;
  readonly d: number;
  readonly tag: number;
}

export function atMost(lesser: Ruler | number, greater: Ruler | number, tag: number = FaceTag.outer): Side {
  const [a, b] = [rulerOf(lesser), rulerOf(greater)];
  const gradient = subtract(a.gradient, b.gradient);
  const rate = length(gradient);
  return { normal: scale(gradient, 1 / rate), d: (b.atOrigin - a.atOrigin) / rate, tag };
}

export function between(low: Ruler | number, ruler: Ruler, high: Ruler | number): Side[] {
  return [atMost(low, ruler), atMost(ruler, high)];
}

/** The stretches into which rising `cuts` divide all of space. */
export function stretches(ruler: Ruler, cuts: readonly number[], tag: number = FaceTag.inner): Side[][] {
  return Array.from({ length: cuts.length + 1 }, (_, at) => [
    ...(at > 0 ? [atMost(cuts[at - 1], ruler, tag)] : []),
    ...(at < cuts.length ? [atMost(ruler, cuts[at], tag)] : []),
  ]);
}

/** The cuts that divide a range into equal lengths of about `step`. */
export function evenCuts(from: number, to: number, step: number): number[] {
  const count = Math.max(Math.round((to - from) / step), 1);
  return Array.from({ length: count - 1 }, (_, at) => from + ((to - from) * (at + 1)) / count);
}

/** What the sides leave of a hull: one hull, or none. */
export function trim(hull: Convex, sides: readonly Side[]): Convex[] {
  let left: Convex | undefined = hull;
  for (const { normal, d, tag } of sides) left &&= clipConvex(left, normal, d, tag);
  return left ? [left] : [];
}

/** What the sides leave of a box of that size, which stands on the origin. */
export function carve([x, y, z]: Vec3, sides: readonly Side[]): Convex[] {
  return trim(boxConvex({ min: [-x / 2, 0, -z / 2], max: [x / 2, y, z / 2] }), sides);
}
