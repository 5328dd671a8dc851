import { add, addScaled, distance, dot, lerp, normalize, scale, subtract, type Vec3 } from '../../geometry/vector.ts';

/** Where a bar leaves the concrete, and the unit direction that it leaves in. */
export interface BarEnd {
  readonly point: Vec3;
  readonly direction: Vec3;
}

const SEGMENTS = 14;

export function polylineLength(points: readonly Vec3[]): number {
  return points.reduce((sum, point, i) => sum + (i > 0 ? distance(points[i - 1], point) : 0), 0);
}

/**
 * A bar of that length between two ends. It leaves each along its direction, and puts what length is to spare into a
 * buckle towards `outward`. Ends that are too far apart get the shortest smooth curve.
 */
export function bendBar(from: BarEnd, to: BarEnd, length: number, outward: Vec3): Vec3[] {
  const chord = subtract(to.point, from.point);
  const gap = distance(from.point, to.point);
  const along = gap > 1e-6 ? scale(chord, 1 / gap) : from.direction;
  const inLine = dot(along, from.direction) > 0.9999 && dot(along, to.direction) < -0.9999;
  if (inLine && gap > length - 1e-5) return [from.point, to.point];

  const side = normalize(addScaled(outward, along, -0.9 * dot(outward, along)));
  const slack = Math.max(length - gap, 0);
  // A taut bar has no length to spare for leaving its ends smoothly.
  const handle = Math.min(gap / 3, 0.05 * gap + 2 * slack) + 0.2 * slack;
  const controls = [
    from.point,
    addScaled(from.point, from.direction, handle),
    addScaled(to.point, to.direction, handle),
    to.point,
  ];
  const spine = Array.from({ length: SEGMENTS + 1 }, (_, i) => {
    const t = i / SEGMENTS;
    const [a, b, c] = [0, 1, 2].map((k) => lerp(controls[k], controls[k + 1], t));
    return lerp(lerp(a, b, t), lerp(b, c, t), t);
  });
  // The first buckling mode of a bar clamped at both ends.
  const buckled = (depth: number): Vec3[] =>
    spine.map((point, i) => add(point, scale(side, depth * Math.sin((Math.PI * i) / SEGMENTS) ** 2)));
  let low = 0;
  let high = length;
  for (let halving = 0; halving < 12; halving++) {
    const middle = (low + high) / 2;
    if (polylineLength(buckled(middle)) < length) low = middle;
    else high = middle;
  }
  return buckled(low);
}

/** The free end of a torn bar, curling towards `outward`. */
export function barStub({ point, direction }: BarEnd, length: number, outward: Vec3, curl: number): Vec3[] {
  const points = [point];
  for (let i = 0; i < 4; i++) {
    points.push(addScaled(points[i], normalize(addScaled(direction, outward, (curl * i) / 3)), length / 4));
  }
  return points;
}
