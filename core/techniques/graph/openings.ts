import { boundsOfPoints, grow, overlaps, type Bounds } from '../../geometry/bounds.ts';
import { boxConvex, facePolygon, FaceTag, type Convex } from '../../geometry/convex.ts';
import { intersectConvexes } from '../../geometry/cutter.ts';
import { Groups } from '../../geometry/groups.ts';
import type { Rectangle } from '../../geometry/openings.ts';
import { bondNeighbours, boundsOfHulls } from '../../structure/contacts.ts';

export const NOTHING_LEFT = 'its openings leave nothing of it. Make them smaller, or the block larger.';

/** In metres. */
const HAIR = 1e-6;

function boxOf({ x, y, width, height }: Rectangle): Bounds {
  return { min: [x - width / 2, y, -Infinity], max: [x + width / 2, y + height, Infinity] };
}

/** Trims a block's cells to the boxes around its openings, by clipping alone. */
export class Trimmer {
  private readonly holes: readonly Bounds[];
  private readonly solids: readonly { box: Bounds; hull: Convex }[];

  constructor(solids: readonly Bounds[], openings: readonly Rectangle[]) {
    this.holes = openings.map(boxOf);
    this.solids = solids.map((box) => ({ box, hull: boxConvex(box, FaceTag.seam) }));
  }

  /** The hulls of each separate part that is left. Undefined for a cell that no opening touches. */
  trim(cell: readonly Convex[]): Convex[][] | undefined {
    if (!this.holes.length || !cell.length) return undefined;
    const reach = grow(boundsOfHulls(cell), HAIR);
    const holes = this.holes.filter((hole) => overlaps(hole, reach));
    if (!holes.length) return undefined;
    const hulls = this.solids
      .filter(({ box }) => overlaps(box, reach))
      .flatMap((solid) => cell.flatMap((hull) => intersectConvexes(hull, solid.hull) ?? []))
      .map((hull) => ({
        ...hull,
        tags: hull.tags.map((tag, face) => (facesHole(hull, face, holes) ? FaceTag.outer : tag)),
      }));
    const groups = new Groups(hulls.length);
    for (const { a, b } of bondNeighbours(hulls.map((hull) => ({ hulls: [hull] })))) groups.join(a, b);
    return groups.list().map((members) => members.map((member) => hulls[member]));
  }
}

/** Whether any of the face is a reveal: the side, sill or head of an opening. */
function facesHole(hull: Convex, face: number, holes: readonly Bounds[]): boolean {
  const axis = [0, 1].find((each) => Math.abs(hull.planes[4 * face + each]) > 1 - 1e-12);
  if (axis === undefined) return false;
  const { min, max } = boundsOfPoints(facePolygon(hull, face).flat());
  const outside = min[axis] + HAIR * hull.planes[4 * face + axis];
  const other = 1 - axis;
  return holes.some(
    (hole) =>
      outside > hole.min[axis] &&
      outside < hole.max[axis] &&
      Math.min(max[other], hole.max[other]) - Math.max(min[other], hole.min[other]) > HAIR,
  );
}
