import { IDENTITY_MATRIX } from '../affine.ts';
import { boundsCenter, boundsOfPoints, boundsSize } from '../bounds.ts';
import type { Convex } from '../convex.ts';
import { convexHull } from '../hull.ts';
import { convexVolume } from '../measure.ts';
import { dot, flatten, normalize, subtract, vectorAt } from '../vector.ts';
import { areaVector, clipPolygon, pointsOf, Side, sideOfPlane, type Polygon } from './flat-polygon.ts';
import { blockedPassage } from './passages.ts';
import type { MeshSolid } from './solid.ts';
import { weldPoints } from './topology.ts';

/** Hulls may hold this many times the true volume. */
const SLACK = 1.3;
/** Doors and windows may take this many hulls in a solid, and this many in even its smallest lump. */
const PASSAGE_BUDGET = 1000;
const FEWEST_FOR_PASSAGES = 16;
/** A notch is worth a hull where it is this share of the whole. This many of its faces are tried. */
const NOTCH_SHARE = 0.03;
const NOTCH_TRIES = 3;
/** With more points than this, only those farthest along `BEARINGS`, both ways, count. */
const MOST_POINTS = 64;
const BEARINGS = [-4, -1, 0, 1, 4]
  .flatMap((x, _, steps) => steps.flatMap((y) => steps.map((z) => [x, y, z])))
  .filter((bearing) => bearing.find((step) => Math.abs(step) === 4) === 4);

/** Of a flat x, y, z array: the points that lie least far and farthest along a direction. The first of equals wins. */
// prettier-ignore
export function endsAlong(points: readonly number[], way: readonly number[]): [number, number] {
  const x = way[0], y = way[1], z = way[2];
  let low = Infinity, high = -Infinity, lowest = 0, highest = 0;
  for (let at = 0; at < points.length; at += 3) {
    const reach = x * points[at] + y * points[at + 1] + z * points[at + 2];
    if (reach < low) { low = reach; lowest = at; }
    if (reach > high) { high = reach; highest = at; }
  }
  return [lowest / 3, highest / 3];
}

function outermost(points: readonly number[]): number[] {
  const ends = new Set<number>();
  for (const bearing of BEARINGS) for (const end of endsAlong(points, bearing)) ends.add(end);
  return flatten(Array.from(ends, (end) => vectorAt(points, end)));
}

/** Of a flat array of distinct points. `thickness` is given to flat ones. */
export function hullAround(points: readonly number[], thickness: number): Convex {
  return convexHull(points.length > 3 * MOST_POINTS ? outermost(points) : points, thickness);
}

interface Wrap {
  readonly polygons: readonly Polygon[];
  readonly hull: Convex;
  readonly volume: number;
}

/** A closed piece of a solid, with a hull around all of it, and its own volume. */
export interface Lump extends Wrap {
  /** Given to flat hulls. */
  readonly thickness: number;
  /** Others may lie in its notches, so its hulls follow the faces of those. */
  readonly isSnug?: boolean;
}

/**
 * Hulls that follow a concave lump. Up to `forAir` of them shed air wherever it is, and more keep its doors, windows,
 * arches and pipes open. `share` is how much of the solid it is.
 */
export function hullsAround(solid: MeshSolid, lump: Lump, forAir: number, share: number): Convex[] {
  const forPassages = Math.max(PASSAGE_BUDGET * share, FEWEST_FOR_PASSAGES);
  const wrapper = new Wrapper(solid, lump.thickness);
  const whole = { polygons: lump.polygons, hull: lump.hull, volume: convexVolume(lump.hull) };
  const waiting = wrapper.shedAir(
    lump.isSnug ? wrapper.openNotches(whole, forAir) : [whole],
    SLACK * lump.volume,
    forAir,
  );
  const hulls: Convex[] = [];
  for (let wrap = waiting.shift(); wrap; wrap = waiting.shift()) {
    const halves = hulls.length + waiting.length + 1 < forPassages ? wrapper.openPassage(wrap) : [];
    if (halves.length > 0) waiting.push(...halves);
    else hulls.push(wrap.hull);
  }
  return hulls;
}

function total(wraps: readonly Wrap[]): number {
  return wraps.reduce((sum, each) => sum + each.volume, 0);
}

