import type * as RapierModule from '@dimforge/rapier3d-compat';
import { InputError } from '../input-error.ts';
import { memoize } from '../memoize.ts';
import type { PhysicsBuild } from '../structure/scene.ts';

/** Any of Rapier's `-compat` builds: standard, SIMD or deterministic. They share one interface. */
export type Rapier = typeof RapierModule.default;

export type RapierWorld = RapierModule.World;

/** What a game hands over. Each build declares its classes anew, so TypeScript would take no build for another. */
export type AnyRapier = Pick<Rapier, 'init' | 'version'>;
export type AnyRapierWorld = Pick<RapierModule.World, 'timestep' | 'gravity' | 'free'>;

/** Spall reaches past Rapier's wrappers, into parts that change with each minor version. */
const VERSION = '0.21';

const BUILDS: Record<PhysicsBuild, () => Promise<{ default: unknown }>> = {
  standard: () => import('@dimforge/rapier3d-compat'),
  simd: () => import('@dimforge/rapier3d-simd-compat'),
  deterministic: () => import('@dimforge/rapier3d-deterministic-compat'),
};

/** Two starts at once would each make an instance, and the later would replace the memory of worlds in the first. */
const start = memoize((rapier: Rapier) => rapier.init());

/** Starts a build. One that is given by name is downloaded only now. */
export async function loadRapier(build: PhysicsBuild | AnyRapier = 'standard'): Promise<Rapier> {
  if (typeof build === 'string' && !Object.hasOwn(BUILDS, build))
    throw new InputError(
      `rapier: there is no build named "${build}". Use ${Object.keys(BUILDS).join(', ')} or a module.`,
    );
  const rapier = (typeof build === 'string' ? (await BUILDS[build]()).default : build) as Rapier;
  const remedy = `Install @dimforge/rapier3d-compat@${VERSION}.0, and pass that module.`;
  if (typeof rapier.init !== 'function' || typeof rapier.version !== 'function')
    throw new InputError(`rapier: this is not one of Rapier's -compat modules. ${remedy}`);
  await start(rapier);
  if (!rapier.version().startsWith(`${VERSION}.`))
    throw new InputError(`rapier: Spall needs Rapier ${VERSION}, and this is ${rapier.version()}. ${remedy}`);
  if (!rapier.Cone) throw new InputError(`rapier: Spall needs Rapier in 3D, and this is 2D. ${remedy}`);
  return rapier;
}
