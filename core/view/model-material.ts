import { DoubleSide, FrontSide, MeshStandardMaterial } from 'three';
import type { Model, ModelMesh, TextureSlot } from '../models/model.ts';
import type { MapName, ModelTextures } from './model-textures.ts';

const MAPS: readonly (readonly [TextureSlot, MapName])[] = [
  ['color', 'map'],
  ['emissive', 'emissiveMap'],
  ['normal', 'normalMap'],
  ['metallicRoughness', 'metalnessMap'],
  ['metallicRoughness', 'roughnessMap'],
  ['occlusion', 'aoMap'],
];

/** For meshes that share a material. Give it back to `textures.release` when done. */
export function modelMaterial(
  model: Model,
  meshes: readonly ModelMesh[],
  textures: ModelTextures,
): MeshStandardMaterial {
  const source = model.materials[meshes[0].material];
  const blended = source.alphaMode === 'BLEND';
  const material = new MeshStandardMaterial({
    name: source.name,
    metalness: source.metallic,
    roughness: source.roughness,
    emissiveIntensity: source.emissiveStrength ?? 1,
    aoMapIntensity: source.occlusionStrength ?? 1,
    opacity: source.color[3],
    transparent: blended,
    depthWrite: !blended,
    alphaTest: source.alphaMode === 'MASK' ? source.alphaCutoff : 0,
    side: source.doubleSided ? DoubleSide : FrontSide,
    vertexColors: meshes.some((mesh) => mesh.colors),
  });
  material.color.fromArray(source.color);
  material.emissive.fromArray(source.emissive);
  // Without tangents three.js takes v as running up the image; in glTF it runs down.
  material.normalScale.set(1, -1).multiplyScalar(source.normalScale ?? 1);
  for (const [slot, name] of MAPS) {
    const texture = source.textures[slot];
    if (texture) textures.assign(material, name, texture, model.images[texture.image]);
  }
  return material;
}
