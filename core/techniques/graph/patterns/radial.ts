import { boundsCenter, boundsSize } from '../../../geometry/bounds.ts';
import { boxConvex, type Convex } from '../../../geometry/convex.ts';
import { clipConvex, splitConvex } from '../../../geometry/cutter.ts';
import { convexVolume } from '../../../geometry/measure.ts';
import { cosDegrees, sinDegrees } from '../../../geometry/portable-math.ts';
import { add, clamp, dot, subtract, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import { alongAxis, apportion, axesByLength, type Cells, type CutOrder } from './stock.ts';

/** The centre keeps this share of the pane from each edge, so that every ray has some glass to cross. */
const MARGIN = 0.05;

/** Rays from the first focus point, or the middle, and rings across each wedge that lie closer near the centre. */
export function cutRadial({ stock, count, focus, random }: CutOrder): Cells {
  const { bounds } = stock;
  const size = boundsSize(bounds);
  const [u, v] = axesByLength(bounds);
  const wanted = focus[0]?.center ?? boundsCenter(bounds);
  const inside = (axis: number): number =>
    clamp(wanted[axis], bounds.min[axis] + MARGIN * size[axis], bounds.max[axis] - MARGIN * size[axis]);
  const center: Vec3 = [inside(0), inside(1), inside(2)];
  const towards = (degrees: number): Vec3 => add(alongAxis(u, cosDegrees(degrees)), alongAxis(v, sinDegrees(degrees)));

  const rays = clamp(Math.round(Math.sqrt(4 * count)), 2, count);
  const start = random.between(0, 360);
  // No wedge may pass half a turn, or it would not be convex.
  const wander = rays > 3 ? 0.35 : 0;
  const angles = Array.from(
    { length: rays },
    (_, ray) => start + ((ray + random.between(-wander, wander)) * 360) / rays,
  );
  angles.push(angles[0] + 360);
  const behind = (piece: Convex, normal: Vec3): Convex => clipConvex(piece, normal, dot(normal, center))!;
  const wedges = angles
    .slice(1)
    .map((end, ray) => behind(behind(boxConvex(bounds), towards(angles[ray] - 90)), towards(end + 90)));

  const rings = apportion(
    count - rays,
    wedges.map((wedge) => Math.sqrt(convexVolume(wedge))),
  );
  const cells = wedges.flatMap((wedge, ray) => {
    const width = angles[ray + 1] - angles[ray];
    const outward = towards(angles[ray] + width * random.between(0.2, 0.8));
    let reach = 0;
    for (let i = 0; 3 * i < wedge.vertices.length; i++)
      reach = Math.max(reach, dot(outward, subtract(vectorAt(wedge.vertices, i), center)));
    const pieces: (Convex | undefined)[] = [];
    let rest: Convex | undefined = wedge;
    for (let ring = 1; rest && ring <= rings[ray]; ring++) {
      const share = (ring + random.between(-0.25, 0.25)) / (rings[ray] + 1);
      const [near, far] = splitConvex(rest, outward, dot(outward, center) + reach * share * Math.sqrt(share));
      pieces.push(near);
      rest = far;
    }
    return [...pieces, rest];
  });
  return { cells: cells.map((cell) => (cell ? [cell] : [])), tagged: false };
}
