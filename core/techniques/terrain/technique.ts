import { z } from 'zod';
import type { Technique } from '../contract.ts';
import { TERRAIN, type TerrainFields } from './kinds.ts';

/** Scenery made from heights. All that lies under it is ground. */
export const terrainTechnique: Technique<{ terrain: TerrainFields }, null, never> = {
  name: 'terrain',
  title: 'Terrain',
  kinds: [TERRAIN],
  roles: {},
  loadBaker: async () => (await import('./bake.ts')).bakeTerrain,
  data: z.null(),
};
