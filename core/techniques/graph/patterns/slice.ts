import { boundsCenter, boundsOfPoints, boundsSize } from '../../../geometry/bounds.ts';
import { boxConvex, type Convex } from '../../../geometry/convex.ts';
import { splitConvex } from '../../../geometry/cutter.ts';
import { cubeRoot } from '../../../geometry/portable-math.ts';
import { clamp, dot, normalize, type Vec3 } from '../../../geometry/vector.ts';
import { apportion, axesByLength, type Cells, type CutOrder } from './stock.ts';

/** How far a cut may shift, and lean at each edge, as shares of the spacing. Small enough that no two cross. */
const SHIFT = 0.15;
const LEAN = 0.15;

/** How many slices to make along the first side, for pieces that are about as long as they are wide. */
function slicesAlong([long, middle = 0, short = 0]: number[], count: number): number {
  const side = Math.max(long / count, Math.sqrt((long * middle) / count), cubeRoot((long * middle * short) / count));
  return clamp(Math.round(long / side), 1, count);
}

/** Nearly parallel cuts across the longest side, then across each slice's next longest, then its shortest. */
export function cutSlices({ stock, count, random }: CutOrder): Cells {
  const slice = (piece: Convex, axes: number[], into: number): Convex[] => {
    if (into === 1) return [piece];
    const box = boundsOfPoints(piece.vertices);
    const size = boundsSize(box);
    const [axis, ...others] = axes;
    const counts = apportion(
      into,
      Array<number>(
        slicesAlong(
          axes.map((each) => size[each]),
          into,
        ),
      ).fill(1),
    );
    const spacing = size[axis] / counts.length;
    const pieces: Convex[] = [];
    let rest: Convex | undefined = piece;
    let done = 0;
    for (const share of counts) {
      if (!rest) break;
      done += share;
      const lean = (other: number): number =>
        other === axis ? 1 : (2 * random.between(-LEAN, LEAN) * Math.min(spacing, size[other])) / size[other];
      const normal = normalize([lean(0), lean(1), lean(2)]);
      const offset = box.min[axis] + (size[axis] * done) / into + random.between(-SHIFT, SHIFT) * spacing;
      const through = boundsCenter(box).with(axis, offset) as unknown as Vec3;
      const [cut, beyond]: (Convex | undefined)[] =
        done === into ? [rest] : splitConvex(rest, normal, dot(normal, through));
      if (cut) pieces.push(...slice(cut, others, share));
      rest = beyond;
    }
    return pieces;
  };
  return {
    cells: slice(boxConvex(stock.bounds), axesByLength(stock.bounds), count).map((cell) => [cell]),
    tagged: false,
  };
}
