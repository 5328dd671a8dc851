import type { Technique } from '../contract.ts';
import { LayeredBehaviour } from './behaviour.ts';
import { layeredData, layeredFits } from './data.ts';
import { LAYERED_KINDS } from './kinds.ts';

export const layeredTechnique: Technique = {
  name: 'layered',
  title: 'Layered',
  kinds: LAYERED_KINDS,
  loadBaker: async () => (await import('./bake.ts')).bakeLayered,
  loadPartCounter: async () => (await import('./bake.ts')).countLayered,
  data: layeredData,
  fits: layeredFits,
  behave: (host) => new LayeredBehaviour(host),
};
