import type { Bounds } from '../../geometry/bounds.ts';
import type { Material } from '../../structure/materials.ts';
import type { SandbagFields } from './kinds.ts';
import { boxOfSpans, countAlong, divide, middle, refuseTooManyParts, type Span } from './layout.ts';

/** Dry sand in sacking. Its limits are of no account: bags only bear on each other. */
export const SANDBAG: Material = {
  id: 'sand',
  density: 1600,
  compression: 5e6,
  tension: 5e6,
  shear: 5e6,
  elasticity: 1e8,
  toughness: 250e3,
  outer: 'sacking',
  inner: 'sand',
  pattern: 'voronoi',
};

export function countBags({ size, bagSize }: SandbagFields): number {
  const [along, courses, rows] = size.map((side, axis) => countAlong(side, bagSize[axis]));
  return rows * (along * courses + (along > 1 ? Math.floor(courses / 2) : 0));
}

/** From the bottom course up. Every other course is shifted by half a bag, and ends in halves. */
export function stackBags(fields: SandbagFields): { box: Bounds; course: number }[] {
  refuseTooManyParts(countBags(fields));
  const {
    size: [width, height, depth],
    bagSize,
  } = fields;
  const even = divide(-width / 2, width / 2, bagSize[0]);
  const joints = [-width / 2, ...even.map(middle), width / 2];
  const odd = even.length > 1 ? joints.slice(1).map((end, index): Span => [joints[index], end]) : even;
  return divide(0, height, bagSize[1]).flatMap((y, course) =>
    divide(-depth / 2, depth / 2, bagSize[2]).flatMap((z) =>
      (course % 2 ? odd : even).map((x) => ({ box: boxOfSpans(x, y, z), course })),
    ),
  );
}
