import { MountainSnow } from 'lucide-react';
import type { EditorFacet } from '../facet.ts';
import { sculptTool } from './sculpt-tool.ts';
import { TERRAIN_ACTIONS, TerrainSection } from './terrain-actions.tsx';

export const terrainFacet: EditorFacet = {
  icons: { terrain: MountainSnow },
  tools: [sculptTool],
  actions: TERRAIN_ACTIONS,
  sections: [TerrainSection],
};
