import { LinearFilter, LinearMipmapLinearFilter, RepeatWrapping, type Texture } from 'three';

/** Sets a data texture to repeat and to be filtered. */
export function tiling<Tiled extends Texture>(texture: Tiled): Tiled {
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 4;
  texture.needsUpdate = true;
  return texture;
}
