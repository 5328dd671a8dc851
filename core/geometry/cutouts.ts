import { applyMatrix, diagonal } from './affine.ts';
import { boundsOfPoints, grow, overlaps, type Bounds } from './bounds.ts';
import { circleCorners } from './circle.ts';
import { boxConvex, FaceTag, transformConvex, type Convex } from './convex.ts';
import { intersectConvexes, subtractConvex } from './cutter.ts';
import { extrude } from './extrude.ts';
import type { Vec2 } from './plane-figures.ts';
import type { Rectangle } from './openings.ts';
import { ZERO, type Vec3 } from './vector.ts';

/** An opening as a level has it. */
export interface Hole extends Rectangle {
  readonly through?: 'y' | 'z';
  readonly z?: number;
  readonly depth?: number;
  readonly arched?: boolean;
}

/** The space that an opening clears: a box, less the corners over an arch. */
export interface Cutout {
  readonly box: Bounds;
  readonly spandrels: readonly Convex[];
}

const HEAD_FACETS = 16;
const HALF_CIRCLE = circleCorners(2 * HEAD_FACETS, 0).slice(0, HEAD_FACETS + 1);

/** How much of an opening's height is curved. One that is too low for a half circle has half an ellipse. */
export function riseOf({ arched, through, width, height }: Hole): number {
  return arched && through !== 'y' ? Math.min(width / 2, height) : 0;
}

/** The curve of an arched opening, from +x to -x. */
export function headOf(hole: Hole): Vec2[] {
  const rise = riseOf(hole);
  return HALF_CIRCLE.map(([u, v]) => [hole.x + (u * hole.width) / 2, hole.y + hole.height - rise * (1 - v)]);
}

/** `within` is the box of what it is cut from. Both are then multiplied by `factors`. */
export function cutoutOf(hole: Hole, within: Bounds, factors: Vec3): Cutout {
  const { min, max } = grow(within, 1);
  const { x, y, z = 0, width, height, through, depth = through === 'y' ? 1 : undefined } = hole;
  const [low, high] = through === 'y' ? [min[1], max[1]] : [y, y + height];
  const [back, front] = depth === undefined ? [min[2], max[2]] : [z - depth / 2, z + depth / 2];
  const head = riseOf(hole) ? headOf(hole) : [];
  const linear = diagonal(factors);
  return {
    box: boundsOfPoints([
      ...applyMatrix(linear, [x - width / 2, low, back]),
      ...applyMatrix(linear, [x + width / 2, high, front]),
    ]),
    spandrels: head
      .slice(1)
      .flatMap((end, i) => {
        const corner: Vec2 = [2 * i < HEAD_FACETS ? x + width / 2 : x - width / 2, high];
        return extrude([head[i], end, corner], 2, back, front) ?? [];
      })
      .map((hull) => transformConvex(hull, { linear, offset: ZERO })),
  };
}

/** What is left of the hulls. Every new face is tagged as outer. */
export function cutOut(hulls: readonly Convex[], cutouts: readonly Cutout[]): readonly Convex[] {
  let left = hulls.map((hull) => ({ hull, around: boundsOfPoints(hull.vertices) }));
  for (const { box, spandrels } of cutouts) {
    left = left.flatMap((each) => {
      if (!overlaps(box, each.around)) return each;
      const pieces = subtractConvex(each.hull, boxConvex(box), FaceTag.outer);
      if (pieces[0] === each.hull) return each;
      return pieces
        .concat(spandrels.flatMap((spandrel) => intersectConvexes(each.hull, spandrel) ?? []))
        .map((hull) => ({ hull, around: boundsOfPoints(hull.vertices) }));
    });
  }
  return left.map(({ hull }) => hull);
}
