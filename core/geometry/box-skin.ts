import type { Bounds } from './bounds.ts';
import type { Vec3 } from './vector.ts';

/** Sides nearer each other than this touch, in metres. */
const TOUCHING = 1e-6;

/** From and to along one axis, and then along the next. */
type Span = readonly [u0: number, u1: number, v0: number, v1: number];

function without([u0, u1, v0, v1]: Span, hole: Span): Span[] {
  const [left, right] = [Math.max(u0, hole[0]), Math.min(u1, hole[1])];
  const [bottom, top] = [Math.max(v0, hole[2]), Math.min(v1, hole[3])];
  if (right - left < TOUCHING || top - bottom < TOUCHING) return [[u0, u1, v0, v1]];
  const around: Span[] = [
    [u0, left, v0, v1],
    [right, u1, v0, v1],
    [left, right, v0, bottom],
    [left, right, top, v1],
  ];
  return around.filter((span) => span[1] - span[0] >= TOUCHING && span[3] - span[2] >= TOUCHING);
}

/** The surface of disjoint boxes taken together, as rectangles that are anticlockwise from outside. */
export function skinOfBoxes(boxes: readonly Bounds[]): { points: Vec3[]; normal: Vec3 }[] {
  return [0, 1, 2].flatMap((axis) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const spanOf = ({ min, max }: Bounds): Span => [min[u], max[u], min[v], max[v]];
    const vector = (...values: Vec3): Vec3 => [values[(3 - axis) % 3], values[(4 - axis) % 3], values[(5 - axis) % 3]];
    return boxes.flatMap((box) =>
      [-1, 1].flatMap((side) => {
        const level = side < 0 ? box.min[axis] : box.max[axis];
        return boxes
          .filter((other) => other !== box && Math.abs((side < 0 ? other.max : other.min)[axis] - level) < TOUCHING)
          .reduce((spans, other) => spans.flatMap((span) => without(span, spanOf(other))), [spanOf(box)])
          .map(([u0, u1, v0, v1]) => {
            const points = [vector(level, u0, v0), vector(level, u1, v0), vector(level, u1, v1), vector(level, u0, v1)];
            return { points: side < 0 ? points.reverse() : points, normal: vector(side, 0, 0) };
          });
      }),
    );
  });
}
