import type { WebGLRenderer } from 'three';
import { Graphics } from '../../resources/graphics/graphics.ts';
import { qualityOf } from '../../resources/graphics/quality.ts';
import { useViewSettings } from '../state/preferences.ts';

const byRenderer = new WeakMap<WebGLRenderer, Graphics>();

/** What draws with this renderer, at the quality of the View menu. A lost context takes it along. */
export function graphicsOf(renderer: WebGLRenderer): Graphics {
  const graphics = byRenderer.get(renderer) ?? new Graphics(renderer);
  byRenderer.set(renderer, graphics);
  graphics.quality = qualityOf(useViewSettings.getState().quality);
  return graphics;
}