function notchPlanes({ polygons, hull, volume }: Wrap): number[][] {
  return polygons
    .map((polygon) => {
      const area = areaVector(polygon);
      const corner = vectorAt(polygon, 0);
      const air = dot(area, subtract(vectorAt(hull.vertices, endsAlong(hull.vertices, area)[1]), corner));
      return { air, plane: [...normalize(area), dot(normalize(area), corner)] };
    })
    .filter(({ air }) => air > 1e-4 * volume)
    .sort((a, b) => b.air - a.air)
    .slice(0, NOTCH_TRIES)
    .map(({ plane }) => plane);
}

class Wrapper {
  private readonly solid: MeshSolid;
  private readonly thickness: number;

  constructor(solid: MeshSolid, thickness: number) {
    this.solid = solid;
    this.thickness = thickness;
  }

  /** The largest is halved, across whichever axis sheds most air, until they hold no more than `room`. */
  shedAir(start: Wrap[], room: number, most: number): Wrap[] {
    let wraps = start;
    let tightest = wraps;
    while (wraps.length < most && total(wraps) > room) {
      const [largest, ...others] = wraps.toSorted((a, b) => b.volume - a.volume);
      const box = boundsOfPoints(largest.hull.vertices);
      // Where no way sheds any, as for a ring, the longest side goes first and opens the way for the next cut.
      const axes = IDENTITY_MATRIX.toSorted((a, b) => dot(b, boundsSize(box)) - dot(a, boundsSize(box)));
      const halves = this.bestCut(
        largest,
        axes.map((axis) => [...axis, dot(axis, boundsCenter(box))]),
      );
      if (!halves.length) break;
      wraps = [...others, ...halves];
      if (total(wraps) < 0.95 * total(tightest)) tightest = wraps;
    }
    return tightest;
  }

  /** Cuts along the faces that lie deepest in their hulls, for as long as that sheds air. */
  openNotches(whole: Wrap, most: number): Wrap[] {
    const waiting = [whole];
    const done: Wrap[] = [];
    for (let wrap = waiting.shift(); wrap; wrap = waiting.shift()) {
      const halves = done.length + waiting.length + 1 < most ? this.bestCut(wrap, notchPlanes(wrap)) : [];
      if (halves.length > 0 && wrap.volume - total(halves) > NOTCH_SHARE * whole.volume) waiting.push(...halves);
      else done.push(wrap);
    }
    return done;
  }

  /** Two hulls in place of one that reaches into a passage; none where it does not. */
  openPassage(wrap: Wrap): Wrap[] {
    const passage = blockedPassage(this.solid, wrap.polygons, wrap.hull);
    if (!passage) return [];
    const { wall, normal, across } = passage;
    // A flat side is best followed, and a curved one crossed.
    return this.bestCut(
      wrap,
      [normal, across].map((way) => [...way, dot(way, wall)]),
    );
  }

  /** A later plane must do clearly better than an earlier one. */
  private bestCut(wrap: Wrap, planes: readonly (readonly number[])[]): Wrap[] {
    const ways = planes.map((plane) => this.cut(wrap, plane)).filter((halves) => halves.length);
    return ways.reduce((best, halves) => (total(halves) < 0.98 * total(best) ? halves : best), ways[0] ?? []);
  }

  private cut({ polygons }: Wrap, plane: readonly number[]): Wrap[] {
    const tolerance = 4 * this.solid.tolerance;
    const [behind, ahead]: Polygon[][] = [[], []];
    for (const polygon of polygons) {
      const side = sideOfPlane(polygon, plane, 0, tolerance);
      if (side === Side.across) {
        behind.push(clipPolygon(polygon, plane, 0, tolerance));
        ahead.push(clipPolygon(polygon, plane, 0, tolerance, -1));
      } else if (side === Side.on) {
        (dot(areaVector(polygon), [plane[0], plane[1], plane[2]]) > 0 ? behind : ahead).push(polygon);
      } else (side === Side.ahead ? ahead : behind).push(polygon);
    }
    return behind.length && ahead.length ? [this.wrap(behind), this.wrap(ahead)] : [];
  }

  private wrap(polygons: readonly Polygon[]): Wrap {
    const points = pointsOf(polygons);
    const distinct: number[] = [];
    weldPoints(points, this.solid.tolerance).forEach((first, i) => {
      if (first === i) distinct.push(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
    });
    const hull = hullAround(distinct, this.thickness);
    return { polygons, hull, volume: convexVolume(hull) };
  }
}
