import type { Technique } from '../contract.ts';
import { graphBehaviour } from './behaviour.ts';
import { graphForm } from './form.ts';
import { BLOCK, graphModelFields, Role, type GraphData, type GraphFields } from './kinds.ts';
import { eavesFit, roofData } from './roof/data.ts';
import { ROOF } from './roof/kind.ts';

export const graphTechnique: Technique<GraphFields, GraphData, keyof typeof Role> = {
  name: 'graph',
  title: 'Graph',
  kinds: [BLOCK, ROOF],
  modelFields: graphModelFields,
  needsNodes: ({ pattern, nodes }) => pattern === 'meshes' || !!nodes?.length,
  roles: Role,
  loadBaker: async () => (await import('./bake.ts')).bakeGraph,
  loadPartCounter: async () => (await import('./bake.ts')).countShards,
  data: roofData,
  fits: eavesFit,
  behave: graphBehaviour,
  form: graphForm,
};
