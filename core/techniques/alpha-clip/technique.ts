import type { Technique } from '../contract.ts';
import { alphaClipBehaviour } from './behaviour.ts';
import { alphaClipData, alphaClipFits, Role, type AlphaClipData } from './data.ts';
import { BLOB_KIND, modelFields, type AlphaClipFields } from './fields.ts';
import { alphaClipForm } from './form.ts';

export const alphaClipTechnique: Technique<AlphaClipFields, AlphaClipData, keyof typeof Role> = {
  name: 'alpha-clip',
  title: 'Alpha-clip',
  kinds: [BLOB_KIND],
  modelFields,
  guides: ['blob'],
  roles: Role,
  loadBaker: async () => (await import('./bake.ts')).bakeAlphaClip,
  loadErrand: async () => (await import('./bake.ts')).runErrand,
  loadPartCounter:
    async () =>
    ({ kind, fields }) =>
      (kind === 'model' && fields.pieces) || 0,
  data: alphaClipData,
  fits: alphaClipFits,
  behave: alphaClipBehaviour,
  form: alphaClipForm,
};
