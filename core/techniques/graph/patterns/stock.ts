import { boundsSize, type Bounds } from '../../../geometry/bounds.ts';
import type { Convex } from '../../../geometry/convex.ts';
import type { Random } from '../../../geometry/random.ts';
import type { Vec3 } from '../../../geometry/vector.ts';

/** What a pattern is laid over. Its cells fill the whole box; the caller trims them to the material. */
export interface Stock {
  readonly bounds: Bounds;
  contains(point: Vec3): boolean;
  /** Points spread evenly through the material, as seen once its axes are multiplied by `squash`. */
  spread(count: number, squash: Vec3, random: Random): Vec3[];
}

export interface Focus {
  readonly center: Vec3;
  readonly radius: number;
}

export interface CutOrder {
  readonly stock: Stock;
  /** At least 2. */
  readonly count: number;
  readonly focus: readonly Focus[];
  readonly focusShare: number;
  readonly random: Random;
}

export interface Cells {
  /** Each is its hulls: mostly one, and none where there was no room for it. */
  readonly cells: readonly (readonly Convex[])[];
  /** Whether each inner face is wholly shared with the cell that its tag names. */
  readonly tagged: boolean;
}

/** Longest first; of equal ones, x before y before z. */
export function axesByLength(bounds: Bounds): number[] {
  const size = boundsSize(bounds);
  return [0, 1, 2].sort((a, b) => size[b] - size[a]);
}

export function alongAxis(axis: number, value: number, rest = 0): Vec3 {
  return [axis === 0 ? value : rest, axis === 1 ? value : rest, axis === 2 ? value : rest];
}

/** Whole numbers in proportion to the weights, that add up to `total`. */
export function apportion(total: number, weights: readonly number[]): number[] {
  let weightLeft = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight, index) => {
    const share =
      index === weights.length - 1 ? total : Math.min(Math.round((total * weight) / weightLeft) || 0, total);
    total -= share;
    weightLeft -= weight;
    return share;
  });
}
