import { editorStore, rememberedStore } from '../../state/store.ts';

export const useMetalTools = rememberedStore('metal-tools', {
  cause: 'shot' as 'shot' | 'impact',
  /** N·s, for each sort of hit. */
  shot: 10,
  impact: 150,
  /** Metres. */
  pinRadius: 0.12,
});

export const useSkeletonLayers = editorStore({ skeleton: false, bindings: false, depth: false });
