import { DataArrayTexture, SRGBColorSpace } from 'three';
import { LIMITS } from '../../limits.ts';
import { aspectOf, lookOf, plainRoughnessOf, type Look } from '../../looks/looks.ts';
import { IMAGE_SLOTS, type SurfaceImage } from '../../structure/materials.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { tiling } from './tiling.ts';

/** Texels along a side of a layer. */
const SIDES = { least: 256, most: 2048 };
/** In all layers together, which is 270 MB on the GPU. With more surfaces, each gets fewer. */
const MOST_TEXELS = 6 * 2048 * 2048;

/** The layers of built-in looks count up from 0, and these down from -1. */
const asLayer = (slot: number): number => -1 - slot;

/**
 * Where `layer` is one of the author's, `showImages` puts its colour, and its slopes and roughness, in place of the
 * painted ones. `at` is in widths of the image, and the steps are its derivatives.
 */
export const IMAGES_GLSL = /* glsl */ `
  uniform mediump sampler2DArray imageColors, imageReliefs;
  uniform vec4 imageAspects[${LIMITS.texturedSurfaces / 4}];

  void showImages(vec2 at, vec2 stepX, vec2 stepY, float layer, inout vec3 color, inout vec4 relief) {
    if (layer > -0.5) return;
    int slot = int(-0.5 - layer);
    vec2 stretch = vec2(1.0, imageAspects[slot >> 2][slot & 3]);
    vec3 place = vec3(at * stretch, slot);
    vec4 bumps = textureGrad(imageReliefs, place, stepX * stretch, stepY * stretch);
    color = textureGrad(imageColors, place, stepX * stretch, stepY * stretch).rgb * (0.3 + 0.7 * bumps.a);
    relief.rgb = bumps.rgb;
  }
`;

/** Looks that differ only in size share a layer. */
function keyOf(look: Look): string {
  return [...IMAGE_SLOTS.map((slot) => look.images![slot]?.digest), plainRoughnessOf(look)].join();
}

function sideFor(looks: readonly Look[], depth: number): number {
  const images = looks.flatMap((look) => IMAGE_SLOTS.flatMap((slot) => look.images![slot] ?? []));
  const largest = Math.max(...images.map(({ width, height }) => Math.max(width, height)));
  let side = SIDES.least;
  while (side < Math.min(largest, SIDES.most) && 4 * side * side * depth <= MOST_TEXELS) side *= 2;
  return side;
}

/** RGBA, with the bottom row first. Undefined for an image that the browser cannot read. */
async function texelsOf({ bytes, mimeType, mean = 0x8080ff }: SurfaceImage, side: number) {
  try {
    const bitmap = await createImageBitmap(new Blob([bytes.slice()], { type: mimeType }), {
      colorSpaceConversion: 'none',
    });
    const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true })!;
    context.fillStyle = `#${mean.toString(16).padStart(6, '0')}`;
    context.fillRect(0, 0, side, side);
    // As a pattern, it is filtered across its edges and so leaves no seam.
    const pattern = context.createPattern(bitmap, 'repeat')!;
    pattern.setTransform({ a: side / bitmap.width, d: -side / bitmap.height });
    context.imageSmoothingQuality = side < bitmap.width ? 'high' : 'low';
    context.fillStyle = pattern;
    context.fillRect(0, 0, side, side);
    bitmap.close();
    return context.getImageData(0, 0, side, side).data;
  } catch {
    return undefined;
  }
}

/** The author's images, as layers of two array textures. They are apart from the painted looks, which are smaller. */
export class ImageLayers {
  readonly uniforms = {
    imageColors: { value: null as DataArrayTexture | null },
    /** The normal's x and y, roughness and occlusion. */
    imageReliefs: { value: null as DataArrayTexture | null },
    imageAspects: { value: new Float32Array(LIMITS.texturedSurfaces) },
  };
  /** Settles once the images of the scene are decoded. */
  ready: Promise<unknown> = Promise.resolve();
  /** The key of the look in each slot. Geometry names slots, so a look keeps its own while it is in the scene. */
  private slots: (string | undefined)[] = [];
  private readonly decoded = new Set<string>();
  private side = 0;
  private readonly onImage: () => void;

