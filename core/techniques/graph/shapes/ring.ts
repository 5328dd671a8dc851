import { circleCorners } from '../../../geometry/circle.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { extrude } from '../../../geometry/extrude.ts';
import type { Vec2 } from '../../../geometry/plane-figures.ts';
import type { Random } from '../../../geometry/random.ts';
import { clamp, type Vec3 } from '../../../geometry/vector.ts';
import type { Curve } from '../../../structure/asset.ts';
import { BRICK } from '../../../structure/materials.ts';
import type { BlockFields } from '../kinds.ts';
import { ASPECT, countCourses, cutCourses, shiftAt } from '../patterns/brick.ts';
import { MOST_BY_DEFAULT } from '../patterns/cut-pattern.ts';
import { apportion } from '../patterns/stock.ts';

/** A cylinder, a tube or an arch, at its final size. */
export interface Ring {
  readonly curve: Curve;
  readonly hulls: readonly Convex[];
  /** Its pieces as a mason would lay them, each as its hulls. */
  lay(random: Random): Convex[][];
}

/** Each facet of a tube is a hull in every piece that it crosses, so they are few, and the view shades them smooth. */
const FACETS = 32;
const FEWEST_FACETS = 24;
const FEWEST_IN_ARCH = 15;
/** In metres: a voussoir's length along its ring, and its depth in a vault, where the author names no count. */
const VOUSSOIR = { length: 0.3, depth: 1.2 };
/** An arch of up to this many pieces has one voussoir for each, however deep it is. */
const MOST_IN_ONE_RING = 64;

/** Ramanujan's formula. */
function perimeter([a, b]: Vec2): number {
  return Math.PI * (3 * (a + b) - Math.sqrt((3 * a + b) * (a + 3 * b)));
}

/** A wall that would close the ring leaves it solid. */
function radiiOf([a, b]: Vec2, wall: number, [alongA, alongB]: Vec2): Pick<Curve, 'outer' | 'inner'> {
  const inner: Vec2 = Math.min(a, b) - wall > 1e-6 ? [(a - wall) * alongA, (b - wall) * alongB] : [0, 0];
  return { outer: [a * alongA, b * alongB], inner };
}

/** The hulls between two places round the ring, which are counted in facets, and two along its axis. */
function sector({ axis, outer, inner }: Curve, corners: readonly Vec2[], [from, to]: Vec2, along: Vec2): Convex[] {
  const stops = [from];
  for (let corner = Math.floor(from + 1e-9) + 1; corner < to - 1e-9; corner++) stops.push(corner);
  stops.push(to);
  const rim = ([a, b]: Vec2): Vec2[] =>
    stops.map((stop) => {
      const [start, end] = [0, 1].map((next) => corners[(Math.floor(stop) + next) % corners.length]);
      const share = stop - Math.floor(stop);
      return [a * (start[0] + share * (end[0] - start[0])), b * (start[1] + share * (end[1] - start[1]))];
    });
  const [outside, inside] = [rim(outer), rim(inner)];
  const polygons =
    inner[0] === 0 && to - from >= corners.length
      ? [outside]
      : inner[0] === 0 && to - from <= corners.length / 2
        ? [[...outside, inside[0]]]
        : stops.slice(1).map((_, i) => [outside[i], outside[i + 1], inside[i + 1], inside[i]]);
  return polygons.flatMap((polygon) => extrude(polygon, axis, along[0], along[1]) ?? []);
}

/** Laid in courses of running bond, with joints that point at its axis. */
export function cylinderOf({ size, wall = Infinity, pieces }: BlockFields, factors: Vec3): Ring {
  const radii = radiiOf([size[0] / 2, size[2] / 2], wall, [factors[0], factors[2]]);
  const [height, girth] = [size[1] * factors[1], perimeter(radii.outer)];
  // A facet is a whole number of bricks, where it is long enough for one.
  const fitting = girth / BRICK.length;
  const inFacet = Math.max(Math.round(fitting / FACETS), 1);
  const facets = Math.max(4 * Math.round(fitting / inFacet / 4), FEWEST_FACETS);
  const bricks = fitting < FEWEST_FACETS - 2 ? Math.max(Math.round(fitting), 2) : facets * inFacet;
  const curve: Curve = { axis: 1, ...radii, start: 0.5 / facets, joints: bricks };
  const corners = circleCorners(facets, 0.5);
  const lay = (random: Random): Convex[][] => {
    const courses = countCourses(0, height);
    const count = pieces ?? Math.min(bricks * courses, MOST_BY_DEFAULT);
    const stout = Math.round(Math.sqrt((ASPECT * count * height) / girth));
    const bands = clamp(Math.max(stout, Math.ceil(count / bricks)), 1, Math.min(courses, count));
    const beds = cutCourses(0, height, bands);
    return apportion(count, Array<number>(bands).fill(1)).flatMap((wanted, band) => {
      const inBand = Math.min(wanted, bricks);
      // Large pieces end where facets do, which spares them a hull each.
      const onFacets = bricks >= facets && 1.5 * inBand <= facets;
      const joints = onFacets ? facets : bricks;
      const shift = onFacets ? 0 : shiftAt(beds[band]) / BRICK.length;
      const phase = (band % 2) / 2 + random.between(0, 0.3);
      const cut = (piece: number): number =>
        ((Math.floor(((piece + phase) * joints) / inBand) + shift) * facets) / joints;
      return Array.from({ length: inBand }, (_, piece) =>
        sector(curve, corners, [cut(piece), cut(piece + 1)], [beds[band], beds[band + 1]]),
      );
    });
  };
  return { curve, hulls: sector(curve, corners, [0, facets], [0, height]), lay };
}

/** Laid as voussoirs. Those of a deep vault are also jointed across, out of step with their neighbours. */
export function archOf({ size, wall, pieces }: BlockFields, factors: Vec3): Ring {
  const reach: Vec2 = [size[0] / 2, size[1]];
  const radii = radiiOf(reach, wall ?? Math.min(...reach) / 4, [factors[0], factors[1]]);
  const [depth, arc] = [size[2] * factors[2], (perimeter(radii.outer) + perimeter(radii.inner)) / 4];
  // An odd number, so that it has a keystone.
  const usual = clamp(Math.round(arc / VOUSSOIR.length), 9, 41) | 1;
  const count = pieces ?? usual * clamp(Math.round(depth / VOUSSOIR.depth), 1, Math.floor(MOST_BY_DEFAULT / usual));
  const stout = Math.max(usual, Math.round(Math.sqrt((ASPECT * count * arc) / depth)) | 1);
  const around = !pieces ? usual : count <= MOST_IN_ONE_RING ? count : Math.min(stout, count);
  const inVoussoir = Math.ceil(FEWEST_IN_ARCH / around);
  const curve: Curve = { axis: 2, ...radii, start: 0, joints: 2 * around };
  const corners = circleCorners(2 * around * inVoussoir, 0);
  const lay = (): Convex[][] =>
    apportion(count, Array<number>(around).fill(1)).flatMap((across, voussoir) => {
      const cut = (piece: number): number =>
        depth * ((piece % across ? piece + (voussoir % 2 ? 0.25 : -0.25) : piece) / across - 0.5);
      return Array.from({ length: across }, (_, piece) =>
        sector(curve, corners, [voussoir * inVoussoir, (voussoir + 1) * inVoussoir], [cut(piece), cut(piece + 1)]),
      );
    });
  return { curve, hulls: sector(curve, corners, [0, around * inVoussoir], [-depth / 2, depth / 2]), lay };
}
