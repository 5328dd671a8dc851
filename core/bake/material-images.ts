import { parse } from 'pathe';
import { InputError } from '../input-error.ts';
import type { Problem, ResolvedLevel, ResolvedObject } from '../level/level.ts';
import { materialsNamedBy } from '../level/named-materials.ts';
import { quote } from '../level/spelling.ts';
import { TEXTURE_FIELDS, USUAL_SIZE, type LevelMaterial, type TextureField } from '../level/textures.ts';
import { LIMITS } from '../limits.ts';
import { TEXTURE_EXTENSIONS } from '../models/extensions.ts';
import type { FileSource } from '../models/file-source.ts';
import { findSource, type SourceFile } from '../models/source-file.ts';
import { meanColorOf, readTextureImage } from '../models/texture-image.ts';
import { IMAGE_SLOTS, type ImageSlot, type SurfaceImage, type SurfaceImages } from '../structure/materials.ts';
import { LOOK_KEY_MARK } from '../structure/scene.ts';
import type { BakeCache } from './bake-cache.ts';
import type { BakedObject } from './bake-object.ts';
import { contentKey } from './digest.ts';
import { decodeFile, refuseLargerThan } from './image-files.ts';

type Sides = { outerImages?: SurfaceImages; innerImages?: SurfaceImages };

const NO_IMAGE = 'is not a .png or .jpg file. Save the image as one of those.';

const idsIn = ({ id, kind, fields }: ResolvedObject): string[] =>
  materialsNamedBy({ ...fields, id, kind }).map((named) => named.id.normalize());

/** The level as its bakers see it. They know of no image, so a texture can change no crack and costs no new bake. */
export function withoutTextures(level: ResolvedLevel): ResolvedLevel {
  const bare = ({ textures: _outer, innerTextures: _inner, ...material }: LevelMaterial) => material;
  return { ...level, materials: new Map([...level.materials].map(([id, material]) => [id, bare(material)])) };
}

/** Reads the images of a level's materials, and puts them on assets that were baked without. */
export class MaterialImages {
  readonly problems: Problem[] = [];
  /** The files that were found, as the disk spells them. */
  readonly paths = new Set<string>();
  private readonly files: FileSource;
  private readonly cache: BakeCache;
  private readonly sides = new Map<string, Sides>();
  private readonly reported = new Set<string>();
  private readonly sizes = new Map<string, number>();
  private surfaces = 0;

  constructor(files: FileSource, cache: BakeCache) {
    this.files = files;
    this.cache = cache;
  }

  /** The images of a material that nothing is made of are only looked for. */
  async load({ materials, objects }: ResolvedLevel, signal?: AbortSignal): Promise<void> {
    const textured = [...materials].filter(([, material]) => material.textures ?? material.innerTextures);
    const used = new Set(textured.length > 0 ? objects.flatMap(idsIn) : []);
    for (const [id, material] of textured.sort(([a], [b]) => Number(used.has(b)) - Number(used.has(a)))) {
      signal?.throwIfAborted();
      const sides: Sides = {};
      for (const field of TEXTURE_FIELDS) {
        const images = await this.loadSide(material, field, used.has(id));
        if (images) sides[field === 'textures' ? 'outerImages' : 'innerImages'] = images;
      }
      if (sides.outerImages ?? sides.innerImages) this.sides.set(id, sides);
    }
  }

  dress(object: ResolvedObject, baked: BakedObject): BakedObject {
    const ids = this.sides.size > 0 ? idsIn(object) : [];
    const sides = baked.asset.materials.map(({ id }) => (ids.includes(id) ? this.sides.get(id) : undefined));
    if (!sides.some(Boolean)) return baked;
    const looks = JSON.stringify(sides, (name, value) => (name === 'bytes' ? undefined : value));
    const key = baked.key + LOOK_KEY_MARK + contentKey(looks);
    const { asset } = this.cache.assets.obtain(key, () => ({
      asset: { ...baked.asset, materials: baked.asset.materials.map((each, at) => ({ ...each, ...sides[at] })) },
    }));
    return { ...baked, key, asset };
  }

  private async loadSide(material: LevelMaterial, field: TextureField, isUsed: boolean) {
    const { size = USUAL_SIZE, ...sources } = material[field] ?? {};
    const images: Partial<Record<ImageSlot, SurfaceImage>> = {};
    for (const slot of IMAGE_SLOTS) {
      const source = sources[slot];
      if (source === undefined) continue;
      let code = 'missing-image';
      try {
        const file = await findSource(source, this.files, TEXTURE_EXTENSIONS, NO_IMAGE);
        this.paths.add(file.path);
        code = 'bad-image';
        if (isUsed) images[slot] = await this.read(file, slot === 'color');
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.warn(code, `material ${quote(material.id)}: ${field}.${slot}: ${error.message}`, source);
      }
    }
    // Without the colour that they were made for, the others would look worse than the built-in surface.
    if (Object.keys(images).length === 0 || (sources.color && !images.color)) return undefined;
    if (++this.surfaces <= LIMITS.texturedSurfaces) return { size, ...images };
    const limit = `more than ${LIMITS.texturedSurfaces} surfaces have images, which is the limit`;
    return this.warn('bad-image', `material ${quote(material.id)} is drawn plain: ${limit}. Use fewer materials.`);
  }

  private read(file: SourceFile, isColor: boolean): Promise<SurfaceImage> {
    const { path, size } = file;
    refuseLargerThan(LIMITS.imageBytes, file);
    const others = [...this.sizes].reduce((sum, [other, bytes]) => sum + (other === path ? 0 : bytes), 0);
    if (others + size > LIMITS.allImageBytes) {
      const limit = `${LIMITS.allImageBytes / 2 ** 20} MB, the limit`;
      throw new InputError(`${path}: it takes the level's images past ${limit}. Scale some down.`);
    }
    this.sizes.set(path, size);
    const decode = (bytes: Uint8Array): SurfaceImage => {
      const image = readTextureImage(bytes);
      const mean = isColor && { mean: meanColorOf(image) };
      return { name: parse(path).name, digest: contentKey(image.bytes), ...image, ...mean };
    };
    return decodeFile(file, this.files, this.cache.images, decode, isColor);
  }

  /** Once for each file, however many materials inherit it. */
  private warn(code: string, message: string, image?: string): undefined {
    if (this.reported.has(image ?? '')) return;
    this.reported.add(image ?? '');
    this.problems.push({ severity: 'warning', code, message, field: 'materials', ...(image && { image }) });
  }
}
