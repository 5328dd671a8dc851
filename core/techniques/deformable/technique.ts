import type { Technique } from '../contract.ts';
import { DeformableBehaviour } from './behaviour.ts';
import { deformableData, deformableFits, Role, type DeformableData } from './data.ts';
import { deformableForm } from './form.ts';
import { DEFORMABLE_KINDS, modelFields, type DeformableFields } from './kinds.ts';

export const deformableTechnique: Technique<DeformableFields, DeformableData, keyof typeof Role> = {
  name: 'deformable',
  title: 'Deformable',
  kinds: DEFORMABLE_KINDS,
  modelFields,
  materials: ['steel'],
  guides: ['skeleton', 'proxy', 'shell'],
  roles: Role,
  loadBaker: async () => (await import('./bake.ts')).bakeDeformable,
  data: deformableData,
  fits: deformableFits,
  behave: (host) => new DeformableBehaviour(host),
  form: deformableForm,
};
