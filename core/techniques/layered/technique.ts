import type { Technique } from '../contract.ts';
import { LayeredBehaviour } from './behaviour.ts';
import { layeredData, layeredFits, Role, type LayeredData } from './data.ts';
import { layeredForm } from './form.ts';
import { LAYERED_KINDS, type LayeredFields } from './kinds.ts';

export const layeredTechnique: Technique<LayeredFields, LayeredData, keyof typeof Role> = {
  name: 'layered',
  title: 'Layered',
  kinds: LAYERED_KINDS,
  roles: Role,
  loadBaker: async () => (await import('./bake.ts')).bakeLayered,
  loadPartCounter: async () => (await import('./bake.ts')).countLayered,
  data: layeredData,
  fits: layeredFits,
  behave: (host) => new LayeredBehaviour(host),
  form: layeredForm,
};
