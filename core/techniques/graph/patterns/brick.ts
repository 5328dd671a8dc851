import { boundsSize, type Bounds } from '../../../geometry/bounds.ts';
import { boxConvex, FaceTag, type Convex } from '../../../geometry/convex.ts';
import type { Random } from '../../../geometry/random.ts';
import { clamp, type Vec3 } from '../../../geometry/vector.ts';
import { BRICK } from '../../../structure/materials.ts';
import { apportion, type Cells, type CutOrder } from './stock.ts';

/** A piece is about this many times as long as it is high. */
export const ASPECT = 2;
/** Hulls in one piece. */
const MOST_TEETH = 6;

/** The numbers k of the joints at k × `step` that lie well inside a span: a joint at its very edge would leave a sliver. */
function jointsWithin(low: number, high: number, step: number): { first: number; count: number } {
  const first = Math.ceil(low / step + 0.3);
  return { first, count: Math.max(Math.floor(high / step - 0.3) - first + 1, 0) };
}

/** Where to cut a span into `into` lengths, on joints that are `step` apart and shifted by `shift`. Both ends are included. */
function cutsAlong(
  low: number,
  high: number,
  step: number,
  shift: number,
  into: number,
  offset: () => number,
): number[] {
  const { first, count } = jointsWithin(low - shift, high - shift, step);
  const cuts = [low];
  let last = 0;
  for (let cut = 1; cut < into; cut++) {
    last = clamp(Math.round(((cut + offset()) * (count + 1)) / into), last + 1, count + 1 - into + cut);
    cuts.push((first + last - 1) * step + shift);
  }
  return [...cuts, high];
}

function runAxis(bounds: Bounds): number {
  const [x, , z] = boundsSize(bounds);
  return x >= z ? 0 : 2;
}

/** How many whole or cut bricks show in a wall's face. */
export function countBricks(bounds: Bounds): number {
  const size = boundsSize(bounds);
  return Math.ceil(size[1] / BRICK.course) * (Math.ceil(size[runAxis(bounds)] / BRICK.length) + 1);
}

/**
 * Running bond, cut only along the mortar that the view draws. With fewer pieces than bricks, each piece is a few
 * courses of a few bricks; it is never less than one brick, however many are asked for.
 */
export function cutBricks({ stock, count, random }: CutOrder): Cells {
  const { min, max } = stock.bounds;
  const run = runAxis(stock.bounds);
  const depth = 2 - run;
  const size = boundsSize(stock.bounds);
  const places = (axis: number, step: number, shift = 0): number =>
    jointsWithin(min[axis] - shift, max[axis] - shift, step).count + 1;
  const courses = places(1, BRICK.course);
  const inCourse = Math.min(places(run, BRICK.length), places(run, BRICK.length, BRICK.length / 2));

  const leafWidth = Math.max(Math.sqrt((size[run] * size[depth]) / count), 2 * BRICK.length);
  const leaves = clamp(Math.floor(size[depth] / leafWidth), 1, Math.min(count, Math.ceil(size[depth] / size[1])));
  const leafCuts = cutsAlong(min[depth], max[depth], BRICK.length, 0, leaves, () => 0);
  const cells = apportion(count, Array<number>(leaves).fill(1)).flatMap((inLeaf, leaf) => {
    const stout = Math.round(Math.sqrt((ASPECT * inLeaf * size[1]) / size[run]));
    const bands = clamp(Math.max(stout, Math.ceil(inLeaf / inCourse)), 1, Math.min(courses, inLeaf));
    const heights = cutCourses(min[1], max[1], bands);
    return apportion(inLeaf, Array<number>(bands).fill(1)).flatMap((inBand, band) => {
      const shift = shiftAt(heights[band]);
      const lengths = cutsAlong(
        min[run],
        max[run],
        BRICK.length,
        shift,
        Math.min(inBand, places(run, BRICK.length, shift)),
        stagger(band, random),
      );
      const beds = bedsOf(heights[band], heights[band + 1]);
      const corner = (cut: number, bed: number, side: number): Vec3 => {
        const along =
          cut % (lengths.length - 1) ? toothed(lengths[cut], shiftAt(beds[bed]) !== shift, max[run]) : lengths[cut];
        const [y, across] = [beds[bed + side], leafCuts[leaf + side]];
        return run ? [across, y, along] : [along, y, across];
      };
      return lengths.slice(1).map((_, cut) =>
        beds
          .slice(1)
          .map((_, bed) => ({ min: corner(cut, bed, 0), max: corner(cut + 1, bed, 1) }))
          .filter((box) => box.max[run] > box.min[run])
          .map((box) => brickHull(box, stock.bounds)),
      );
    });
  });
  return { cells, tagged: false };
}

/** How far the bricks of the course on this bed are shifted. */
export function shiftAt(bed: number): number {
  return Math.floor(bed / BRICK.course + 1e-6) & 1 ? BRICK.length / 2 : 0;
}

export function countCourses(low: number, high: number): number {
  return jointsWithin(low, high, BRICK.course).count + 1;
}

/** The beds that cut a height into bands of whole courses. Both ends are included. */
export function cutCourses(low: number, high: number, bands: number): number[] {
  return cutsAlong(low, high, BRICK.course, 0, bands, () => 0);
}

/** The heights between which a band's hulls lie: one hull a course, unless that makes too many. */
function bedsOf(low: number, high: number): number[] {
  return cutCourses(low, high, Math.min(countCourses(low, high), MOST_TEETH));
}

/** In every other course a cut lies half a brick on, or at the end of the wall if that comes first. */
function toothed(cut: number, offBeat: boolean, end: number): number {
  if (!offBeat) return cut;
  return cut + 0.8 * BRICK.length > end ? end : cut + BRICK.length / 2;
}

/** Shifts the cuts of each band half a piece against the next band's, so that no crack runs straight up. */
function stagger(band: number, random: Random): () => number {
  return () => (band % 2 ? 0.25 : -0.25) + random.between(-0.12, 0.12);
}

function brickHull(box: Bounds, whole: Bounds): Convex {
  const tagOf = (atEdge: boolean): number => (atEdge ? FaceTag.outer : FaceTag.inner);
  return boxConvex(
    box,
    [0, 1, 2].flatMap((axis) => [tagOf(box.min[axis] === whole.min[axis]), tagOf(box.max[axis] === whole.max[axis])]),
  );
}
