import { resolveLevel, type Level } from '../../core/authoring.ts';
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

export const WALL_KINDS = ['wall', 'sandbags'];

/** Settings outlive a level, and its own materials do not: one that this level lacks gives way to the default. */
export function settingsFor(level: Level, settings = useToolSettings.getState()): typeof settings {
  const { materials } = resolveLevel(level);
  const { wallType, slabMaterial } = settings;
  const usual = useToolSettings.getInitialState();
  return {
    ...settings,
    wallType: WALL_KINDS.includes(wallType) || materials.has(wallType) ? wallType : usual.wallType,
    slabMaterial: materials.has(slabMaterial) ? slabMaterial : usual.slabMaterial,
  };
}
