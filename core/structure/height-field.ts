import { applyMatrix, normalMatrix, transpose, type Mat3 } from '../geometry/affine.ts';
import { heightAt, type HeightGrid } from '../geometry/height-grid.ts';
import { applyPose, unapplyPose } from '../geometry/pose.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import type { BakedScene } from './scene.ts';

/** Solid ground, from its base up to heights between 0 and 1. */
export interface HeightField extends HeightGrid<Float32Array> {
  /** From the grid's own space, where x and z run from -0.5 to 0.5, to asset space. */
  readonly span: Mat3;
}

/** In shares of a field's height. What has sunk through a field that has no thickness is still within it. */
const UNDER_BASE = 0.05;

const intoGrid = memoize(({ span }: HeightField) => transpose(normalMatrix(span)));

/** For a point that is buried in the field, the place on the surface over it. Both are in asset space. */
export function surfaceOver(field: HeightField, point: Vec3): Vec3 | undefined {
  const [x, y, z] = applyMatrix(intoGrid(field), point);
  if (Math.abs(x) > 0.5 || Math.abs(z) > 0.5 || y < -UNDER_BASE) return undefined;
  const height = heightAt(field, x, z);
  return y < height ? applyMatrix(field.span, [x, height, z]) : undefined;
}

const terrainsOf = memoize(({ objects, assets }: BakedScene) =>
  objects.flatMap(({ asset }, object) => (assets[asset].heightField ? object : [])),
);

export function hasTerrain(scene: BakedScene): boolean {
  return terrainsOf(scene).length > 0;
}

/** A point in rest space, or if it is buried in terrain, the place on the surface over it. */
export function unburied(scene: BakedScene, point: Vec3): Vec3 {
  for (const object of terrainsOf(scene)) {
    const { asset, pose } = scene.objects[object];
    const over = surfaceOver(scene.assets[asset].heightField!, unapplyPose(pose, point));
    if (over) point = applyPose(pose, over);
  }
  return point;
}
