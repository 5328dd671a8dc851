import { boundsCenter, boundsOfPoints } from '../../../geometry/bounds.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { convexHull } from '../../../geometry/hull.ts';
import { convexVolume } from '../../../geometry/measure.ts';
import { clipPolygon, Side, sideOfPlane, type Polygon } from '../../../geometry/mesh/flat-polygon.ts';
import { alongAxis, axesByLength } from '../patterns/stock.ts';

/** Hulls may hold this many times the true volume. */
const SLACK = 1.3;
/** With more points than this, only those farthest along `BEARINGS` count. */
const MOST_POINTS = 400;
const BEARINGS = [-4, -1, 0, 1, 4]
  .flatMap((x, _, steps) => steps.flatMap((y) => steps.map((z) => [x, y, z])))
  .filter((bearing) => bearing.some((step) => Math.abs(step) === 4));

function outermost(points: readonly number[]): number[] {
  const picked = BEARINGS.map(([x, y, z]) => {
    let best = 0;
    let farthest = -Infinity;
    for (let i = 0; i < points.length; i += 3) {
      const reach = x * points[i] + y * points[i + 1] + z * points[i + 2];
      if (reach <= farthest) continue;
      farthest = reach;
      best = i;
    }
    return best;
  });
  return [...new Set(picked)].flatMap((i) => points.slice(i, i + 3));
}

export function pointsOf(polygons: readonly Polygon[]): number[] {
  const points: number[] = [];
  for (const polygon of polygons) for (const value of polygon) points.push(value);
  return points;
}

/** `thickness` is given to flat ones. */
export function hullAround(polygons: readonly Polygon[], thickness: number): Convex {
  const points = pointsOf(polygons);
  return convexHull(points.length > 3 * MOST_POINTS ? outermost(points) : points, thickness);
}

interface Wrap {
  readonly polygons: readonly Polygon[];
  readonly hull: Convex;
  readonly volume: number;
}

/**
 * Up to `most` hulls that follow a concave shard, so that a doorway in it stays open. The largest is halved, across
 * whichever axis sheds most air, until they are tight.
 */
export function hullsAround(polygons: readonly Polygon[], volume: number, most: number, thickness: number): Convex[] {
  const wrap = (held: readonly Polygon[]): Wrap => {
    const hull = hullAround(held, thickness);
    return { polygons: held, hull, volume: convexVolume(hull) };
  };
  const total = (wraps: readonly Wrap[]): number => wraps.reduce((sum, each) => sum + each.volume, 0);
  const halve = ({ polygons: held, hull }: Wrap, axis: number): Wrap[] => {
    const plane = [...alongAxis(axis, 1), boundsCenter(boundsOfPoints(hull.vertices))[axis]];
    const halves: Polygon[][] = [[], []];
    for (const polygon of held) {
      const side = sideOfPlane(polygon, plane, 0, 0);
      if (side === Side.across)
        halves.forEach((half, above) => half.push(clipPolygon(polygon, plane, 0, 0, above ? -1 : 1)));
      else halves[side === Side.ahead ? 1 : 0].push(polygon);
    }
    return halves.every((half) => half.length) ? halves.map(wrap) : [];
  };

  let wraps = [wrap(polygons)];
  let tightest = wraps;
  while (wraps.length < most && total(wraps) > SLACK * volume) {
    const [largest, ...others] = wraps.toSorted((a, b) => b.volume - a.volume);
    // Where no way sheds any, as for a ring, the longest side goes first and opens the way for the next cut.
    const axes = axesByLength(boundsOfPoints(largest.hull.vertices));
    const ways = axes.map((axis) => halve(largest, axis)).filter((halves) => halves.length);
    if (!ways.length) break;
    wraps = [...others, ...ways.reduce((best, halves) => (total(halves) < 0.98 * total(best) ? halves : best))];
    if (total(wraps) < 0.95 * total(tightest)) tightest = wraps;
  }
  return tightest.map((each) => each.hull);
}
