import { Box3, Vector3 } from 'three';
import { boundsAround, grow, overlaps, poseBounds } from '../geometry/bounds.ts';
import { composePoses, invertPose } from '../geometry/pose.ts';
import { objectTree, sceneryTree } from '../structure/asset-trees.ts';
import { GROUND } from '../structure/bonds.ts';
import type { Simulation } from './simulation.ts';

/** A part that stands on scenery is bonded to the ground. Cuts those bonds of these objects whose scenery is gone. */
export function cutRazedFootings(simulation: Simulation, objects: readonly number[]): void {
  const { structure } = simulation;
  for (const object of objects) {
    for (const other of neighboursOf(simulation, object)) {
      if (structure.assetOfObject(other).scenery && simulation.behaviourOf(other).razed?.(other))
        cutFootings(simulation, object, other);
    }
  }
}

export function neighboursOf({ structure }: Simulation, object: number): number[] {
  const near = grow(structure.scene.objects[object].bounds, 2 * structure.assetOfObject(object).reach);
  return objectTree(structure.scene)
    .overlapping(near)
    .filter((other) => other !== object);
}

function cutFootings({ structure, collapse }: Simulation, object: number, razed: number): void {
  const { objects, settings } = structure.scene;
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
      const onPlane = settings.groundPlane && centroid[1] <= margin && normal[1] < -0.99;
      if (!onPlane && overlaps(boundsAround(centroid, margin), objects[razed].bounds) && touches(part))
        collapse.cut(bond, 'unsupported');
    }
  }
}
