import { addScaled, distance, dot, normalize, scale, subtract, type Vec3 } from '../geometry/vector.ts';

/** Where a bar leaves the concrete, and the unit direction that it leaves in. */
export interface BarEnd {
  readonly point: Vec3;
  readonly direction: Vec3;
}

const SEGMENTS = 14;
/** The first buckling mode of a bar clamped at both ends. */
const BUCKLE = Array.from({ length: SEGMENTS + 1 }, (_, i) => Math.sin((Math.PI * i) / SEGMENTS) ** 2);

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
  const [leaving, arriving] = [from, to].map(({ point, direction }) => addScaled(point, direction, handle));
  const spine = BUCKLE.map((_, i) => {
    const t = i / SEGMENTS;
    const u = 1 - t;
    const start = addScaled(scale(from.point, u * u * u), leaving, 3 * u * u * t);
    return addScaled(addScaled(start, arriving, 3 * u * t * t), to.point, t * t * t);
  });
  const steps = spine.slice(1).map((point, i) => subtract(point, spine[i]));
  const [squares, leans] = [steps.map((step) => dot(step, step)), steps.map((step) => dot(step, side))];
  let low = 0;
  let high = length;
  for (let halving = 0; halving < 12; halving++) {
    const depth = (low + high) / 2;
    let buckledLength = 0;
    for (let i = 0; i < SEGMENTS; i++) {
      const rise = depth * (BUCKLE[i + 1] - BUCKLE[i]);
      buckledLength += Math.sqrt(Math.abs(squares[i] + 2 * rise * leans[i] + rise * rise));
    }
    if (buckledLength < length) low = depth;
    else high = depth;
  }
  return spine.map((point, i) => addScaled(point, side, low * BUCKLE[i]));
}

/** The free end of a torn bar, curling towards `outward`. */
export function barStub({ point, direction }: BarEnd, length: number, outward: Vec3, curl: number): Vec3[] {
  const points = [point];
  for (let i = 0; i < 4; i++) {
    points.push(addScaled(points[i], normalize(addScaled(direction, outward, (curl * i) / 3)), length / 4));
  }
  return points;
}
