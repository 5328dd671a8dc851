import type { Model, ModelImage, ModelMaterial, ModelMesh, ModelTexture, TextureSlot } from './model.ts';
import { refusePastTriangleLimit } from './refusals.ts';
import { refuseNonFinite, type Surface } from './surface.ts';

export const REPEAT = 10497;
export const CLAMP = 33071;

export const PLAIN_MATERIAL: ModelMaterial = {
  name: 'plain',
  color: [0.6, 0.6, 0.6, 1],
  metallic: 0,
  roughness: 0.8,
  emissive: [0, 0, 0],
  alphaMode: 'OPAQUE',
  alphaCutoff: 0.5,
  doubleSided: false,
  textures: {},
};

/** Vertex colours multiply the material's, so they need a white one to show as painted. */
const PAINTED_MATERIAL: ModelMaterial = { ...PLAIN_MATERIAL, name: 'painted', color: [1, 1, 1, 1] };

export type TextureDraft = Partial<Omit<ModelTexture, 'image'>> & { readonly image: ModelImage };

/** What a file says of a material. The rest is plain. */
export type MaterialDraft = Partial<Omit<ModelMaterial, 'textures'>> & {
  readonly textures?: Partial<Record<TextureSlot, TextureDraft | undefined>>;
};

/** Numbers materials and images in the order that meshes use them, so that unused ones are left out. */
export class ModelBuilder {
  private readonly meshes: ModelMesh[] = [];
  private readonly materials = new Map<MaterialDraft | ModelMaterial, number>();
  private readonly finished: ModelMaterial[] = [];
  private readonly images: ModelImage[] = [];
  private triangles = 0;

  add(node: Pick<ModelMesh, 'path' | 'properties'>, surface: Surface, draft: MaterialDraft | undefined): void {
    if (surface.indices.length === 0) return;
    refusePastTriangleLimit((this.triangles += surface.indices.length / 3));
    refuseNonFinite(surface.positions);
    const plain = surface.colors ? PAINTED_MATERIAL : PLAIN_MATERIAL;
    let material = this.materials.get(draft ?? plain);
    if (material === undefined) {
      material = this.finished.push(draft ? this.finishMaterial(draft) : plain) - 1;
      this.materials.set(draft ?? plain, material);
    }
    // A texture cannot be drawn or exported without the coordinates that it names.
    const uvs = [...surface.uvs];
    for (const { uvSet } of Object.values(this.finished[material].textures)) {
      while (uvs.length <= uvSet) uvs.push(uvs[0] ?? new Float32Array((2 * surface.positions.length) / 3));
    }
    this.meshes.push({ ...surface, uvs, path: node.path, properties: node.properties, material });
  }

  finish(): Model {
    return { meshes: this.meshes, materials: this.finished, images: this.images };
  }

  private finishMaterial(draft: MaterialDraft): ModelMaterial {
    const textures: Partial<Record<TextureSlot, ModelTexture>> = {};
    for (const [slot, texture] of Object.entries(draft.textures ?? {})) {
      if (!texture) continue;
      if (!this.images.includes(texture.image)) this.images.push(texture.image);
      const image = this.images.indexOf(texture.image);
      textures[slot as TextureSlot] = { uvSet: 0, wrapS: REPEAT, wrapT: REPEAT, nearest: false, ...texture, image };
    }
    const { color, emissive, metallic, roughness, ...rest } = { ...PLAIN_MATERIAL, ...draft };
    return {
      ...rest,
      color: [share(color[0]), share(color[1]), share(color[2]), share(color[3] ?? 1)],
      emissive: [share(emissive[0]), share(emissive[1]), share(emissive[2])],
      metallic: share(metallic),
      roughness: share(roughness),
      textures,
    };
  }
}

/** Within 0 to 1, as glTF demands; 0 for what is not a number. */
function share(value: number): number {
  return value > 0 ? Math.min(value, 1) : 0;
}
