import { frameOf } from '../../runtime/state/hinge-stops.ts';
import { levelJoints } from '../../runtime/state/joints.ts';
import { jointObjects, type JointEntity } from '../../structure/joint-entities.ts';
import type { Structure } from '../../structure/structure.ts';
import { vector3, type Variant } from './variant.ts';

/** For the add-on's `hinges.gd`: the parts that each hinge ties, and its stops, as the runtime finds them. */
export function hingesData(structure: Structure): Variant[] {
  const { scene } = structure;
  return levelJoints(structure).flatMap(({ a, b, from, axis, limits, entity }) => {
    if (!axis) return [];
    const { a: leaf, b: holders } = jointObjects(scene, scene.entities[entity!] as JointEntity);
    const frame = Int32Array.from(leaf.length > 0 ? frameOf(scene, leaf, holders) : []);
    return { entity, a, b, pivot: vector3(from), axis: vector3(axis), limits, frame };
  });
}
