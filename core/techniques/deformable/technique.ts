import type { Technique } from '../contract.ts';
import { DeformableBehaviour } from './behaviour.ts';
import { deformableData, deformableFits } from './data-schema.ts';
import { DEFORMABLE_KINDS, modelFields } from './kinds.ts';
import { readRig } from './rig.ts';

export const deformableTechnique: Technique = {
  name: 'deformable',
  title: 'Deformable',
  kinds: DEFORMABLE_KINDS,
  modelFields,
  shownMeshes: (model) => readRig(model).drawn,
  loadBaker: async () => (await import('./bake.ts')).bakeDeformable,
  data: deformableData,
  fits: deformableFits,
  behave: (host) => new DeformableBehaviour(host),
};
