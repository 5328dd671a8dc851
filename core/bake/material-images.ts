import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { parse } from 'pathe';
import { InputError } from '../input-error.ts';
import type { Problem, ResolvedLevel, ResolvedObject } from '../level/level.ts';
import { materialsNamedBy } from '../level/named-materials.ts';
import { quote } from '../level/spelling.ts';
import { TEXTURE_FIELDS, USUAL_SIZE, type LevelMaterial, type TextureField } from '../level/textures.ts';
import { LIMITS } from '../limits.ts';
import { extensionOf, TEXTURE_EXTENSIONS } from '../models/extensions.ts';
import type { FileSource } from '../models/file-source.ts';
import { findFile, isRemote } from '../models/find-file.ts';
import { meanColorOf, readTextureImage } from '../models/texture-image.ts';
import { IMAGE_SLOTS, type ImageSlot, type SurfaceImage, type SurfaceImages } from '../structure/materials.ts';
import { LOOK_KEY_MARK } from '../structure/scene.ts';
import type { BakeCache } from './bake-cache.ts';
import type { BakedObject } from './bake-object.ts';

type Sides = { outerImages?: SurfaceImages; innerImages?: SurfaceImages };

const digest = (content: Uint8Array | string): string => bytesToHex(sha256(content)).slice(0, 32);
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
    const key = baked.key + LOOK_KEY_MARK + digest(looks);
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
        const path = await this.find(source);
        code = 'bad-image';
        if (isUsed) images[slot] = await this.read(path, slot);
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

  private async find(source: string): Promise<string> {
    if (isRemote(source))
      throw new InputError(`${source} is a network address, and Spall fetches nothing. Copy it beside the level.`);
    if (!TEXTURE_EXTENSIONS.includes(extensionOf(source)))
      throw new InputError(`${source} is not a .png or .jpg file. Save the image as one of those.`);
    const path = await findFile(source, this.files);
    if (path === undefined) throw new InputError(`cannot find ${source}. Move the file back or use Relink.`);
    this.paths.add(path);
    return path;
  }

  private async read(path: string, slot: ImageSlot): Promise<SurfaceImage> {
    const refuse = (message: string, cause?: unknown) => new InputError(`${path}: ${message}`, { cause });
    const { size = 0, version } = (await this.files.stat(path)) ?? {};
    if (size > LIMITS.imageBytes)
      throw refuse(`it is larger than the limit of ${LIMITS.imageBytes / 2 ** 20} MB. Scale it down.`);
    const others = [...this.sizes].reduce((sum, [other, bytes]) => sum + (other === path ? 0 : bytes), 0);
    if (others + size > LIMITS.allImageBytes)
      throw refuse(
        `it takes the level's images past ${LIMITS.allImageBytes / 2 ** 20} MB, the limit. Scale some down.`,
      );
    this.sizes.set(path, size);

    const key = JSON.stringify([path, version, slot === 'color']);
    const known = this.cache.images.get(key);
    if (known) return known;
    const file = await this.files.read(path);
    try {
      const image = readTextureImage(file);
      const mean = slot === 'color' && { mean: meanColorOf(image) };
      return this.cache.images.set(key, { name: parse(path).name, digest: digest(image.bytes), ...image, ...mean });
    } catch (cause) {
      throw cause instanceof InputError ? refuse(cause.message, cause) : cause;
    }
  }

  /** Once for each file, however many materials inherit it. */
  private warn(code: string, message: string, image?: string): undefined {
    if (this.reported.has(image ?? '')) return;
    this.reported.add(image ?? '');
    this.problems.push({ severity: 'warning', code, message, field: 'materials', ...(image && { image }) });
  }
}
