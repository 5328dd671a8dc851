import { DataArrayTexture, SRGBColorSpace } from 'three';
import { LOOKS, type SolidSurface } from './looks.ts';
import { SIDE } from './noise.ts';
import { paint, tiling, type Painting } from './painting.ts';

/** The surfaces in use, as layers of two array textures, so that one draw call can show any mix of them. */
export class SurfaceTextures {
  readonly uniforms: Record<'surfaceColors' | 'surfaceReliefs', { value: DataArrayTexture | null }> = {
    surfaceColors: { value: null },
    surfaceReliefs: { value: null },
  };
  private readonly layers: SolidSurface[] = [];

  layerOf(surface: SolidSurface): number {
    if (!this.layers.includes(surface)) this.layers.push(surface);
    return this.layers.indexOf(surface);
  }

  /** Paints the layers that were asked for since the last call. Left until drawing, so that it is done once. */
  update(): void {
    const { surfaceColors, surfaceReliefs } = this.uniforms;
    if (this.layers.length === (surfaceColors.value?.image.depth ?? 0)) return;
    this.dispose();
    surfaceColors.value = this.stack('colors');
    surfaceColors.value.colorSpace = SRGBColorSpace;
    surfaceReliefs.value = this.stack('reliefs');
  }

  dispose(): void {
    for (const { value } of Object.values(this.uniforms)) value?.dispose();
  }

  private stack(kind: keyof Painting): DataArrayTexture {
    const bytes = 4 * SIDE * SIDE;
    const texels = new Uint8Array(bytes * this.layers.length);
    this.layers.forEach((surface, layer) => texels.set(paint(LOOKS[surface])[kind], bytes * layer));
    return tiling(new DataArrayTexture(texels, SIDE, SIDE, this.layers.length));
  }
}
