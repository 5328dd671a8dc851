import { mapTexels, type TexelMap } from './texel-map.ts';
import { unwrap, type Surface, type Unwrapped } from './unwrap.ts';

export interface Charted {
  readonly unwrapped: Unwrapped;
  readonly texels: TexelMap;
}

/** It needs no blob, so another thread can do it while the chunks are cut. */
export async function chartSurface({ surface, size }: { surface: Surface; size: number }): Promise<Charted> {
  const unwrapped = await unwrap(surface, size);
  return { unwrapped, texels: mapTexels(surface.mesh.positions, unwrapped) };
}
