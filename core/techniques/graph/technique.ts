import { z } from 'zod';
import type { Technique } from '../contract.ts';
import { graphBehaviour } from './behaviour.ts';
import { BLOCK, graphModelFields } from './kinds.ts';

export const graphTechnique: Technique = {
  name: 'graph',
  title: 'Graph',
  kinds: [BLOCK],
  modelFields: graphModelFields,
  loadBaker: async () => (await import('./bake.ts')).bakeGraph,
  loadPartCounter: async () => (await import('./bake.ts')).countShards,
  data: z.object({}),
  behave: graphBehaviour,
};
