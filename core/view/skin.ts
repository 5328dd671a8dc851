import { DoubleSide, MeshDepthMaterial, MeshDistanceMaterial, type MeshStandardMaterial } from 'three';
import { OverrideTwins } from './override-pass.ts';
import { patchShader, placeParts, type ShaderPatch } from './part-shader.ts';
import type { PartState } from './part-state.ts';
import type { SkinMaterials } from './skin-materials.ts';

/** A material that follows the parts, with twins that do the same in the shadow passes and in a game's own. */
export class Skin {
  readonly material: MeshStandardMaterial;
  readonly depth = new MeshDepthMaterial();
  readonly distance = new MeshDistanceMaterial();
  readonly overrides: OverrideTwins;
  private readonly materials: SkinMaterials;

  constructor(material: MeshStandardMaterial, state: PartState, patches: readonly ShaderPatch[]) {
    this.material = material;
    // Imported shells are open, and an intact object has no inner faces to cast from.
    material.shadowSide = DoubleSide;
    placeParts(material, state, [...patches, state.marks.patch]);
    for (const each of [this.depth, this.distance]) placeParts(each, state, patches);
    this.overrides = new OverrideTwins(material, (shader) => patchShader(shader, state, patches, 'override'));
    this.materials = state.materials;
    this.materials.add(material);
  }

  dispose(): void {
    this.materials.living.delete(this.material);
    for (const each of [this.material, this.depth, this.distance, this.overrides]) each.dispose();
  }
}