  constructor(onImage: () => void) {
    this.onImage = onImage;
  }

  layerOf(look: Look): number {
    return asLayer(Math.max(this.slots.indexOf(keyOf(look)), 0));
  }

  /** Broken faces are decoded now too, so that the first shot does not wait for them. */
  setScene({ assets }: BakedScene): void {
    const all = assets.flatMap(({ materials }) =>
      materials.flatMap((each) => [lookOf(each, false), lookOf(each, true)]),
    );
    const looks = new Map(all.filter(({ images }) => images).map((look) => [keyOf(look), look]));
    const added = [...looks.keys()].filter((key) => !this.slots.includes(key));
    if (added.length === 0) return;
    this.slots = this.slots.map((key) => (looks.has(key!) ? key : undefined));
    for (const key of added) {
      const slot = [...this.slots, undefined].indexOf(undefined);
      if (slot < LIMITS.texturedSurfaces) this.slots[slot] = key;
      this.decoded.delete(key);
    }
    this.slots.length = this.slots.findLastIndex(Boolean) + 1;
    this.resize(sideFor([...looks.values()], this.slots.length));
    const waiting = [...looks].filter(([key]) => this.slots.includes(key) && !this.decoded.has(key));
    for (const [key, look] of waiting) this.fillPlain(this.slots.indexOf(key), look);
    this.ready = this.ready.then(() => this.decode(waiting));
  }

  dispose(): void {
    this.slots = [];
    for (const { value } of this.arrays) value?.dispose();
  }

  private get arrays() {
    return [this.uniforms.imageColors, this.uniforms.imageReliefs];
  }

  private resize(side: number): void {
    for (const uniform of this.arrays) {
      const texels = new Uint8Array(4 * side * side * this.slots.length);
      if (side === this.side) texels.set(uniform.value!.image.data!.subarray(0, texels.length));
      uniform.value?.dispose();
      uniform.value = tiling(new DataArrayTexture(texels, side, side, this.slots.length));
    }
    this.uniforms.imageColors.value!.colorSpace = SRGBColorSpace;
    if (side !== this.side) this.decoded.clear();
    this.side = side;
  }

  private layersAt(slot: number): Uint8Array[] {
    const bytes = 4 * this.side * this.side;
    return this.arrays.map(({ value }) => (value!.image.data as Uint8Array).subarray(bytes * slot, bytes * (slot + 1)));
  }

  /** What shows until the images are decoded, and in place of those that the look lacks. */
  private fillPlain(slot: number, look: Look): void {
    const color = look.images!.color?.mean ?? 0xffffff;
    const texels = [
      Uint8Array.of(color >> 16, color >> 8, color, 255),
      Uint8Array.of(128, 128, 255 * plainRoughnessOf(look), 255),
    ];
    this.layersAt(slot).forEach(({ buffer, byteOffset, length }, array) =>
      new Uint32Array(buffer, byteOffset, length / 4).fill(new Uint32Array(texels[array].buffer)[0]),
    );
    this.uniforms.imageAspects.value[slot] = aspectOf(look.images!);
  }

  /** One look at a time, to bound the memory that it takes. A later scene may overtake it. */
  private async decode(looks: readonly (readonly [string, Look])[]): Promise<void> {
    for (const [key, { images }] of looks) {
      if (this.decoded.has(key) || !this.slots.includes(key)) continue;
      const { side } = this;
      const [color, normal, roughness, occlusion] = await Promise.all(
        IMAGE_SLOTS.map(async (slot) => images![slot] && texelsOf(images![slot], side)),
      );
      if (side !== this.side || !this.slots.includes(key)) continue;
      const [colors, reliefs] = this.layersAt(this.slots.indexOf(key));
      if (color) colors.set(color);
      // Roughness is green and occlusion red, as in glTF, so one packed image can serve as both.
      const channels = [
        [normal, 0],
        [normal, 1],
        [roughness, 1],
        [occlusion, 0],
      ] as const;
      channels.forEach(([texels, from], to) => {
        if (texels) for (let at = 0; at < texels.length; at += 4) reliefs[at + to] = texels[at + from];
      });
      this.decoded.add(key);
    }
    for (const { value } of this.arrays) value!.needsUpdate = true;
    this.onImage();
  }
}
