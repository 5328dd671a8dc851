import type * as RapierModule from '@dimforge/rapier3d-compat';
import type { PhysicsBuild } from '../structure/scene.ts';

/** Any of Rapier's `-compat` builds: standard, SIMD or deterministic. They share one interface. */
export type Rapier = typeof RapierModule.default;

export type RapierWorld = RapierModule.World;

const BUILDS: Record<PhysicsBuild, () => Promise<{ default: unknown }>> = {
  standard: () => import('@dimforge/rapier3d-compat'),
  simd: () => import('@dimforge/rapier3d-simd-compat'),
  deterministic: () => import('@dimforge/rapier3d-deterministic-compat'),
};

/** Starts a build. One that is given by name is downloaded only now. */
export async function loadRapier(build: PhysicsBuild | Rapier = 'standard'): Promise<Rapier> {
  const rapier = typeof build === 'string' ? ((await BUILDS[build]()).default as Rapier) : build;
  await rapier.init();
  return rapier;
}
