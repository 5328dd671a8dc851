import { rememberedStore } from '../state/store.ts';

/** Lengths are in metres. */
export const useToolSettings = rememberedStore('tools', {
  /** `wall`, `sandbags`, or the material of a block. */
  wallType: 'wall',
  wallHeight: 3,
  wallThickness: 0.3,
  slabMaterial: 'reinforced-concrete',
  slabThickness: 0.3,
  anchorDepth: 0.5,
  weldStrength: 1,
});
