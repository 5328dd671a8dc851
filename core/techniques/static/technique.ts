import { z } from 'zod';
import type { Technique } from '../contract.ts';

/** Scenery: a model that stops shots and rubble, and never breaks. */
export const staticTechnique: Technique<{ model: {} }, null, never> = {
  name: 'static',
  title: 'Static',
  kinds: [],
  modelFields: z.object({}),
  roles: {},
  loadBaker: async () => (await import('./bake.ts')).bakeStatic,
  data: z.null(),
};
