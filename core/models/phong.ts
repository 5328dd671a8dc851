import type { Vec3 } from '../geometry/vector.ts';
import type { MaterialDraft, TextureDraft } from './model-builder.ts';

/** A material as OBJ and FBX describe it. */
export interface Phong {
  name: string;
  diffuse?: Vec3;
  emissive?: Vec3;
  opacity?: number;
  shininess?: number;
  roughness?: number;
  metallic?: number;
  /** The file has an opacity map, which is taken to be the colour texture's alpha. */
  cutOut?: boolean;
  textures: Partial<Record<'color' | 'normal' | 'emissive', TextureDraft>>;
}

export function materialFromPhong(phong: Phong): MaterialDraft {
  const { name, textures, opacity = 1, shininess = 0 } = phong;
  // Modelling programs show a texture in place of the colour, and some write black beside it.
  const diffuse = textures.color ? ([1, 1, 1] as const) : (phong.diffuse ?? [0.8, 0.8, 0.8]);
  return {
    name,
    color: [...diffuse, opacity],
    emissive: textures.emissive ? [1, 1, 1] : (phong.emissive ?? [0, 0, 0]),
    metallic: phong.metallic ?? 0,
    // The microfacet roughness with the same highlight as this exponent, but never a mirror: exporters overstate it.
    roughness: phong.roughness ?? Math.max(0.5, Math.sqrt(Math.sqrt(2 / (Math.max(shininess, 0) + 2)))),
    alphaMode: opacity < 1 ? 'BLEND' : phong.cutOut ? 'MASK' : 'OPAQUE',
    textures,
  };
}

/** Restates a texture's tiling for coordinates whose v runs down the image. */
export function tilingOf(offset: readonly number[], scale: readonly number[]): Pick<TextureDraft, 'transform'> {
  const [u = 0, v = 0] = offset;
  const [width = 1, height = 1] = scale;
  if (![u, v, width, height].every(Number.isFinite) || (u === 0 && v === 0 && width === 1 && height === 1)) return {};
  return { transform: { offset: [u, 1 - height - v], rotation: 0, scale: [width, height] } };
}
