import type { GLTF } from '@gltf-transform/core';
import { clamp } from '../../geometry/vector.ts';
import { REPEAT, type MaterialDraft, type TextureDraft } from '../model-builder.ts';
import type { ModelFiles } from '../model-files.ts';
import type { ModelImage } from '../model.ts';
import { dataOf, pathOf } from './container.ts';
import { MAX_UV_SETS } from './primitive.ts';

const NEAREST = 9728;
/** How much of what lies behind it clear glass hides, as it is drawn by blending. */
const GLASS_OPACITY = 0.35;

interface SpecularGlossiness {
  diffuseFactor?: number[];
  diffuseTexture?: GLTF.ITextureInfo;
  glossinessFactor?: number;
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
  for (const [index, { uri, bufferView, name = `image ${index}` }] of (json.images ?? []).entries()) {
    const view = json.bufferViews?.[bufferView ?? -1];
    const start = view?.byteOffset ?? 0;
    const inside = view ? buffers[view.buffer]?.subarray(start, start + view.byteLength) : dataOf(uri ?? '');
    images.push(inside ? files.embeddedImage(String(name), inside) : await files.image(pathOf(uri ?? '')));
  }

  const textureOf = (info: GLTF.ITextureInfo | undefined): TextureDraft | undefined => {
    const texture = json.textures?.[info?.index ?? -1];
    const webp = texture?.extensions?.EXT_texture_webp as { source: number } | undefined;
    const image = images[texture?.source ?? -1] ?? images[webp?.source ?? -1];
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

function readMaterial(
  material: GLTF.IMaterial,
  textureOf: (info: GLTF.ITextureInfo | undefined) => TextureDraft | undefined,
): MaterialDraft {
  const { pbrMetallicRoughness: pbr = {}, extensions = {}, alphaMode } = material;
  const glossy = extensions.KHR_materials_pbrSpecularGlossiness as SpecularGlossiness | undefined;
  const glass = extensions.KHR_materials_transmission as { transmissionFactor?: number } | undefined;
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
    color: [r, g, b, alpha * (1 - clearness * (1 - GLASS_OPACITY))],
    metallic: glossy || lostMetal || extensions.KHR_materials_unlit ? 0 : (pbr.metallicFactor ?? 1),
    roughness: glossy ? 1 - (glossy.glossinessFactor ?? 1) : (pbr.roughnessFactor ?? 1),
    emissive: lostGlow ? [0, 0, 0] : [glowR, glowG, glowB],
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
