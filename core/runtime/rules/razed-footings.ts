import { Box3, Vector3 } from 'three';
import { boundsAround, grow, overlaps, poseBounds } from '../../geometry/bounds.ts';
import { composePoses, invertPose } from '../../geometry/pose.ts';
import { objectTree, sceneryTree } from '../../structure/asset-trees.ts';
import { GROUND } from '../../structure/bonds.ts';
import { groundLevel } from '../../structure/scene.ts';
import type { Rules } from './rules.ts';

/** A part that stands on scenery is bonded to the ground. Cuts those bonds of these objects whose scenery is gone. */
export function cutRazedFootings(rules: Rules, objects: readonly number[]): void {
  const { structure } = rules;
  for (const object of objects) {
    for (const other of neighboursOf(rules, object)) {
      if (structure.assetOfObject(other).scenery && rules.queries.shapeOf(other).razed)
        cutFootings(rules, object, other);
    }
  }
}

export function neighboursOf({ structure }: Rules, object: number): number[] {
  const near = grow(structure.scene.objects[object].bounds, 2 * structure.assetOfObject(object).reach);
  return objectTree(structure.scene)
    .overlapping(near)
    .filter((other) => other !== object);
}

function cutFootings({ structure, state }: Rules, object: number, razed: number): void {
  const { objects } = structure.scene;
  const margin = 2 * structure.assetOfObject(object).reach;
  const intoScenery = composePoses(invertPose(objects[razed].pose), objects[object].pose);
  const surface = sceneryTree(structure.assetOfObject(razed).scenery!);
  const touches = (part: number): boolean => {
    const { min, max } = poseBounds(intoScenery, grow(structure.boxOf(part), margin));
    const box = new Box3(new Vector3(...min), new Vector3(...max));
    return surface.shapecast({
      intersectsBounds: (node) => node.intersectsBox(box),
      intersectsTriangle: (triangle) => box.intersectsTriangle(triangle),
    });
  };
  for (const part of structure.partsOf(object)) {
    for (const bond of structure.bondsOf(part)) {
      if (structure.cut[bond] || structure.bondB[bond] !== GROUND || !structure.isOuterBond(bond)) continue;
      const { centroid, normal } = structure.patchOf(bond);
      const onPlane = centroid[1] <= groundLevel(structure.scene) + margin && normal[1] < -0.99;
      if (!onPlane && overlaps(boundsAround(centroid, margin), objects[razed].bounds) && touches(part))
        state.cut(bond, 'unsupported');
    }
  }
}
