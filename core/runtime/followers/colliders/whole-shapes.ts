import { boundsOfPoints, boundsSize } from '../../../geometry/bounds.ts';
import { groupBy } from '../../../group-by.ts';
import { memoize } from '../../../memoize.ts';
import type { Asset } from '../../../structure/asset.ts';
import { boundsOfParts } from '../../../structure/parts.ts';
import type { RoughShape } from './rough-shapes.ts';
import { countSolids, solidHullsOf } from './solids.ts';

/** A thing no thicker than this, in metres, and of less than this share of its island's mass, is a fitting. */
const THIN = 0.3;
const SLIGHT = 0.02;
/** An undamaged object of no more solids than this is as cheap exact as rough. */
const FEW_SOLIDS = 8;

export function isCheapWhole(asset: Asset): boolean {
  return countSolids(asset) <= FEW_SOLIDS && (countSolids(asset) > 0 || asset.parts.count === 1);
}

/** For an undamaged object in a rough island of this mass, where it has shapes of its own: a window is one box, and a round wall eight hulls. */
export function wholeShapes(asset: Asset, islandMass: number): readonly RoughShape[] | undefined {
  const box = boundsOfParts(asset.parts);
  const isFitting =
    countSolids(asset) > 1 && massOf(asset) < SLIGHT * islandMass && Math.min(...boundsSize(box)) <= THIN;
  if (isFitting) return [{ key: -1, volume: 0, box, solid: undefined }];
  return asset.curve?.axis === 1 && !isCheapWhole(asset) ? sectorsOf(asset) : undefined;
}

const massOf = memoize(({ parts }: Asset): number => parts.masses.reduce((sum, mass) => sum + mass, 0));

const sectorsOf = memoize((asset: Asset): RoughShape[] => {
  const eighths = groupBy(solidHullsOf(asset), ({ vertices }) => {
    const { min, max } = boundsOfPoints(vertices);
    const [x, z] = [min[0] + max[0], min[2] + max[2]];
    return 4 * Number(x > 0) + 2 * Number(z > 0) + Number(Math.abs(x) > Math.abs(z));
  });
  return [...eighths].map(([eighth, hulls]) => {
    const points = Float32Array.from(hulls.flatMap(({ vertices }) => vertices));
    return { key: -2 - eighth, volume: 0, box: boundsOfPoints(points), solid: points };
  });
});
