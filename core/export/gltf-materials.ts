import { TextureInfo, type GLTF, type Material } from '@gltf-transform/core';
import { EXTTextureWebP, KHRMaterialsEmissiveStrength, KHRTextureTransform } from '@gltf-transform/extensions';
import type { ModelImage, ModelMaterial, ModelTexture, TextureSlot } from '../models/model.ts';
import type { GltfFile } from './gltf-file.ts';

const SLOT_NAMES = {
  color: 'BaseColor',
  normal: 'Normal',
  metallicRoughness: 'MetallicRoughness',
  occlusion: 'Occlusion',
  emissive: 'Emissive',
} as const satisfies Record<TextureSlot, string>;

function configure(file: GltfFile, info: TextureInfo, { uvSet, wrapS, wrapT, nearest, transform }: ModelTexture): void {
  info
    .setTexCoord(uvSet)
    .setWrapS(wrapS as GLTF.TextureWrapMode)
    .setWrapT(wrapT as GLTF.TextureWrapMode)
    .setMagFilter(nearest ? TextureInfo.MagFilter.NEAREST : TextureInfo.MagFilter.LINEAR)
    .setMinFilter(nearest ? TextureInfo.MinFilter.NEAREST : TextureInfo.MinFilter.LINEAR_MIPMAP_LINEAR);
  if (!transform) return;
  const moved = file.document.createExtension(KHRTextureTransform).createTransform();
  moved.setOffset([...transform.offset]).setRotation(transform.rotation);
  info.setExtension(KHRTextureTransform.EXTENSION_NAME, moved.setScale([...transform.scale]));
}

export function addMaterial(file: GltfFile, source: ModelMaterial, images: readonly ModelImage[]): Material {
  const material = file.document
    .createMaterial(source.name)
    .setBaseColorFactor([...source.color])
    .setEmissiveFactor([...source.emissive])
    .setMetallicFactor(source.metallic)
    .setRoughnessFactor(source.roughness)
    .setAlphaMode(source.alphaMode)
    .setAlphaCutoff(Math.max(source.alphaCutoff, 0))
    .setNormalScale(source.normalScale ?? 1)
    .setOcclusionStrength(source.occlusionStrength ?? 1)
    .setDoubleSided(source.doubleSided);
  if (source.emissiveStrength !== undefined && source.emissive.some(Boolean)) {
    const glow = file.document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
    material.setExtension(glow.extensionName, glow.setEmissiveStrength(source.emissiveStrength));
  }
  for (const [slot, name] of Object.entries(SLOT_NAMES)) {
    const texture = source.textures[slot as TextureSlot];
    if (!texture) continue;
    const image = images[texture.image];
    // glTF asks for this where a WebP texture has no PNG or JPEG to fall back on.
    if (image.mimeType === 'image/webp') file.document.createExtension(EXTTextureWebP).setRequired(true);
    material[`set${name}Texture`](file.texture(image));
    configure(file, material[`get${name}TextureInfo`]()!, texture);
  }
  return material;
}
