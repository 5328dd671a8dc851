import { DoubleSide, MeshDepthMaterial, MeshDistanceMaterial, type MeshStandardMaterial } from 'three';
import { placeParts, type ShaderPatch } from './part-shader.ts';
import type { PartState } from './part-state.ts';

/** A material that follows the parts, with twins that do the same in the shadow passes. */
export class Skin {
  readonly material: MeshStandardMaterial;
  readonly depth = new MeshDepthMaterial();
  readonly distance = new MeshDistanceMaterial();

  constructor(material: MeshStandardMaterial, state: PartState, patches: readonly ShaderPatch[]) {
    this.material = material;
    // Imported shells are open, and an intact object has no inner faces to cast from.
    material.shadowSide = DoubleSide;
    for (const each of [material, this.depth, this.distance]) placeParts(each, state, patches);
  }

  dispose(): void {
    for (const each of [this.material, this.depth, this.distance]) each.dispose();
  }
}
