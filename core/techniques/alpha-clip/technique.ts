import type { Technique } from '../contract.ts';
import { AlphaClipBehaviour } from './behaviour.ts';
import { buildingMeshes } from './blobs/blob-meshes.ts';
import { alphaClipData, alphaClipFits } from './data.ts';
import { BLOB_KIND, modelFields } from './fields.ts';

export const alphaClipTechnique: Technique = {
  name: 'alpha-clip',
  title: 'Alpha-clip',
  kinds: [BLOB_KIND],
  modelFields,
  shownMeshes: buildingMeshes,
  loadBaker: async () => (await import('./bake.ts')).bakeAlphaClip,
  loadPartCounter:
    async () =>
    ({ fields }) =>
      Number(fields.pieces ?? 0),
  data: alphaClipData,
  fits: alphaClipFits,
  behave: (host) => new AlphaClipBehaviour(host),
};
