import { Blend } from 'lucide-react';
import type { EditorFacet } from '../facet.ts';
import { AtlasPanel } from './atlas-panel.tsx';
import { BLOB_ACTIONS } from './blob-actions.ts';
import { fixBlobs } from './blob-fixes.ts';
import { BlobSection } from './blob-section.tsx';
import { blobTool } from './blob-tool.tsx';
import { buildingAndBlob } from './buildings.ts';
import { shownChunkTints } from './chunk-tints.ts';

export const alphaClipFacet: EditorFacet = {
  icons: { blob: Blend },
  verb: { title: 'Make destructible', icon: Blend },
  tools: [blobTool],
  actions: BLOB_ACTIONS,
  fixes: [fixBlobs],
  dockTabs: [{ id: 'atlas', title: 'Atlas', Content: AtlasPanel }],
  sections: [BlobSection],
  tints: shownChunkTints,
  meantBy: buildingAndBlob,
};
