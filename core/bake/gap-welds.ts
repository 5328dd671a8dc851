import { boundsAt, boundsCenter, poseBounds, type Bounds } from '../geometry/bounds.ts';
import { boxConvex, poseConvex, type Convex } from '../geometry/convex.ts';
import { nearestOnConvex, vertexMean } from '../geometry/convex-queries.ts';
import type { Pose } from '../geometry/pose.ts';
import { distance, lerp, normalize, subtract, type Vec3 } from '../geometry/vector.ts';
import { assetBounds } from '../structure/asset-trees.ts';
import type { Asset } from '../structure/asset.ts';
import { GROUND } from '../structure/bonds.ts';
import { facingPatch, TOUCH } from '../structure/contacts.ts';
import { hullsOfPart } from '../structure/parts.ts';
import { canJoin, contactsBetween, tokenContact, type Contact } from './object-contacts.ts';

/** Rounds of stepping from one hull's nearest point to the other's. */
const APPROACHES = 8;

/** Joins two assets that do not touch: over the faces that look at each other across the gap, or else at the nearest parts. */
export function contactsAcrossGap(a: Asset, b: Asset, poseOfB: Pose): Contact[] {
  const around = poseBounds(poseOfB, assetBounds(b));
  if (b.parts.count === 0) return contactsToGround(a, boxConvex(around));

  const boxOfB = (row: number): Bounds => poseBounds(poseOfB, boundsAt(b.parts.bounds, row));
  const rowA = nearestRow(a, (row) => boundsAt(a.parts.bounds, row), around);
  const rowB = rowA === undefined ? undefined : nearestRow(b, boxOfB, boundsAt(a.parts.bounds, rowA));
  if (rowA === undefined || rowB === undefined) return [];
  const [from, to] = nearestPoints(hullsOfPart(a, rowA)[0], poseConvex(hullsOfPart(b, rowB)[0], poseOfB));
  const facing = contactsBetween(a, b, poseOfB, distance(from, to) + TOUCH, facingPatch);
  return facing.length > 0 ? facing : [tokenContact(a, rowA, rowB, normalize(subtract(to, from)), lerp(from, to, 0.5))];
}

/** Holds the asset's nearest part to something fixed, which is given in the asset's space. */
export function contactsToGround(asset: Asset, fixed: Convex): Contact[] {
  const target = nearestOnConvex(fixed, boundsCenter(assetBounds(asset)));
  const row = nearestRow(asset, (each) => boundsAt(asset.parts.bounds, each), { min: target, max: target });
  if (row === undefined) return [];
  const [from, to] = nearestPoints(hullsOfPart(asset, row)[0], fixed);
  return [tokenContact(asset, row, GROUND, normalize(subtract(to, from)), from)];
}

function nearestRow(asset: Asset, boxOf: (row: number) => Bounds, target: Bounds): number | undefined {
  let nearest: number | undefined;
  let least = Infinity;
  for (let row = 0; row < asset.parts.count; row++) {
    if (!canJoin(asset, row)) continue;
    const box = boxOf(row);
    const gaps = [0, 1, 2].map((axis) =>
      Math.max(box.min[axis] - target.max[axis], target.min[axis] - box.max[axis], 0),
    );
    // Of parts that are equally near, the one most in line.
    const apart =
      distance([gaps[0], gaps[1], gaps[2]], [0, 0, 0]) + 1e-6 * distance(boundsCenter(box), boundsCenter(target));
    if (apart < least) [nearest, least] = [row, apart];
  }
  return nearest;
}

function nearestPoints(a: Convex, b: Convex): [Vec3, Vec3] {
  let [from, to] = [vertexMean(a), vertexMean(b)];
  for (let round = 0; round < APPROACHES; round++) {
    from = nearestOnConvex(a, to);
    to = nearestOnConvex(b, from);
  }
  return [from, to];
}
