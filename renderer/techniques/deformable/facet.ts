import { Cylinder, Magnet, StickyNote } from 'lucide-react';
import type { EditorFacet } from '../facet.ts';
import { METAL_ACTIONS, METAL_TOOLS, MetalSection } from './metal-actions.tsx';
import { SkeletonLayers } from './skeleton-layers.tsx';
import { fixSkin } from './skin-fixes.ts';

export const deformableFacet: EditorFacet = {
  icons: { barrel: Cylinder, sheet: StickyNote },
  verb: { title: 'Make deformable', icon: Magnet },
  tools: METAL_TOOLS,
  actions: METAL_ACTIONS,
  fixes: [fixSkin],
  sections: [MetalSection],
  overlays: [SkeletonLayers],
};
