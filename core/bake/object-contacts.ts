import { Box3, Vector3 } from 'three';
import { boundsAt, boundsCenter, grow, poseBounds, type Bounds } from '../geometry/bounds.ts';
import { poseConvex, type Convex } from '../geometry/convex.ts';
import { movePatch, squarePatch, type Patch } from '../geometry/patch.ts';
import { applyPose, invertPose, rotate, type Pose } from '../geometry/pose.ts';
import { cubeRoot } from '../geometry/portable-math.ts';
import { DOWN, vectorAt, type Vec3 } from '../geometry/vector.ts';
import type { Model } from '../models/model.ts';
import { assetBounds, partTree, sceneryTree } from '../structure/asset-trees.ts';
import type { Asset } from '../structure/asset.ts';
import { GROUND } from '../structure/bonds.ts';
import { boundsOfHulls, footingPatch, TOUCH, touchingPatch } from '../structure/contacts.ts';
import { surfaceOver, type HeightField } from '../structure/height-field.ts';
import { hullsOfPart, Trait } from '../structure/parts.ts';

/** Where a part of one asset meets a part of another, or `GROUND`. In the first one's space. */
export interface Contact {
  readonly a: number;
  readonly b: number;
  readonly patch: Patch;
}

/** The bond of a corner or an edge that only touches the ground, in m². */
const POINT_AREA = TOUCH * TOUCH;

export function canJoin({ parts }: Asset, row: number): boolean {
  return !(parts.traits[row] & (Trait.cladding | Trait.prop));
}

function rowsNear(asset: Asset, bounds: Bounds, reach: number): number[] {
  return partTree(asset)
    .overlapping(grow(bounds, reach * (1 + 1e-6)))
    .filter((row) => canJoin(asset, row))
    .sort((first, second) => first - second);
}

/** `poseOfB` takes b's space into a's. */
export function contactsBetween(
  a: Asset,
  b: Asset,
  poseOfB: Pose,
  reach: number,
  findPatch = touchingPatch,
): Contact[] {
  const poseOfA = invertPose(poseOfB);
  const moved = new Map<number, Convex[]>();
  const hullsOfB = (row: number): Convex[] => {
    if (!moved.has(row))
      moved.set(
        row,
        hullsOfPart(b, row).map((hull) => poseConvex(hull, poseOfB)),
      );
    return moved.get(row)!;
  };
  return rowsNear(a, poseBounds(poseOfB, assetBounds(b)), reach).flatMap((rowA) => {
    const hulls = hullsOfPart(a, rowA);
    return rowsNear(b, poseBounds(poseOfA, boundsAt(a.parts.bounds, rowA)), reach).flatMap((rowB) => {
      const patch = findPatch(hulls, hullsOfB(rowB), reach);
      return patch ? [{ a: rowA, b: rowB, patch }] : [];
    });
  });
}

/** With the plane y = 0 of the space that `pose` leads to. */
export function groundContacts(asset: Asset, pose: Pose): Contact[] {
  const { min, max } = poseBounds(pose, assetBounds(asset));
  const back = invertPose(pose);
  return rowsNear(asset, poseBounds(back, { min, max: [max[0], 0, max[2]] }), asset.reach).flatMap((row) => {
    const hulls = hullsOfPart(asset, row).map((hull) => poseConvex(hull, pose));
    const box = boundsOfHulls(hulls);
    if (box.min[1] > asset.reach * (1 + 1e-6)) return [];
    const { min: low, max: high } = grow(box, 1 + asset.reach);
    const plane: Vec3[] = [
      [low[0], 0, low[2]],
      [low[0], 0, high[2]],
      [high[0], 0, high[2]],
      [high[0], 0, low[2]],
    ];
    const side = cubeRoot(asset.parts.volumes[row]);
    const [x, y, z] = boundsCenter(box);
    const patch =
      footingPatch(hulls, [plane], asset.reach) ??
      squarePatch([x, Math.min(y, 0), z], DOWN, y < 0 ? side * side : POINT_AREA);
    return [{ a: row, b: GROUND, patch: movePatch(patch, back) }];
  });
}

/** `pose` takes the scenery's space into the asset's. */
export function sceneryContacts(asset: Asset, scenery: Model, sceneryBounds: Bounds, pose: Pose): Contact[] {
  const back = invertPose(pose);
  return rowsNear(asset, poseBounds(pose, sceneryBounds), asset.reach).flatMap((row) => {
    const { min, max } = poseBounds(back, grow(boundsAt(asset.parts.bounds, row), 2 * asset.reach));
    const box = new Box3(new Vector3(...min), new Vector3(...max));
    const triangles: Vec3[][] = [];
    sceneryTree(scenery).shapecast({
      intersectsBounds: (node) => node.intersectsBox(box),
      intersectsTriangle: ({ a, b, c }) => {
        triangles.push([a, b, c].map((corner) => applyPose(pose, corner.toArray())));
      },
    });
    const patch = footingPatch(hullsOfPart(asset, row), triangles, asset.reach);
    return patch ? [{ a: row, b: GROUND, patch }] : [];
  });
}

/** Parts that lie wholly under a terrain's surface, and so have none of these contacts with it. `pose` is as above. */
export function buriedContacts(asset: Asset, field: HeightField, pose: Pose, touching: readonly Contact[]): Contact[] {
  const [back, down] = [invertPose(pose), rotate(pose.rotation, DOWN)];
  const held = new Set(touching.map(({ a }) => a));
  return Array.from(asset.parts.volumes).flatMap((volume, row) => {
    const centroid = vectorAt(asset.parts.centroids, row);
    if (held.has(row) || !canJoin(asset, row) || !surfaceOver(field, applyPose(back, centroid))) return [];
    const side = cubeRoot(volume);
    return { a: row, b: GROUND, patch: squarePatch(centroid, down, side * side) };
  });
}

/** A bond for a part that has no face to make one with, facing `normal`. */
export function tokenContact(
  asset: Asset,
  row: number,
  b: number,
  normal: Vec3,
  at = vectorAt(asset.parts.centroids, row),
): Contact {
  const side = cubeRoot(asset.parts.volumes[row]) / 2;
  return { a: row, b, patch: squarePatch(at, normal, side * side) };
}
