import { difference, FillRule, intersect, type Paths64 } from 'clipper2-ts';
import earcut, { flatten, refine } from 'earcut';
import { convexThickness } from './convex-queries.ts';
import { FaceTag, type Convex } from './convex.ts';
import { subtractConvex } from './cutter.ts';
import { extrude } from './extrude.ts';
import { apart, bend, signedArea, turn, type Vec2 } from './plane-figures.ts';

/** Corners seen from above, each an x and a z, either way round. */
export type Outline = readonly Vec2[];

/** In metres and square metres. */
const SAME_PLACE = 1e-9;
const LEAST_AREA = 1e-6;
/** A hole may stray this far over an edge, in metres, as a file rounds its corners. What that leaves is dropped. */
const SLIVER = 1e-5;
const THINNEST = 1e-6;
/** Clipper counts in whole numbers: so many to a metre. */
const UNITS = 1e6;

const placeOf = (point: Vec2): string => `[${point.map((value) => Number(value.toFixed(3))).join(', ')}]`;
const asPaths = (loop: Outline): Paths64 => [
  loop.map(([x, z]) => ({ x: Math.round(x * UNITS), y: Math.round(z * UNITS) })),
];

/** Where two edges cross, or come within `reach` of each other. */
function meeting(a: Vec2, b: Vec2, c: Vec2, d: Vec2, reach: number): Vec2 | undefined {
  for (const axis of [0, 1]) {
    if (Math.min(a[axis], b[axis]) > Math.max(c[axis], d[axis]) + reach) return undefined;
    if (Math.min(c[axis], d[axis]) > Math.max(a[axis], b[axis]) + reach) return undefined;
  }
  const touch = [a, b].find((end) => liesOn(end, c, d, reach)) ?? [c, d].find((end) => liesOn(end, a, b, reach));
  const [fromA, fromB] = [turn(c, d, a), turn(c, d, b)];
  if (touch || fromA * fromB >= 0 || turn(a, b, c) * turn(a, b, d) >= 0) return touch;
  const share = fromA / (fromA - fromB);
  return [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
}

function liesOn(point: Vec2, from: Vec2, to: Vec2, reach: number): boolean {
  const length = apart(from, to);
  const isBetween = Math.max(apart(point, from), apart(point, to)) <= length + reach;
  return isBetween && Math.abs(turn(from, to, point)) <= reach * length;
}

/** The first two edges that are no neighbours and come within `reach`, each by the corner that it starts at. */
export function selfCrossing(loop: Outline, reach: number): { place: Vec2; edges: [number, number] } | undefined {
  for (let first = 0; first < loop.length; first++) {
    for (let second = first + 2; second < loop.length - Number(first === 0); second++) {
      const place = meeting(loop[first], loop[first + 1], loop[second], loop[(second + 1) % loop.length], reach);
      if (place) return { place, edges: [first, second] };
    }
  }
  return undefined;
}

function loopFault(name: string, loop: Outline): string | undefined {
  // A corner may be given twice running, as where the last repeats the first.
  const kept = [...loop.keys()].filter((i) => apart(loop[i], loop[(i + 1) % loop.length]) > SAME_PLACE);
  const at = (edge: number): Vec2 => loop[kept[edge % kept.length]];
  const noArea = `${name} has no area: its corners lie in a line from ${placeOf(loop[0])}. Move one of them aside.`;
  if (kept.every((_, edge) => Math.abs(turn(at(0), at(edge), at(edge + 1))) < LEAST_AREA / kept.length)) return noArea;
  const corners = kept.map((corner) => loop[corner]);
  const crossing = selfCrossing(corners, SAME_PLACE);
  if (crossing) {
    const starts = crossing.edges.map((edge) => `${name}[${kept[edge]}]`).join(' and ');
    return `${name} crosses itself at ${placeOf(crossing.place)}, where the edges that start at ${starts} meet. Move a corner, or put the corners in order.`;
  }
  return Math.abs(signedArea(loop)) < LEAST_AREA ? noArea : undefined;
}

/** The mean of the corners of the first path that is more than a sliver. */
function middleOf(paths: Paths64): Vec2 | undefined {
  const girth = (loop: Outline): number => loop.reduce((sum, corner, i) => sum + apart(corner, loop.at(i - 1)!), 0);
  const corners = paths
    .map((path) => path.map(({ x, y }): Vec2 => [x / UNITS, y / UNITS]))
    .find((loop) => 2 * Math.abs(signedArea(loop)) > SLIVER * girth(loop));
  const mean = (axis: number): number => corners!.reduce((sum, corner) => sum + corner[axis], 0) / corners!.length;
  return corners && [mean(0), mean(1)];
}

/** What is wrong, where, and what to do about it. A hole may touch the outline, or another hole. */
export function outlineFault(outline: Outline, holes: readonly Outline[]): string | undefined {
  let fault = loopFault('outline', outline);
  for (const [index, hole] of holes.entries()) fault ??= loopFault(`holes[${index}]`, hole);
  if (fault) return fault;
  const polygons = holes.map(asPaths);
  for (const [index, hole] of polygons.entries()) {
    const outside = middleOf(difference(hole, asPaths(outline), FillRule.EvenOdd));
    if (outside)
      return `holes[${index}] reaches outside the outline, about ${placeOf(outside)}. Move it in, or make it a notch in the outline.`;
    for (let other = 0; other < index; other++) {
      const shared = middleOf(intersect(polygons[other], hole, FillRule.EvenOdd));
      if (shared)
        return `holes[${other}] and holes[${index}] overlap, about ${placeOf(shared)}. Move them apart, or draw them as one.`;
    }
  }
  const left = holes.reduce((area, hole) => area - Math.abs(signedArea(hole)), Math.abs(signedArea(outline)));
  return left < LEAST_AREA ? 'its holes leave the outline no area. Make them smaller.' : undefined;
}

/** Disjoint hulls that fill an outline but for its holes, from y = 0 up. `outlineFault` must have found nothing. */
export function prismHulls(outline: Outline, holes: readonly Outline[], height: number): Convex[] {
  // A triangulation cannot be trusted with loops that touch, so such holes are clipped out afterwards.
  const touching = holes.filter((hole) => [outline, ...holes].some((other) => other !== hole && touches(hole, other)));
  const hullsOf = (loops: readonly Outline[], low: number, high: number): Convex[] => {
    const { vertices, holes: starts } = flatten(loops);
    const triangles = earcut(vertices, starts);
    refine(triangles, vertices);
    return joinTriangles(loops.flat(), triangles).flatMap((polygon) => extrude(polygon, 1, low, high) ?? []);
  };
  return touching
    .flatMap((hole) => hullsOf([hole], -height, 2 * height))
    .reduce(
      (left, hole) => left.flatMap((hull) => subtractConvex(hull, hole, FaceTag.outer)),
      hullsOf([outline, ...holes.filter((hole) => !touching.includes(hole))], 0, height),
    )
    .filter((hull) => convexThickness(hull) > THINNEST);
}

function touches(loop: Outline, other: Outline): boolean {
  return loop.some((a, i) => other.some((c, j) => meeting(a, loop.at(i - 1)!, c, other.at(j - 1)!, SLIVER)));
}

/** Hertel and Mehlhorn's method: takes out each edge whose two sides make a convex polygon, the longest first. */
function joinTriangles(points: readonly Vec2[], triangles: readonly number[]): Vec2[][] {
  const keyOf = (from: number, to: number): number => from * points.length + to;
  const leftOf = new Map<number, number[]>();
  const loops = new Set<number[]>();
  const edges: [number, number][] = [];
  const enter = (loop: number[]): void => {
    loops.add(loop);
    loop.forEach((to, i) => leftOf.set(keyOf(loop.at(i - 1)!, to), loop));
  };
  for (let at = 0; at < triangles.length; at += 3) {
    const loop = triangles.slice(at, at + 3);
    enter(signedArea(loop.map((corner) => points[corner])) < 0 ? loop.reverse() : loop);
    loop.forEach((to, i) => loop.at(i - 1)! < to && edges.push([loop.at(i - 1)!, to]));
  }
  edges.sort(([a, b], [c, d]) => apart(points[c], points[d]) - apart(points[a], points[b]));
  const startingAt = (loop: number[], corner: number): number[] =>
    loop.map((_, i) => loop[(loop.indexOf(corner) + i) % loop.length]);
  const isConvex = (a: number, b: number, c: number): boolean => bend(points[a], points[b], points[c]) > -1e-12;
  for (const [from, to] of edges) {
    const [left, right] = [leftOf.get(keyOf(from, to))!, leftOf.get(keyOf(to, from))];
    if (!right || right === left) continue;
    const [first, second] = [startingAt(left, to), startingAt(right, from)];
    if (!isConvex(first.at(-2)!, from, second[1]) || !isConvex(second.at(-2)!, to, first[1])) continue;
    loops.delete(left);
    loops.delete(right);
    enter([...first, ...second.slice(1, -1)]);
  }
  return [...loops].map((loop) => loop.map((corner) => points[corner]));
}
