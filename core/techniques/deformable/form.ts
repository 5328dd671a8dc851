import type { Mesh } from '../../geometry/mesh/mesh.ts';
import { raycastMesh } from '../../geometry/mesh/raycast-mesh.ts';
import { InputError } from '../../input-error.ts';
import type { SceneReader } from '../behaviour.ts';
import { ONLY_CHIPS, type Form } from '../form.ts';
import type { DeformableData } from './data.ts';
import { dentedHulls, dentedPhysicsMesh } from './dented-shape.ts';
import { deepestDent } from './skinning.ts';

export function deformableForm(scene: SceneReader<DeformableData>): Form {
  return {
    /** Demolished metal leaves only chips: its hulls are not a shape worth drawing. */
    remains: () => ONLY_CHIPS,
    /** The entry is the offset of each vertex of the skeleton. */
    shapeOf(object, offsets) {
      const data = scene.dataOf(object);
      if (!offsets) return { raycast: (origin, direction) => raycastMesh(data.physics, origin, direction) };
      const within = (offset: number, i: number): boolean => Math.abs(offset) <= 2 * data.travel[i % 3];
      if (offsets.length !== data.skeleton.positions.length || !offsets.every(within)) {
        const { id } = scene.structure.scene.objects[object];
        throw new InputError(
          `the dents of "${id}" do not fit its skeleton. Use a record that was saved from this level.`,
        );
      }
      let skinned: Mesh | undefined;
      return {
        hulls: () => dentedHulls(data, offsets),
        raycast: (origin, direction) => raycastMesh((skinned ??= dentedPhysicsMesh(data, offsets)), origin, direction),
        dent: () => deepestDent(data, offsets),
      };
    },
  };
}
