import type { Quality } from '../../resources/graphics/quality.ts';
import { editorStore, rememberedStore } from './store.ts';

export const useSnapping = rememberedStore('snapping', {
  grid: true,
  /** Metres. */
  gridStep: 0.1,
  angle: true,
  /** Degrees. */
  angleStep: 15,
  surface: true,
  /** Faces snap flush to their neighbours. */
  faces: true,
  space: 'world' as 'world' | 'local',
});

export const useViewSettings = rememberedStore('view', { grid: true, shadows: true, quality: 'auto' as Quality });

/** Not remembered: a level that opens exploded or painted would look broken. */
export const useOverlays = editorStore({
  bonds: false,
  unsupported: false,
  stress: false,
  pieceColors: false,
  /** From 0, intact, to 1. */
  explode: 0,
});
