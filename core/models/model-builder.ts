import { applyAffine, applyMatrix, IDENTITY_AFFINE, type Affine } from '../geometry/affine.ts';
import { boundsCenter, boundsOfPoints, boundsSize, EMPTY_BOUNDS, unite, type Bounds } from '../geometry/bounds.ts';
import { add, length, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import { ruleFor } from './import-choices.ts';
import type { ModelFiles } from './model-files.ts';
import type { Model, ModelImage, ModelMaterial, ModelMesh, ModelTexture, TextureSlot } from './model.ts';
import { listNames, matchesName } from './names.ts';
import { refusePastTriangleLimit } from './refusals.ts';
import { joinSurfaces, refuseNonFinite, type Surface } from './surface.ts';
import { transformMesh } from './transform-model.ts';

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

/** Glass is drawn by blending, and even the clearest hides about a third of what lies behind it. */
export function glassOpacity(transmission: number): number {
  return 1 - 0.65 * transmission;
}

export type TextureDraft = Partial<Omit<ModelTexture, 'image'>> & { readonly image: ModelImage };

/** What a file says of a material. The rest is plain. */
export type MaterialDraft = Partial<Omit<ModelMaterial, 'textures'>> & {
  readonly textures?: Partial<Record<TextureSlot, TextureDraft | undefined>>;
};

export interface ReadModel {
  readonly model: Model;
  /** The point in the file that the model's positions are counted from. It is zero unless the model lies far from that. */
  readonly origin: Vec3;
}

/** A model that lies this many of its own sizes from the origin would lose its detail in 32-bit numbers. */
const FAR = 16;

interface Entry {
  /** Its `node` is anything that tells it from the file's other nodes, as names may be repeated. */
  readonly node: Pick<ModelMesh, 'path' | 'properties' | 'guide'> & { readonly node?: unknown };
  readonly surface: Surface;
  readonly material: number;
  readonly copies: readonly Affine[];
}

/** Numbers materials and images in the order that meshes use them, so that unused ones are left out. */
export class ModelBuilder {
  private readonly files: ModelFiles;
  private readonly entries: Entry[] = [];
  private readonly materials = new Map<MaterialDraft | ModelMaterial, number>();
  private readonly finished: ModelMaterial[] = [];
  private readonly images: ModelImage[] = [];
  private triangles = 0;

  constructor(files: ModelFiles) {
    this.files = files;
  }

  /** `placements` take the surface into the file's space, once for each copy of it. */
  add(node: Entry['node'], surface: Surface, draft?: MaterialDraft, placements = [IDENTITY_AFFINE]): void {
    if (surface.indices.length === 0) return;
    refusePastTriangleLimit((this.triangles += (placements.length * surface.indices.length) / 3));
    const plain = surface.colors ? PAINTED_MATERIAL : PLAIN_MATERIAL;
    let material = this.materials.get(draft ?? plain);
    if (material === undefined) {
      material = this.finished.push(this.overrule(draft ? this.finishMaterial(draft) : plain)) - 1;
      this.materials.set(draft ?? plain, material);
    }
    const copies = placements.map(({ linear, offset }) => ({
      linear,
      offset: add(offset, applyMatrix(linear, surface.origin ?? ZERO)),
    }));
    this.entries.push({ node, surface, material, copies });
  }

  finish(): ReadModel {
    const idle = (this.files.choices.fileMaterials ?? [])
      .map(({ match }) => match)
      .filter((match) => !this.finished.some(({ name }) => matchesName(match, name)));
    if (idle.length > 0) {
      const names = listNames(this.finished.map(({ name }) => name));
      this.files.warn(`"fileMaterials" names ${listNames(idle)}, which it does not have. It has ${names}.`);
    }
    const bounds = this.entries.map(roughBounds).reduce(unite, EMPTY_BOUNDS);
    const origin = length(boundsCenter(bounds)) > FAR * length(boundsSize(bounds)) ? boundsCenter(bounds) : ZERO;
    const meshes = this.files.choices.numbered
      ? this.numberedMeshes(origin)
      : this.entries.map((entry) => this.finishMesh(entry, origin));
    return { model: { meshes, materials: this.finished, images: this.images }, origin };
  }

  private numberedMeshes(origin: Vec3): ModelMesh[] {
    let count = 0;
    return [...groupBy(this.entries, ({ node }) => node.node).values()].flatMap((entries) => {
      const first = count;
      count += entries[0].copies.length;
      return entries.flatMap((entry) =>
        entry.copies.map((copy, at) => ({
          ...this.finishMesh({ ...entry, copies: [copy] }, origin),
          node: first + at,
        })),
      );
    });
  }

  private finishMesh({ node: { path, properties, guide }, surface, material, copies }: Entry, origin: Vec3): ModelMesh {
    const placed = copies.map(({ linear, offset }) =>
      transformMesh(surface, { linear, offset: subtract(offset, origin) }),
    );
    const { positions, normals, colors, indices, ...rest } = joinSurfaces(placed);
    refuseNonFinite(positions);
    // A texture cannot be drawn or exported without the coordinates that it names.
    const uvs = [...rest.uvs];
    for (const { uvSet } of Object.values(this.finished[material].textures)) {
      while (uvs.length <= uvSet) uvs.push(uvs[0] ?? new Float32Array((2 * positions.length) / 3));
    }
    return {
      positions,
      normals,
      uvs,
      ...(colors && { colors }),
      indices,
      path,
      properties,
      material,
      ...(guide && { guide }),
    };
  }

  private overrule(material: ModelMaterial): ModelMaterial {
    const { opacity } = ruleFor(material.name, this.files.choices);
    if (opacity === undefined) return material;
    const [r, g, b] = material.color;
    return { ...material, color: [r, g, b, opacity], alphaMode: opacity < 1 ? 'BLEND' : 'OPAQUE' };
  }

  private finishMaterial(draft: MaterialDraft): ModelMaterial {
    const { normalMap } = ruleFor(draft.name ?? '', this.files.choices);
    const textures: Partial<Record<TextureSlot, ModelTexture>> = {};
    for (const [slot, texture] of Object.entries(draft.textures ?? {})) {
      if (!texture || (slot === 'normal' && normalMap === false)) continue;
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

function roughBounds({ surface, copies }: Entry): Bounds {
  const { min, max } = boundsOfPoints(surface.positions);
  return boundsOfPoints(copies.flatMap((copy) => [...applyAffine(copy, min), ...applyAffine(copy, max)]));
}

/** Within 0 to 1, as glTF demands; 0 for what is not a number. */
function share(value: number): number {
  return value > 0 ? Math.min(value, 1) : 0;
}
