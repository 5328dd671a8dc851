import { boundsOfPoints, grow, overlaps, type Bounds } from '../geometry/bounds.ts';
import { FaceTag, type Convex } from '../geometry/convex.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Asset } from '../structure/asset.ts';
import { BROKEN } from '../structure/holders.ts';

/** Metres within which a point lies on a face. */
export const TOUCH = 2e-4;

/** What lies round one hull. */
export interface Surroundings {
  /** Metres to the nearest break, roughly. */
  gapAt(point: Vec3): number;
  /** Of a point on a break: two parts that still hold together meet there, so it may not move. */
  isPinned(point: Vec3): boolean;
}

/** A hull of a part near the one that is drawn. */
export interface Neighbour {
  /** Its row in the asset. A part of another object, and the ground, have numbers below 0. */
  readonly part: number;
  readonly holder: number;
  readonly planes: ArrayLike<number>;
  readonly bounds: Bounds;
}

/** It gives up once the height is over `most`. */
function heightOver(planes: ArrayLike<number>, point: Vec3, most: number): number {
  let height = -Infinity;
  for (let at = 0; at < planes.length && height <= most; at += 4) {
    const over = planes[at] * point[0] + planes[at + 1] * point[1] + planes[at + 2] * point[2] - planes[at + 3];
    if (over > height) height = over;
  }
  return height;
}

function heightOverBox({ min, max }: Bounds, point: Vec3): number {
  const x = Math.max(min[0] - point[0], point[0] - max[0]);
  return Math.max(x, min[1] - point[1], point[1] - max[1], min[2] - point[2], point[2] - max[2]);
}

export function neighbourHulls(
  { parts: { hullStarts }, hulls }: Asset,
  parts: readonly number[],
  holderOf: (part: number) => number,
): Neighbour[] {
  const found: Neighbour[] = [];
  for (const part of parts) {
    for (let hull = hullStarts[part]; hull < hullStarts[part + 1]; hull++) {
      const planes = hulls.planes.subarray(4 * hulls.faceStarts[hull], 4 * hulls.faceStarts[hull + 1]);
      const corners = hulls.vertices.subarray(3 * hulls.vertexStarts[hull], 3 * hulls.vertexStarts[hull + 1]);
      found.push({ part, holder: holderOf(part), planes, bounds: boundsOfPoints(corners) });
    }
  }
  return found;
}

/** Round a hull of a part that stands or is in an island. Every part with another holder has broken away from it. */
export class PartSurroundings implements Surroundings {
  private readonly holder: number;
  private readonly reach: number;
  private readonly gone: readonly Neighbour[];
  private readonly touching: readonly Neighbour[];

  /** `neighbours` leaves out the part's own hulls. Gaps are measured up to `reach`. */
  constructor(hull: Convex, holder: number, neighbours: readonly Neighbour[], reach: number) {
    const bounds = boundsOfPoints(hull.vertices);
    const [near, close] = [grow(bounds, reach), grow(bounds, TOUCH)];
    this.holder = holder;
    this.reach = reach;
    this.gone = neighbours.filter((other) => other.holder !== holder && overlaps(other.bounds, near));
    this.touching = neighbours.filter((other) => other.holder !== BROKEN && overlaps(other.bounds, close));
  }

  gapAt(point: Vec3): number {
    let gap = this.reach;
    for (const { planes, bounds } of this.gone) {
      const outside = heightOverBox(bounds, point);
      if (outside < gap) gap = Math.min(gap, Math.max(outside, heightOver(planes, point, gap)));
      if (gap <= TOUCH) break;
    }
    return gap;
  }

  isPinned(point: Vec3): boolean {
    const met = this.touching.filter(({ planes }) => heightOver(planes, point, TOUCH) <= TOUCH);
    // Joins on the far side count too, or that side would hold a point that this one moves.
    return met.some((a) => a.holder === this.holder || met.some((b) => b.holder === a.holder && b.part !== a.part));
  }

  /** The point lay against another object or the ground, and has been torn from it. */
  isTorn(point: Vec3): boolean {
    return this.gone.some(({ part, planes }) => part < 0 && heightOver(planes, point, TOUCH) <= TOUCH);
  }

  /** The unbroken part of the same object that was across the break at this point. */
  partAcross(point: Vec3): number | undefined {
    return this.touching.find(({ part, planes }) => part >= 0 && heightOver(planes, point, TOUCH) <= TOUCH)?.part;
  }
}

/** Round a piece of rubble, which is broken on every side that is not outer. */
export function pieceSurroundings({ planes, tags }: Convex): Surroundings {
  return {
    isPinned: () => false,
    gapAt: ([x, y, z]) =>
      tags.reduce((gap, tag, face) => {
        const at = 4 * face;
        const depth = planes[at + 3] - planes[at] * x - planes[at + 1] * y - planes[at + 2] * z;
        return tag === FaceTag.outer ? gap : Math.min(gap, depth);
      }, Infinity),
  };
}
