import type { GLTF } from '@gltf-transform/core';
import { clamp } from '../../geometry/vector.ts';
import { glassOpacity, REPEAT, type MaterialDraft, type TextureDraft } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import type { ModelImage } from '../model.ts';
import { MAX_UV_SETS } from '../surface.ts';
import { dataOf, pathOf } from './container.ts';

const NEAREST = 9728;
const READ_EXTENSIONS = /^KHR_materials_(pbrSpecularGlossiness|transmission|emissive_strength|unlit)$/;

interface SpecularGlossiness {
  diffuseFactor?: number[];
  diffuseTexture?: GLTF.ITextureInfo;
  glossinessFactor?: number;
  specularGlossinessTexture?: GLTF.ITextureInfo;
}

interface TextureTransform {
  offset?: [number, number];
  rotation?: number;
  scale?: [number, number];
  texCoord?: number;
}

export async function readMaterials(
  json: GLTF.IGLTF,
  buffers: readonly (Uint8Array | undefined)[],
  files: ModelFiles,
): Promise<MaterialDraft[]> {
  const images: (ModelImage | undefined)[] = [];
  const spare = spareImages(json);
  for (const [index, { uri, bufferView, name = `image ${index}` }] of (json.images ?? []).entries()) {
    if (spare.has(index)) continue;
    const view = json.bufferViews?.[bufferView ?? -1];
    const start = view?.byteOffset ?? 0;
    const inside = view ? buffers[view.buffer]?.subarray(start, start + view.byteLength) : dataOf(uri ?? '');
    images[index] = await (inside ? files.embeddedImage(String(name), inside) : files.image(pathOf(uri ?? '')));
  }

  const textureOf = (info: GLTF.ITextureInfo | undefined): TextureDraft | undefined => {
    const texture = json.textures?.[info?.index ?? -1];
    const image = [texture?.source ?? -1, ...otherSources(texture)].map((source) => images[source]).find(Boolean);
    if (!info || !image) return undefined;
    const { wrapS = REPEAT, wrapT = REPEAT, magFilter } = json.samplers?.[texture?.sampler ?? -1] ?? {};
    const tiling = info.extensions?.KHR_texture_transform as TextureTransform | undefined;
    const { offset = [0, 0], rotation = 0, scale = [1, 1], texCoord = info.texCoord ?? 0 } = tiling ?? {};
    return {
      image,
      uvSet: clamp(texCoord | 0, 0, MAX_UV_SETS - 1),
      wrapS,
      wrapT,
      nearest: magFilter === NEAREST,
      ...(tiling && { transform: { offset, rotation, scale } }),
    };
  };
  return (json.materials ?? []).map((material) => readMaterial(material, textureOf));
}

/** The images that extensions offer in place of a texture's own. */
function otherSources(texture: GLTF.ITexture | undefined): number[] {
  return Object.values(texture?.extensions ?? {}).map((other) => (other as { source?: number }).source ?? -1);
}

/** KTX2 and AVIF images are not read, which loses nothing where a texture has another. */
function spareImages({ textures = [] }: GLTF.IGLTF): Set<number> {
  const spare = new Set<number>();
  for (const { source, extensions = {} } of textures) {
    const { EXT_texture_webp: webp, ...unread } = extensions;
    if (source !== undefined || webp) for (const image of otherSources({ extensions: unread })) spare.add(image);
  }
  for (const { source = -1 } of textures) spare.delete(source);
  return spare;
}

/** Says what of a material is not drawn as glTF would have it. */
export function noteMaterial({ name = '', extensions = {} }: GLTF.IMaterial, files: ModelFiles): void {
  const glossy = extensions.KHR_materials_pbrSpecularGlossiness as SpecularGlossiness | undefined;
  const glass = extensions.KHR_materials_transmission as { transmissionTexture?: unknown } | undefined;
  const lost = [
    ...Object.keys(extensions).filter((extension) => !READ_EXTENSIONS.test(extension)),
    ...(glossy?.specularGlossinessTexture ? ['its specular and glossiness texture'] : []),
    ...(glass?.transmissionTexture ? ['its transmission texture'] : []),
  ];
  if (lost.length > 0) files.note(`the material "${name}" is drawn without ${lost.join(', ')}.`);
  if (extensions.KHR_materials_unlit) {
    files.note(
      `the material "${name}" is unlit (KHR_materials_unlit), but is lit and shaded like the rest of the level.`,
    );
  }
}

/** Left out where it is 1, or no number. */
function factor(name: keyof MaterialDraft, value: unknown, least: number, most: number): MaterialDraft {
  return Number.isFinite(value) && value !== 1 ? { [name]: clamp(value as number, least, most) } : {};
}

function readMaterial(
  material: GLTF.IMaterial,
  textureOf: (info: GLTF.ITextureInfo | undefined) => TextureDraft | undefined,
): MaterialDraft {
  const { pbrMetallicRoughness: pbr = {}, extensions = {}, alphaMode } = material;
  const glossy = extensions.KHR_materials_pbrSpecularGlossiness as SpecularGlossiness | undefined;
  const glass = extensions.KHR_materials_transmission as { transmissionFactor?: number } | undefined;
  const glow = extensions.KHR_materials_emissive_strength as { emissiveStrength?: number } | undefined;
  const clearness = glass?.transmissionFactor ?? 0;
  const [r, g, b, alpha] = (glossy ? glossy.diffuseFactor : pbr.baseColorFactor) ?? [1, 1, 1, 1];
  const [glowR, glowG, glowB] = material.emissiveFactor ?? [0, 0, 0];
  const emissive = textureOf(material.emissiveTexture);
  const metallicRoughness = textureOf(pbr.metallicRoughnessTexture);
  // A factor that was meant to scale a missing texture would light up the whole surface, or turn it to metal.
  const lostGlow = material.emissiveTexture && !emissive;
  const lostMetal = pbr.metallicRoughnessTexture && !metallicRoughness;
  return {
    name: String(material.name ?? ''),
    color: [r, g, b, alpha * glassOpacity(clearness)],
    metallic: glossy || lostMetal || extensions.KHR_materials_unlit ? 0 : (pbr.metallicFactor ?? 1),
    roughness: glossy ? 1 - (glossy.glossinessFactor ?? 1) : (pbr.roughnessFactor ?? 1),
    emissive: lostGlow ? [0, 0, 0] : [glowR, glowG, glowB],
    ...factor('emissiveStrength', glow?.emissiveStrength, 0, Infinity),
    ...factor('normalScale', material.normalTexture?.scale, -Infinity, Infinity),
    ...factor('occlusionStrength', material.occlusionTexture?.strength, 0, 1),
    alphaMode: clearness > 0 || alphaMode === 'BLEND' ? 'BLEND' : alphaMode === 'MASK' ? 'MASK' : 'OPAQUE',
    alphaCutoff: material.alphaCutoff ?? 0.5,
    doubleSided: material.doubleSided === true,
    textures: {
      color: textureOf(glossy ? glossy.diffuseTexture : pbr.baseColorTexture),
      normal: textureOf(material.normalTexture),
      occlusion: textureOf(material.occlusionTexture),
      metallicRoughness,
      emissive,
    },
  };
}
