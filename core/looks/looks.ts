import { Color } from 'three';
import { memoize } from '../memoize.ts';
import type { Asset } from '../structure/asset.ts';
import { BRICK, ROOF_TILE, type Material, type SurfaceImages } from '../structure/materials.ts';

/** How a surface is drawn, by the view and in exports. */
export interface Look {
  /** One of `PAINTERS`. Without one the surface is clear, as glass is. */
  readonly texture?: string;
  /** Metres along a side of the texture. */
  readonly size: number;
  /** For masonry: the height of a course, in metres. */
  readonly course?: number;
  /** sRGB. */
  readonly color: number;
  /** The colour of grout or mortar. */
  readonly grout?: number;
  readonly metalness?: number;
  /** Its texture runs along the object's longest side, not up. */
  readonly grained?: boolean;
  /** A tint stays off its grout, and its texture covers a part that is cladding exactly once. */
  readonly glazed?: boolean;
  /** A stacked part is drawn as a filled sack of it. */
  readonly sewn?: boolean;
  /** What a break gives off, where that is not chips with dust. */
  readonly sheds?: 'chips' | 'grains';
  /** The author's own, which are drawn in place of the texture. */
  readonly images?: SurfaceImages;
}

export const BRICKS_ACROSS = 6;
export const ROOF_ROWS = 6;

/** By the names that materials give for their `outer` and `inner` surfaces. */
export const LOOKS: Readonly<Record<string, Look>> = {
  concrete: { texture: 'concrete', size: 2.4, color: 0xa5a39d },
  'broken-concrete': { texture: 'broken-concrete', size: 0.8, color: 0xa9a69e },
  tile: { texture: 'tile', size: 0.15, color: 0x47807e, grout: 0xc9c4b6, glazed: true },
  mortar: { texture: 'mortar', size: 0.6, color: 0xb3aea2 },
  brick: {
    texture: 'brick',
    size: BRICKS_ACROSS * BRICK.length,
    course: BRICK.course,
    color: 0x945a47,
    grout: 0xb3ab9c,
  },
  'broken-brick': { texture: 'broken-brick', size: 0.7, color: 0xa96b51, grout: 0xb9b0a0 },
  wood: { texture: 'wood', size: 1, color: 0xa2805a, grained: true },
  'split-wood': { texture: 'split-wood', size: 0.6, color: 0xd3b283, grained: true },
  glass: { size: 1, color: 0xa9d2d6, sheds: 'chips' },
  steel: { texture: 'steel', size: 1.6, color: 0xa9afb6, metalness: 0.7, grained: true, sheds: 'chips' },
  sacking: { texture: 'sacking', size: 0.45, color: 0xa59473, sewn: true },
  sand: { texture: 'sand', size: 0.5, color: 0xc9b184, sheds: 'grains' },
  stone: { texture: 'stone', size: 2.7, course: 0.3, color: 0xa79f8e, grout: 0x8a8478 },
  'broken-stone': { texture: 'broken-stone', size: 0.9, color: 0xb5ad9b },
  plaster: { texture: 'plaster', size: 2.4, color: 0xddd3bd },
  'roof-tile': { texture: 'roof-tile', size: ROOF_ROWS * ROOF_TILE.row, color: 0xa2543a },
  'broken-clay': { texture: 'broken-stone', size: 0.4, color: 0xb96f4c },
  earth: { texture: 'soil', size: 1.6, color: 0x77614a, sheds: 'grains' },
};

export function materialOf({ materials, parts }: Asset, part: number): Material {
  return materials[parts.materials[part]];
}

/** What is under an outside that is the same stuff right through. Any other pair of looks is a coat on a core. */
const INSIDES: Readonly<Record<string, string>> = {
  concrete: 'broken-concrete',
  brick: 'broken-brick',
  wood: 'split-wood',
  stone: 'broken-stone',
  'roof-tile': 'broken-clay',
};

function withImages(look: Look, images: SurfaceImages | undefined): Look {
  if (!images) return look;
  // Glass with an image is no longer clear.
  const { texture = 'steel', color, metalness, grained, sewn, sheds } = look;
  return { texture, size: images.size, color: images.color?.mean ?? color, metalness, grained, sewn, sheds, images };
}

const looksOf = memoize(({ outer, inner, outerImages, innerImages }: Material) => [
  withImages(LOOKS[outer], outerImages),
  withImages(LOOKS[inner], innerImages),
]);

export function lookOf(material: Material, inner: boolean): Look {
  return looksOf(material)[Number(inner)];
}

/** The width of a look's images over their height. */
export function aspectOf({ color, normal, roughness, occlusion }: SurfaceImages): number {
  const { width = 1, height = 1 } = color ?? normal ?? roughness ?? occlusion ?? {};
  return width / height;
}

/** For images that come with no roughness. */
export function plainRoughnessOf({ metalness }: Look): number {
  return metalness ? 0.45 : 0.85;
}

export function isClear(material: Material, inner: boolean): boolean {
  return !lookOf(material, inner).texture;
}

/** What one side of a material looks like from afar. Chips and dust take this colour. */
export function colorOf(material: Material, inner: boolean): Color {
  const { color, outer, outerImages } = material;
  const look = lookOf(material, inner);
  if (look.images?.color) return new Color(look.color).multiply(tintOf(material, inner));
  if (!inner) return new Color(color ?? look.color);
  const isThrough = material.inner === (INSIDES[outer] ?? outer) || isClear(material, true);
  if (!isThrough || !(color ?? outerImages?.color)) return new Color(look.color);
  const outside = colorOf(material, false);
  // A fresh break is a little paler than the weathered face, where there is room for that.
  const paler = outer === material.inner ? 1 : Math.min(1.15, 0.85 / Math.max(outside.r, outside.g, outside.b));
  return outside.multiplyScalar(Math.max(paler, 1));
}

/** The factor on a look's texture that gives it the material's colour. */
export function tintOf(material: Material, inner: boolean): Color {
  const look = lookOf(material, inner);
  if (look.images?.color) return new Color((!inner && material.color) || 0xffffff);
  const color = colorOf(material, inner);
  if (look.images || !look.texture) return color;
  const own = new Color(look.color);
  return color.setRGB(color.r / own.r, color.g / own.g, color.b / own.b);
}

/** A part of the material that the asset has most of. */
export const typicalPart = memoize(({ parts, materials }: Asset): number => {
  const volumes = materials.map(() => 0);
  parts.materials.forEach((material, row) => (volumes[material] += parts.volumes[row]));
  return Math.max(parts.materials.indexOf(volumes.indexOf(Math.max(...volumes))), 0);
});
