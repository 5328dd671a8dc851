import { IMAGE_SLOTS, type ImageSlot, type Material } from '../structure/materials.ts';
import { isRecord } from './json-text.ts';

export const TEXTURE_FIELDS = ['textures', 'innerTextures'] as const;
export type TextureField = (typeof TEXTURE_FIELDS)[number];

/** Paths relative to the level, and the metres across an image. */
export type Textures = Readonly<Partial<Record<ImageSlot, string>>> & { readonly size?: number };

/** A material as the level has it, which names its images. A baked one holds them. */
export type LevelMaterial = Material & Readonly<Partial<Record<TextureField, Textures>>>;

/** Metres across an image whose material does not say. */
export const USUAL_SIZE = 1;

/** An empty path takes away the image that a material would inherit. */
export const NO_TEXTURES: Textures = Object.fromEntries(IMAGE_SLOTS.map((slot) => [slot, '']));

/** A material's own textures over those of its base, image by image. Undefined where nothing is left. */
export function inheritTextures(base: Textures = {}, own: Textures = {}): Textures | undefined {
  const entries = [...IMAGE_SLOTS, 'size' as const]
    .map((name) => [name, own[name] ?? base[name]])
    .filter(([, value]) => value);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

const mapValues = (record: object, change: (value: unknown, name: string) => unknown) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

/** Changes the paths in a level's `materials`, which may hold anything. Gives the same value if none differs. */
export function withImages(materials: unknown, change: (path: string) => string): unknown {
  let differs = false;
  const ofSlot = (path: unknown, name: string): unknown => {
    if (typeof path !== 'string' || !path || !IMAGE_SLOTS.some((slot) => slot === name)) return path;
    const changed = change(path);
    differs ||= changed !== path;
    return changed;
  };
  const ofField = (value: unknown, name: string): unknown =>
    isRecord(value) && TEXTURE_FIELDS.some((field) => field === name) ? mapValues(value, ofSlot) : value;
  const after =
    isRecord(materials) && mapValues(materials, (each) => (isRecord(each) ? mapValues(each, ofField) : each));
  return differs ? after : materials;
}

export function imagesOf(materials: unknown): string[] {
  const paths = new Set<string>();
  withImages(materials, (path) => (paths.add(path), path));
  return [...paths];
}
