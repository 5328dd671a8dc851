import { applyMatrix, determinant, type Mat3 } from '../../../geometry/affine.ts';
import { boundsSize, type Bounds } from '../../../geometry/bounds.ts';
import { boxConvex } from '../../../geometry/convex.ts';
import { cubeRoot } from '../../../geometry/portable-math.ts';
import { Random } from '../../../geometry/random.ts';
import { clamp } from '../../../geometry/vector.ts';
import type { Pattern } from '../../../structure/materials.ts';
import type { FractureFields } from '../kinds.ts';
import { countBricks, cutBricks } from './brick.ts';
import { cutRadial } from './radial.ts';
import { cutSlices } from './slice.ts';
import type { Cells, CutOrder, Stock } from './stock.ts';
import { cutSplinters, cutVoronoi } from './voronoi.ts';

/** `side` is the width in metres of a piece, where the author names no count. */
const CUTS: Record<Pattern, { cut(order: CutOrder): Cells; side: number }> = {
  voronoi: { cut: cutVoronoi, side: 0.4 },
  brick: { cut: cutBricks, side: 0.22 },
  radial: { cut: cutRadial, side: 0.17 },
  splinter: { cut: cutSplinters, side: 0.17 },
  slice: { cut: cutSlices, side: 0.5 },
};
const FEWEST_BY_DEFAULT = 4;
export const MOST_BY_DEFAULT = 300;

/** `share` is of the count that the whole box would have. */
export function defaultCount(pattern: Pattern, bounds: Bounds, share = 1): number {
  const count = boundsSize(bounds).reduce((product, side) => product * Math.max(side / CUTS[pattern].side, 1), 1);
  // A wall small enough comes apart brick by brick.
  if (pattern === 'brick' && countBricks(bounds) <= MOST_BY_DEFAULT) return countBricks(bounds);
  return clamp(Math.round(count * share), FEWEST_BY_DEFAULT, MOST_BY_DEFAULT);
}

/** `stretch` takes the focus points into the stock's space. `count` is the number of pieces that were wanted. */
export function cutPattern(
  pattern: Pattern,
  stock: Stock,
  fields: FractureFields,
  stretch: Mat3,
  seed: number,
): Cells & { count: number } {
  const count = fields.pieces ?? defaultCount(pattern, stock.bounds);
  if (count < 2) return { cells: [[boxConvex(stock.bounds)]], tagged: false, count: 1 };
  const growth = cubeRoot(Math.abs(determinant(stretch)));
  const focus = fields.focus.map(({ x, y, z, radius }) => ({
    center: applyMatrix(stretch, [x, y, z]),
    radius: radius * growth,
  }));
  return {
    ...CUTS[pattern].cut({ stock, count, focus, focusShare: fields.focusShare, random: new Random(seed) }),
    count,
  };
}
