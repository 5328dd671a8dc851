import { Box3, Vector3 } from 'three';
import { boundsAround, grow, overlaps, poseBounds } from '../geometry/bounds.ts';
import { composePoses, invertPose } from '../geometry/pose.ts';
import { objectTree, sceneryTree } from './asset-trees.ts';
import { GROUND } from './bonds.ts';
import { groundLevel } from './scene.ts';
import type { Structure } from './structure.ts';

export function neighboursOf(structure: Structure, object: number): number[] {
  const near = grow(structure.scene.objects[object].bounds, 2 * structure.assetOfObject(object).reach);
  return objectTree(structure.scene)
    .overlapping(near)
    .filter((other) => other !== object);
}

/** A part that stands on scenery is bonded to the ground. Gives those bonds of an object, on the scenery of `base`. */
export function footingsOn(structure: Structure, object: number, base: number): number[] {
  const { objects } = structure.scene;
  const margin = 2 * structure.assetOfObject(object).reach;
  const intoScenery = composePoses(invertPose(objects[base].pose), objects[object].pose);
  const surface = sceneryTree(structure.assetOfObject(base).scenery!);
  const touches = (part: number): boolean => {
    const { min, max } = poseBounds(intoScenery, grow(structure.boxOf(part), margin));
    const box = new Box3(new Vector3(...min), new Vector3(...max));
    return surface.shapecast({
      intersectsBounds: (node) => node.intersectsBox(box),
      intersectsTriangle: (triangle) => box.intersectsTriangle(triangle),
    });
  };
  return structure.partsOf(object).flatMap((part) =>
    [...structure.bondsOf(part)].filter((bond) => {
      if (structure.bondB[bond] !== GROUND || !structure.isOuterBond(bond)) return false;
      const { centroid, normal } = structure.patchOf(bond);
      const onPlane = centroid[1] <= groundLevel(structure.scene) + margin && normal[1] < -0.99;
      return !onPlane && overlaps(boundsAround(centroid, margin), objects[base].bounds) && touches(part);
    }),
  );
}
