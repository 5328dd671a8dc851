import { DataArrayTexture, SRGBColorSpace } from 'three';
import type { Look } from '../../looks/looks.ts';
import { SIDE } from '../../looks/noise.ts';
import { paint, type Painting } from '../../looks/painting.ts';
import { tiling } from './tiling.ts';

/** The looks in use, as layers of two array textures, so that one draw call can show any mix of them. */
export class SurfaceTextures {
  readonly uniforms: Record<'surfaceColors' | 'surfaceReliefs', { value: DataArrayTexture | null }> = {
    surfaceColors: { value: null },
    surfaceReliefs: { value: null },
  };
  private readonly layers: Look[] = [];

  layerOf(look: Look): number {
    if (!this.layers.includes(look)) this.layers.push(look);
    return this.layers.indexOf(look);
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
    this.layers.forEach((look, layer) => texels.set(paint(look)[kind], bytes * layer));
    return tiling(new DataArrayTexture(texels, SIDE, SIDE, this.layers.length));
  }
}
