import { boundsAround, boundsSize, grow, overlaps, unite, type Bounds } from '../../geometry/bounds.ts';
import { applyPose, rotate, rotationAbout, unapplyPose } from '../../geometry/pose.ts';
import { add, cross, length, subtract, type Vec3 } from '../../geometry/vector.ts';
import { assetBounds, isInParts } from '../../structure/asset-trees.ts';
import type { BakedScene } from '../../structure/scene.ts';

/** What holds a hinge is its frame where it comes this near to what turns, in metres. */
const NEAR = 0.1;
/** So near the axis, a leaf may turn within its frame. In metres. */
const KNUCKLE = 0.15;
/** A leaf's edge may graze its frame by this much, in metres. */
const GRAZE = 0.01;
const STEP_DEGREES = 2;

export function boundsOfLeaf(scene: BakedScene, leaf: readonly number[]): Bounds {
  return leaf.map((object) => scene.objects[object].bounds).reduce(unite);
}

/** Those of a hinge's `holders` that its leaf does not collide with. */
export function frameOf(scene: BakedScene, leaf: readonly number[], holders: readonly number[]): number[] {
  const around = grow(boundsOfLeaf(scene, leaf), NEAR);
  return holders.filter((object) => overlaps(around, scene.objects[object].bounds));
}

function contains(scene: BakedScene, object: number, point: Vec3): boolean {
  const { asset, pose, bounds } = scene.objects[object];
  return overlaps(bounds, boundsAround(point, 0)) && isInParts(scene.assets[asset], unapplyPose(pose, point), 1e-6);
}

/** Corners, middles of edges and the centre, in the plane that halves the object's thinnest side. */
function feelersOf(scene: BakedScene, object: number): Vec3[] {
  const { asset, pose } = scene.objects[object];
  const bounds = assetBounds(scene.assets[asset]);
  const size = boundsSize(bounds);
  const thinnest = size.indexOf(Math.min(...size));
  const [xs, ys, zs] = size.map((side, axis) =>
    (axis === thinnest ? [side / 2] : [GRAZE, side / 2, side - GRAZE]).map((offset) => bounds.min[axis] + offset),
  );
  return xs
    .flatMap((x) => ys.flatMap((y) => zs.map((z) => applyPose(pose, [x, y, z]))))
    .filter((point) => contains(scene, object, point));
}

/**
 * A leaf does not collide with its frame, which may be a whole wall. So its limits, in degrees, are narrowed to where it
 * would run into that.
 */
export function hingeStops(
  scene: BakedScene,
  { a: leaf, b: holders }: { a: readonly number[]; b: readonly number[] },
  pivot: Vec3,
  axis: Vec3,
  limits: readonly [number, number] | undefined,
): readonly [number, number] | undefined {
  const frame = frameOf(scene, leaf, holders);
  if (frame.length === 0) return limits;
  const isInFrame = (point: Vec3): boolean => frame.some((object) => contains(scene, object, point));
  const arms = leaf
    .flatMap((object) => feelersOf(scene, object))
    .filter((point) => !isInFrame(point))
    .map((point) => subtract(point, pivot))
    .filter((arm) => length(cross(arm, axis)) > KNUCKLE);
  const stopBefore = (limit: number, way: number): number => {
    for (let degrees = STEP_DEGREES; degrees <= limit * way; degrees += STEP_DEGREES) {
      const turn = rotationAbout(axis, degrees * way);
      if (arms.some((arm) => isInFrame(add(pivot, rotate(turn, arm))))) return (degrees - STEP_DEGREES) * way;
    }
    return limit;
  };
  const [least, most] = limits ? [Math.min(...limits), Math.max(...limits)] : [-360, 360];
  // Limits that leave out the start are there to spring it open.
  if (least > 0 || most < 0) return limits;
  const stops = [stopBefore(least, -1), stopBefore(most, 1)] as const;
  return stops[0] === least && stops[1] === most ? limits : stops;
}
