import type * as RapierModule from '@dimforge/rapier3d-compat';

/** Any of Rapier's `-compat` builds: standard, SIMD or deterministic. They share one interface. */
export type Rapier = typeof RapierModule.default;

export type RapierWorld = RapierModule.World;

/** Starts the given build, or the standard one. */
export async function loadRapier(given?: Rapier): Promise<Rapier> {
  const rapier = given ?? (await import('@dimforge/rapier3d-compat')).default;
  await rapier.init();
  return rapier;
}
