import type * as RapierModule from '@dimforge/rapier3d-compat';
import { memoize } from '../memoize.ts';
import type { PhysicsBuild } from '../structure/scene.ts';

/** Any of Rapier's `-compat` builds: standard, SIMD or deterministic. They share one interface. */
export type Rapier = typeof RapierModule.default;

export type RapierWorld = RapierModule.World;

/** What a game hands over. Each build declares its classes anew, so TypeScript would take no build for another. */
export type AnyRapier = Pick<Rapier, 'init' | 'version'>;
export type AnyRapierWorld = Pick<RapierModule.World, 'timestep' | 'gravity' | 'free'>;

const BUILDS: Record<PhysicsBuild, () => Promise<{ default: unknown }>> = {
  standard: () => import('@dimforge/rapier3d-compat'),
  simd: () => import('@dimforge/rapier3d-simd-compat'),
  deterministic: () => import('@dimforge/rapier3d-deterministic-compat'),
};

/** Two starts at once would each make an instance, and the later would replace the memory of worlds in the first. */
const start = memoize((rapier: Rapier) => rapier.init());

/** Starts a build. One that is given by name is downloaded only now. */
export async function loadRapier(build: PhysicsBuild | AnyRapier = 'standard'): Promise<Rapier> {
  const rapier = (typeof build === 'string' ? (await BUILDS[build]()).default : build) as Rapier;
  await start(rapier);
  return rapier;
}
