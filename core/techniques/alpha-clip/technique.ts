import type { Technique } from '../contract.ts';
import { AlphaClipBehaviour } from './behaviour.ts';
import { buildingMeshes } from './blobs/blob-meshes.ts';
import { alphaClipData, alphaClipFits, Role, type AlphaClipData } from './data.ts';
import { BLOB_KIND, modelFields, type AlphaClipFields } from './fields.ts';

export const alphaClipTechnique: Technique<AlphaClipFields, AlphaClipData, keyof typeof Role> = {
  name: 'alpha-clip',
  title: 'Alpha-clip',
  kinds: [BLOB_KIND],
  modelFields,
  shownMeshes: buildingMeshes,
  roles: Role,
  loadBaker: async () => (await import('./bake.ts')).bakeAlphaClip,
  loadPartCounter:
    async () =>
    ({ kind, fields }) =>
      (kind === 'model' && fields.pieces) || 0,
  data: alphaClipData,
  fits: alphaClipFits,
  behave: (host) => new AlphaClipBehaviour(host),
};
