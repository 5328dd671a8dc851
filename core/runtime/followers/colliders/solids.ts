import {
  boundsAt,
  boundsOfPoints,
  boundsSize,
  contains,
  grow,
  intersect,
  packBounds,
  type Bounds,
} from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import { boxConvex, type Convex } from '../../../geometry/convex.ts';
import { intersectConvexes } from '../../../geometry/cutter.ts';
import { memoize } from '../../../memoize.ts';
import type { Asset } from '../../../structure/asset.ts';
import { unpackHulls, type Hulls } from '../../../structure/hulls.ts';
import type { BakedScene } from '../../../structure/scene.ts';

/** In metres. */
const SLIVER = 0.001;
export const ROUNDING = 1e-6;

/** What of the intact solid lies in a box. */
export function solidsWithin({ solids }: Asset, box: Bounds): { box: Bounds }[] {
  const pieces: { box: Bounds }[] = [];
  for (let row = 0; 6 * row < solids.length; row++) {
    const piece = intersect(boundsAt(solids, row), box);
    if (Math.min(...boundsSize(piece)) > Math.min(SLIVER, Math.min(...boundsSize(box)) / 2))
      pieces.push({ box: piece });
  }
  return pieces;
}

const unpacked = memoize((packed: Hulls) => {
  const hulls = unpackHulls(packed);
  const boxes = hulls.map((hull) => boundsOfPoints(hull.vertices));
  return { hulls, boxes, tree: new BoxTree(packBounds(boxes)) };
});

/** The same for a solid that is not made of boxes. */
export function solidHullsWithin({ solidHulls }: Asset, box: Bounds): Convex[] {
  if (!solidHulls) return [];
  const { hulls, boxes, tree } = unpacked(solidHulls);
  const roomy = grow(box, ROUNDING);
  return tree
    .overlapping(box)
    .flatMap((hull) =>
      contains(roomy, boxes[hull]) ? hulls[hull] : (intersectConvexes(hulls[hull], boxConvex(box)) ?? []),
    );
}

export function solidHullsOf({ solidHulls }: Asset): readonly Convex[] {
  return solidHulls ? unpacked(solidHulls).hulls : [];
}

/** How many colliders the intact object has; 0 where its parts do not merge. */
export function countSolids({ solids, solidHulls }: Asset): number {
  return solidHulls ? solidHulls.faceStarts.length - 1 : solids.length / 6;
}

/** How many colliders the whole of the intact level has. */
export const intactColliders = memoize(({ objects, assets }: BakedScene): number =>
  objects.reduce(
    (sum, { asset }) => sum + (countSolids(assets[asset]) || assets[asset].hulls.faceStarts.length - 1),
    0,
  ),
);
