import type { Material } from 'three';

/** The materials of one view's skins. Some are made only when damage needs them, and a game must hear of those too. */
export class SkinMaterials {
  readonly living = new Set<Material>();
  readonly listeners = new Set<(material: Material) => void>();

  add(material: Material): void {
    this.living.add(material);
    for (const listener of this.listeners) listener(material);
  }
}
