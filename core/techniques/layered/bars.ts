import { boundsOfPoints, packBounds } from '../../geometry/bounds.ts';
import { BoxTree } from '../../geometry/box-tree.ts';
import type { Convex } from '../../geometry/convex.ts';
import { raycastConvex } from '../../geometry/convex-queries.ts';
import { distance, lerp, normalize, scale, subtract, type Vec3 } from '../../geometry/vector.ts';
import { boundsOfHulls } from '../../structure/contacts.ts';
import type { Bar } from './data.ts';

/** As a share of the line: less than this is a graze, or rounding between two cells. */
const NOTHING = 1e-6;

interface Passage {
  readonly cell: number;
  readonly enter: number;
  readonly leave: number;
}

/** Follows each line through the cells, whose rows start at `firstCell`. An opening cuts a line into two bars. */
export function threadBars(
  lines: readonly (readonly [Vec3, Vec3])[],
  cells: readonly (readonly Convex[])[],
  firstCell: number,
): Bar[] {
  const tree = new BoxTree(packBounds(cells.map(boundsOfHulls)));
  return lines.flatMap(([from, to]) => {
    const length = distance(from, to);
    const direction = normalize(subtract(to, from));
    const passages = tree
      .overlapping(boundsOfPoints([...from, ...to]))
      .flatMap((cell) =>
        cells[cell].flatMap((hull): Passage[] => {
          const [near, far] = [raycastConvex(hull, from, direction), raycastConvex(hull, to, scale(direction, -1))];
          return near && far ? [{ cell, enter: near.distance / length, leave: 1 - far.distance / length }] : [];
        }),
      )
      .filter(({ enter, leave }) => leave - enter > NOTHING)
      .sort((a, b) => a.enter - b.enter || a.cell - b.cell);

    const runs: Passage[][] = [];
    for (const passage of passages) {
      const gap = passage.enter - (runs.at(-1)?.at(-1)?.leave ?? -1);
      if (gap > NOTHING) runs.push([passage]);
      // A line along a joint lies in the cells on both sides; one of them will do.
      else if (gap > -NOTHING) runs.at(-1)!.push(passage);
    }
    return runs.map((run): Bar => {
      const [start, end] = [run[0].enter, run.at(-1)!.leave];
      return {
        from: [...lerp(from, to, start)],
        to: [...lerp(from, to, end)],
        cells: Uint32Array.from(run, ({ cell }) => firstCell + cell),
        spans: Float64Array.from(
          run.flatMap(({ enter, leave }) => [enter, leave]),
          (share) => (share - start) / (end - start),
        ),
      };
    });
  });
}
