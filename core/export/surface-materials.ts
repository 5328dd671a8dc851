import { encode } from 'fast-png';
import { aspectOf, colorOf, lookOf, plainRoughnessOf, tintOf, type Look } from '../looks/looks.ts';
import { SIDE } from '../looks/noise.ts';
import { paint } from '../looks/painting.ts';
import type { ModelImage, ModelMaterial, ModelTexture, TextureSlot } from '../models/model.ts';
import { PLAIN_MATERIAL, REPEAT } from '../models/model-builder.ts';
import { IMAGE_SLOTS, type Material } from '../structure/materials.ts';

const GLASS_OPACITY = 0.3;
const SHRUNK_SIDE = SIDE / 2;

const swatches = new Map<string, { image: ModelImage; roughness: number }>();

/** The painting of a look at half size, to keep the file small, and its mean roughness. */
function paintSwatch(look: Look, color: number): { image: ModelImage; roughness: number } {
  const { colors, reliefs } = paint(color === look.color ? look : { ...look, color });
  const data = new Uint8Array(3 * SHRUNK_SIDE * SHRUNK_SIDE);
  let roughness = 0;
  for (let texel = 0; texel < SHRUNK_SIDE * SHRUNK_SIDE; texel++) {
    const top = 8 * (Math.floor(texel / SHRUNK_SIDE) * SIDE + (texel % SHRUNK_SIDE));
    for (let i = top; i < top + 3; i++) {
      data[3 * texel + i - top] =
        (colors[i] + colors[i + 4] + colors[i + 4 * SIDE] + colors[i + 4 * SIDE + 4] + 2) >> 2;
    }
    roughness += reliefs[top + 2];
  }
  const bytes = encode({ width: SHRUNK_SIDE, height: SHRUNK_SIDE, channels: 3, data });
  return {
    image: { name: look.texture!, mimeType: 'image/png', bytes },
    roughness: +(roughness / (255 * SHRUNK_SIDE * SHRUNK_SIDE)).toFixed(2),
  };
}

const repeating = (image: number): ModelTexture => ({ image, uvSet: 0, wrapS: REPEAT, wrapT: REPEAT, nearest: false });

/** The author's files, as they are. glTF reads roughness from green and occlusion from red, which suits grey images. */
function imageTextures({ images: own }: Look): Pick<ModelMaterial, 'textures'> & { images: ModelImage[] } {
  const images: ModelImage[] = [];
  const textures: Partial<Record<TextureSlot, ModelTexture>> = {};
  for (const slot of IMAGE_SLOTS) {
    const image = own?.[slot];
    if (image) textures[slot === 'roughness' ? 'metallicRoughness' : slot] = repeating(images.push(image) - 1);
  }
  return { images, textures };
}

/** Turns a surface's texture coordinates, which run up and count in widths, into those of its glTF material. */
export function fitUvs(uvs: Float32Array, of: Material, inner: boolean): Float32Array {
  const { images } = lookOf(of, inner);
  const down = images && -aspectOf(images);
  return down ? uvs.map((value, at) => (at & 1 ? down * value : value)) : uvs;
}

/** One side of a material, as near to its procedural look as a plain glTF material comes. */
export function surfaceMaterial(of: Material, inner: boolean): { material: ModelMaterial; images: ModelImage[] } {
  const look = lookOf(of, inner);
  const color = colorOf(of, inner);
  const plain = { ...PLAIN_MATERIAL, name: inner ? `${of.id} inside` : of.id, doubleSided: false };
  if (!look.texture) {
    const [r, g, b] = color.toArray().map((value) => +value.toFixed(4));
    return { material: { ...plain, color: [r, g, b, GLASS_OPACITY], roughness: 0.05, alphaMode: 'BLEND' }, images: [] };
  }
  const metallic = look.metalness ?? 0;
  if (look.images) {
    const { images, textures } = imageTextures(look);
    const [r, g, b] = tintOf(of, inner)
      .toArray()
      .map((value) => +value.toFixed(4));
    const roughness = look.images.roughness ? 1 : plainRoughnessOf(look);
    return { material: { ...plain, color: [r, g, b, 1], metallic, roughness, textures }, images };
  }
  const key = `${look.texture} ${color.getHex()}`;
  if (!swatches.has(key)) swatches.set(key, paintSwatch(look, color.getHex()));
  const { image, roughness } = swatches.get(key)!;
  const textures = { color: repeating(0) };
  return { material: { ...plain, color: [1, 1, 1, 1], metallic, roughness, textures }, images: [image] };
}
