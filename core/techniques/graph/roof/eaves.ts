import { measureConvexes } from '../../../geometry/measure.ts';
import type { Random } from '../../../geometry/random.ts';
import { dot } from '../../../geometry/vector.ts';
import { boundsOfHulls } from '../../../structure/contacts.ts';
import type { Material } from '../../../structure/materials.ts';
import { plus, readAt, Z } from './carving.ts';
import type { Bay, Eave } from './data.ts';
import type { Piece } from './piece.ts';
import { slopesBeside, type Plan, type Slope } from './plan.ts';

/** Framing with this limit in tension, in Pa, bridges so many metres of lost wall, or half of a short side. */
const WOOD_TENSION = 40e6;
const WOOD_BRIDGES = 2.5;

/** What rests on each length of plate. `frame` is the roof's first parts. */
export function findEaves(plan: Plan, frame: readonly Piece[], { tension }: Material, random: Random): Eave[] {
  const { slopes, size, style } = plan;
  const centres = frame.map(({ hulls }) => measureConvexes(hulls).centroid);
  const rows = [...frame.keys()];
  const highSide: Slope = { ...slopes[0], run: plus(Z, size[2] / 2) };
  return (style === 'shed' ? [slopes[0], highSide] : slopes).map((slope) => {
    const axis = slope.isEnd ? 2 : 0;
    const runOf = (row: number): number => readAt(slope.run, centres[row]);
    const isOwn = (row: number): boolean =>
      slopesBeside(plan, slope).every(({ run }) => runOf(row) <= readAt(run, centres[row]));
    const plates = rows.filter(
      (row) => frame[row].member === 'plate' && dot(frame[row].inward!, slope.run.gradient) > 0,
    );
    const bays = plates.map((plate): Bay => {
      const { min, max } = boundsOfHulls(frame[plate].hulls);
      const reach = plan.run * random.between(0.6, 1);
      const above = rows
        .filter((row) => centres[row][axis] >= min[axis] && centres[row][axis] < max[axis] && runOf(row) < reach)
        .sort((a, b) => runOf(a) - runOf(b));
      const ties = above.filter(
        (row) => frame[row].member === 'tie' && (!slope.isEnd || runOf(row) < plan.spacing / 2),
      );
      const others = above.filter((row) =>
        frame[row].member === 'rafter' ? isOwn(row) : style === 'shed' && ['post', 'ridge'].includes(frame[row].member),
      );
      const struts = slope.isEnd ? [] : ties.splice(-1);
      return { plate, length: max[axis] - min[axis], carried: [...ties, ...others], struts };
    });
    return { bays, bridges: Math.min(WOOD_BRIDGES, slope.eaveLength / 2) * Math.sqrt(tension / WOOD_TENSION) };
  });
}
