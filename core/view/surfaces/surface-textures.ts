import { DataArrayTexture, SRGBColorSpace } from 'three';
import { LOOKS, type Look } from '../../looks/looks.ts';
import { SIDE } from '../../looks/noise.ts';
import { paint, type Painting } from '../../looks/painting.ts';
import { ImageLayers } from './image-layers.ts';
import { tiling } from './tiling.ts';

/** The looks in use, as layers of two array textures, so that one draw call can show any mix of them. */
export class SurfaceTextures {
  readonly images: ImageLayers;
  readonly uniforms;
  private readonly painted: Record<'surfaceColors' | 'surfaceReliefs', { value: DataArrayTexture | null }> = {
    surfaceColors: { value: null },
    surfaceReliefs: { value: null },
  };
  private readonly layers: Look[] = [];

  constructor(onImage: () => void = () => {}) {
    this.images = new ImageLayers(onImage);
    this.uniforms = { ...this.painted, ...this.images.uniforms };
  }

  layerOf(look: Look): number {
    if (look.images) {
      // An image has no cracks of its own to open, and takes those of the first painted layer.
      if (this.layers.length === 0) this.layers.push(LOOKS.concrete);
      return this.images.layerOf(look);
    }
    if (!this.layers.includes(look)) this.layers.push(look);
    return this.layers.indexOf(look);
  }

  /** Paints the layers that were asked for since the last call. Left until drawing, so that it is done once. */
  update(): void {
    const { surfaceColors, surfaceReliefs } = this.painted;
    if (this.layers.length === (surfaceColors.value?.image.depth ?? 0)) return;
    for (const { value } of Object.values(this.painted)) value?.dispose();
    surfaceColors.value = this.stack('colors');
    surfaceColors.value.colorSpace = SRGBColorSpace;
    surfaceReliefs.value = this.stack('reliefs');
  }

  dispose(): void {
    for (const { value } of Object.values(this.painted)) value?.dispose();
    this.images.dispose();
  }

  private stack(kind: keyof Painting): DataArrayTexture {
    const bytes = 4 * SIDE * SIDE;
    const texels = new Uint8Array(bytes * this.layers.length);
    this.layers.forEach((look, layer) => texels.set(paint(look)[kind], bytes * layer));
    return tiling(new DataArrayTexture(texels, SIDE, SIDE, this.layers.length));
  }
}
