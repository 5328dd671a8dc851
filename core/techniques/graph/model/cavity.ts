import { boundsAround, boundsOfPoints, packBounds } from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import { heightOverConvex } from '../../../geometry/convex-queries.ts';
import { faceNormal, FaceTag, type Convex } from '../../../geometry/convex.ts';
import { intersectConvexes, splitConvex } from '../../../geometry/cutter.ts';
import { convexVolume } from '../../../geometry/measure.ts';
import type { Vec3 } from '../../../geometry/vector.ts';

/** A shard's hulls are cut until they hold no more of the cavity than this share of its volume, or there are this many. */
const SLACK = 0.1;
const MOST_HULLS = 64;
/** Of the faces that a hull could be cut along, this many are tried. */
const TRIES = 12;

/** The inside of a hollow model, as convex cells that do not overlap. A solid model has none. */
export class Cavity {
  readonly cells: readonly Convex[];
  /** The same, with each face tagged by its number. */
  private readonly numbered: readonly Convex[];
  private readonly tree: BoxTree;

  constructor(cells: readonly Convex[]) {
    this.cells = cells;
    this.numbered = cells.map((cell) => ({ ...cell, tags: [...cell.tags.keys()] }));
    this.tree = new BoxTree(packBounds(cells.map((cell) => boundsOfPoints(cell.vertices))));
  }

  contains(point: Vec3): boolean {
    return this.tree.overlapping(boundsAround(point, 0)).some((cell) => heightOverConvex(this.cells[cell], point) <= 0);
  }

  volumeWithin(hull: Convex): number {
    return this.overlapsOf(hull).reduce((sum, { volume }) => sum + volume, 0);
  }

  /** Hulls for what is left of these outside the cavity. `volume` is that of the shard which they wrap. */
  cutFrom(hulls: Convex[], volume: number): Convex[] {
    if (this.cells.length === 0) return hulls;
    const measure = (hull: Convex) => ({ hull, air: this.volumeWithin(hull), whole: convexVolume(hull) });
    let pieces = hulls.map(measure);
    for (let cuts = 0; pieces.length < MOST_HULLS && cuts < 4 * MOST_HULLS; cuts++) {
      if (pieces.reduce((sum, { air }) => sum + air, 0) <= SLACK * volume) break;
      const [worst, ...others] = pieces.toSorted((a, b) => b.air - a.air);
      const halves = this.split(worst.hull)?.map(measure) ?? [{ ...worst, air: 0 }];
      pieces = [...others, ...halves.filter(({ air, whole }) => whole - air > Math.min(volume / 1000, whole / 2))];
    }
    // Where the hulls ran out, a small gap in a wall does less harm than a block in the room.
    const walls = pieces.filter(({ air, whole }) => air < 0.8 * whole);
    return walls.length > 0 ? walls.map(({ hull }) => hull) : hulls;
  }

  private overlapsOf(hull: Convex): { cell: Convex; overlap: Convex; volume: number }[] {
    return this.tree.overlapping(boundsOfPoints(hull.vertices)).flatMap((row) => {
      const cell = this.numbered[row];
      const overlap = intersectConvexes(hull, cell);
      return overlap ? [{ cell, overlap, volume: convexVolume(overlap) }] : [];
    });
  }

  /** Along a face of the cell that it holds most of: the one that takes most off it. */
  private split(hull: Convex): Convex[] | undefined {
    const { cell, overlap } = this.overlapsOf(hull).reduce((best, each) => (each.volume > best.volume ? each : best));
    const faces = overlap.tags.filter((tag) => tag >= 0);
    const ways = faces
      .filter((_, at) => at % Math.ceil(faces.length / TRIES) === 0)
      .flatMap((face) => {
        const [near, far] = splitConvex(hull, faceNormal(cell, face), cell.planes[4 * face + 3], FaceTag.outer);
        return near && far ? [{ halves: [near, far], taken: convexVolume(far) }] : [];
      });
    return ways.sort((a, b) => b.taken - a.taken)[0]?.halves;
  }
}
