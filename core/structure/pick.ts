import { DoubleSide, Ray, Triangle, Vector3 } from 'three';
import { raycastPlanes, type RayHit } from '../geometry/convex-queries.ts';
import { conjugate, rotate, unapplyPose, type Pose } from '../geometry/pose.ts';
import { addScaled, dot, normalize, scale, type Vec3 } from '../geometry/vector.ts';
import type { Model } from '../models/model.ts';
import { objectTree, partTree, sceneryTree } from './asset-trees.ts';
import type { Asset, PartModel } from './asset.ts';
import type { BakedScene } from './scene.ts';

/** Stands in for a part where a ray meets scenery or the ground plane. */
export const NO_PART = -1;

export interface AssetHit extends RayHit {
  /** A row of the asset's parts, or `NO_PART`. */
  readonly row: number;
}

export interface Pick extends RayHit {
  /** Its id. */
  readonly object: string;
  /** Numbered through the scene, or `NO_PART`. */
  readonly part: number;
  readonly point: Vec3;
}

const ray = new Ray();
const triangle = new Triangle();
const scratch = new Vector3();

function aim(origin: Vec3, direction: Vec3): Ray {
  ray.origin.set(...origin);
  ray.direction.set(...direction);
  return ray;
}

function facing(normal: Vector3, direction: Vec3): Vec3 {
  const unit = normalize([normal.x, normal.y, normal.z]);
  return dot(unit, direction) > 0 ? scale(unit, -1) : unit;
}

export function nearer<Hit extends RayHit>(a: Hit | undefined, b: Hit | undefined): Hit | undefined {
  return !a || (b && b.distance < a.distance) ? b : a;
}

/** Against the part's own triangles if it has them, else its hulls. In asset space. */
export function raycastPart(asset: Asset, row: number, origin: Vec3, direction: Vec3): RayHit | undefined {
  if (asset.partModel) return raycastTriangles(asset.partModel, row, origin, direction);
  const [{ hullStarts }, { planes, faceStarts }] = [asset.parts, asset.hulls];
  let nearest: RayHit | undefined;
  for (let hull = hullStarts[row]; hull < hullStarts[row + 1]; hull++)
    nearest = nearer(nearest, raycastPlanes(planes, faceStarts[hull], faceStarts[hull + 1], origin, direction));
  return nearest;
}

function raycastTriangles({ meshes }: PartModel, row: number, origin: Vec3, direction: Vec3): RayHit | undefined {
  aim(origin, direction);
  let nearest: RayHit | undefined;
  for (const { positions, indices, triangleStarts } of meshes) {
    for (let corner = 3 * triangleStarts[row]; corner < 3 * triangleStarts[row + 1]; corner += 3) {
      triangle.a.fromArray(positions, 3 * indices[corner]);
      triangle.b.fromArray(positions, 3 * indices[corner + 1]);
      triangle.c.fromArray(positions, 3 * indices[corner + 2]);
      if (!ray.intersectTriangle(triangle.a, triangle.b, triangle.c, false, scratch)) continue;
      const distance = scratch.distanceTo(ray.origin);
      nearest = nearer(nearest, { distance, normal: facing(triangle.getNormal(scratch), direction) });
    }
  }
  return nearest;
}

function raycastScenery(scenery: Model, origin: Vec3, direction: Vec3, reach: number): AssetHit | undefined {
  const hit = sceneryTree(scenery).raycastFirst(aim(origin, direction), DoubleSide, 0, reach);
  return hit ? { distance: hit.distance, normal: facing(hit.face!.normal, direction), row: NO_PART } : undefined;
}

export type PartTest = (row: number, origin: Vec3, direction: Vec3) => RayHit | undefined;

/** The nearest hit on an asset at `pose`, with its normal in the ray's space. `test` gets the ray in asset space. It need find none past `reach`. */
export function raycastAsset(
  asset: Asset,
  pose: Pose,
  worldOrigin: Vec3,
  worldDirection: Vec3,
  { test, withScenery, reach }: { test?: PartTest; withScenery: boolean; reach: number },
): AssetHit | undefined {
  const origin = unapplyPose(pose, worldOrigin);
  const direction = rotate(conjugate(pose.rotation), worldDirection);
  let nearest = withScenery && asset.scenery ? raycastScenery(asset.scenery, origin, direction, reach) : undefined;
  if (test) {
    partTree(asset).raycast(origin, direction, nearest?.distance ?? reach, (row) => {
      const hit = test(row, origin, direction);
      nearest = nearer(nearest, hit && { distance: hit.distance, normal: hit.normal, row });
      return nearest?.distance ?? Infinity;
    });
  }
  return nearest && { distance: nearest.distance, normal: rotate(pose.rotation, nearest.normal), row: nearest.row };
}

/** Where a ray with a unit direction first meets each object of the intact scene, nearest first. */
export function pickScene(
  scene: BakedScene,
  origin: Vec3,
  direction: Vec3,
  isGone?: (part: number) => boolean,
): Pick[] {
  const picks: Pick[] = [];
  objectTree(scene).raycast(origin, direction, Infinity, (index) => {
    const { id, pose, firstPart } = scene.objects[index];
    const asset = scene.assets[scene.objects[index].asset];
    const test: PartTest = (row, ...ray) => (isGone?.(firstPart + row) ? undefined : raycastPart(asset, row, ...ray));
    const hit = raycastAsset(asset, pose, origin, direction, { test, withScenery: true, reach: Infinity });
    if (hit) {
      const { row, distance, normal } = hit;
      picks.push({
        object: id,
        part: row === NO_PART ? NO_PART : firstPart + row,
        point: addScaled(origin, direction, distance),
        normal,
        distance,
      });
    }
    return Infinity;
  });
  return picks.sort((a, b) => a.distance - b.distance);
}
