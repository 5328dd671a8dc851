import { Matrix4 } from 'three';
import {
  add,
  applyAffine,
  boundsCenter,
  boundsCorners,
  boundsSize,
  composeAffines,
  dot,
  normalize,
  subtract,
  type Affine,
  type Bounds,
  type Mat3,
  type Vec3,
} from '../../core/authoring.ts';

/** A box at any angle: `bounds` in a space of its own, which `world` places. */
export interface Box {
  readonly world: Affine;
  readonly bounds: Bounds;
}

// These index what `cornersOf` gives.
// prettier-ignore
export const BOX_EDGES = [[0, 1], [2, 3], [4, 5], [6, 7], [0, 2], [1, 3], [4, 6], [5, 7], [0, 4], [1, 5], [2, 6], [3, 7]];
// prettier-ignore
export const BOX_FACES = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

export const AXES = [0, 1, 2] as const;
export const AXIS_NAMES = ['x', 'y', 'z'] as const;

export function eachAxis(value: (axis: number) => number): Vec3 {
  return [value(0), value(1), value(2)];
}

export function onAxis(axis: number, value = 1): Vec3 {
  return eachAxis((each) => (each === axis ? value : 0));
}

/** The world axis that a direction is nearest to. */
export function mainAxis(direction: Vec3): number {
  const sizes = direction.map(Math.abs);
  return sizes.indexOf(Math.max(...sizes));
}

export function cornersOf({ world, bounds }: Box): Vec3[] {
  return boundsCorners(bounds).map((corner) => applyAffine(world, corner));
}

export function centerOf({ world, bounds }: Box): Vec3 {
  return applyAffine(world, boundsCenter(bounds));
}

export function axesOf({ linear }: Affine): Mat3 {
  return [normalize(linear[0]), normalize(linear[1]), normalize(linear[2])];
}

export function worldBoundsOf(box: Box): Bounds {
  const [x, y, z] = box.world.linear;
  const [width, height, depth] = boundsSize(box.bounds);
  const half = eachAxis(
    (axis) => (Math.abs(x[axis]) * width + Math.abs(y[axis]) * height + Math.abs(z[axis]) * depth) / 2,
  );
  const center = centerOf(box);
  return { min: subtract(center, half), max: add(center, half) };
}

export function moveBox(motion: Affine, { world, bounds }: Box): Box {
  return { world: composeAffines(motion, world), bounds };
}

/** The least and the most that the box reaches along a direction. */
export function spanOf(box: Box, direction: Vec3): [low: number, high: number] {
  const reaches = cornersOf(box).map((corner) => dot(corner, direction));
  return [Math.min(...reaches), Math.max(...reaches)];
}

export function matrixOf({ linear: [x, y, z], offset }: Affine): Matrix4 {
  return new Matrix4().fromArray([...x, 0, ...y, 0, ...z, 0, ...offset, 1]);
}
