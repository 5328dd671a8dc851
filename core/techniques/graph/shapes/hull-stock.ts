import { boundsOfPoints, boundsSize, packBounds, type Bounds } from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import { heightOverConvex } from '../../../geometry/convex-queries.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { intersectConvexes, splitConvex } from '../../../geometry/cutter.ts';
import { convexVolume, measureConvexes } from '../../../geometry/measure.ts';
import type { Random } from '../../../geometry/random.ts';
import { clamp, lerp, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import { boundsOfHulls } from '../../../structure/contacts.ts';
import { alongAxis, type Stock } from '../patterns/stock.ts';

/** How far a site may stray from the middle of its share towards a corner. */
const STRAY = 0.45;

/** Material that is given as disjoint hulls. */
export class HullStock implements Stock {
  readonly bounds: Bounds;
  readonly volume: number;
  private readonly hulls: readonly Convex[];
  private readonly tree: BoxTree;

  constructor(hulls: readonly Convex[]) {
    this.hulls = hulls;
    this.bounds = boundsOfHulls(hulls);
    this.volume = measureConvexes(hulls).volume;
    this.tree = new BoxTree(packBounds(hulls.map((hull) => boundsOfPoints(hull.vertices))));
  }

  contains(point: Vec3): boolean {
    return this.near({ min: point, max: point }).some((hull) => heightOverConvex(hull, point) <= 0);
  }

  /** What of a cell lies in the material. */
  trim(cell: readonly Convex[]): Convex[] {
    return cell.flatMap((hull) =>
      this.near(boundsOfPoints(hull.vertices)).flatMap((own) => intersectConvexes(hull, own) ?? []),
    );
  }

  /** Halves the material unevenly, again and again, until there is a share for each site. */
  spread(count: number, squash: Vec3, random: Random): Vec3[] {
    const sites: Vec3[] = [];
    const fill = (hulls: readonly Convex[], into: number): void => {
      if (into === 1) return void sites.push(siteIn(hulls, random));
      const box = boundsOfHulls(hulls);
      const sides = boundsSize(box).map((side, axis) => side * squash[axis]);
      const axis = sides.indexOf(Math.max(...sides));
      const { volume, centroid } = measureConvexes(hulls);
      const room = Math.min(centroid[axis] - box.min[axis], box.max[axis] - centroid[axis]);
      const at = centroid[axis] + room * random.between(-0.3, 0.3);
      const halves = hulls.map((hull) => splitConvex(hull, alongAxis(axis, 1), at));
      const [low, high] = [0, 1].map((side) => halves.flatMap((half) => half[side] ?? []));
      const first = clamp(Math.round((into * measureConvexes(low).volume) / volume), 1, into - 1);
      fill(low, first);
      fill(high, into - first);
    };
    if (count > 0) fill(this.hulls, count);
    return sites;
  }

  private near(box: Bounds): Convex[] {
    return this.tree
      .overlapping(box)
      .sort((a, b) => a - b)
      .map((index) => this.hulls[index]);
  }
}

function siteIn(hulls: readonly Convex[], random: Random): Vec3 {
  const middle = measureConvexes(hulls).centroid;
  const around = hulls.find((hull) => heightOverConvex(hull, middle) < 0);
  const hull = around ?? hulls.reduce((best, each) => (convexVolume(each) > convexVolume(best) ? each : best));
  const corner = vectorAt(hull.vertices, random.integer(0, hull.vertices.length / 3 - 1));
  return lerp(around ? middle : measureConvexes([hull]).centroid, corner, random.between(0, STRAY));
}
