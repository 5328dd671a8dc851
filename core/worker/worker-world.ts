import { transfer, type Remote } from 'comlink';
import type { Vec3 } from '../geometry/vector.ts';
import { InputError } from '../input-error.ts';
import { memoize } from '../memoize.ts';
import type { RaycastOptions, WorldHit } from '../runtime/state/world-hit.ts';
import type { World, WorldStats } from '../runtime/world.ts';
import type { BakedScene, PhysicsBuild } from '../structure/scene.ts';
import type { WorldHost } from './serve-world.ts';
import { WorkerLink, type WebOrNodeWorker } from './worker-link.ts';
import { WorkerWalker } from './worker-walker.ts';

export interface WorkerWorldOptions {
  /** In place of the build that the level chose. */
  readonly rapier?: PhysicsBuild;
  readonly warmUp?: boolean;
  /** @internal The scene's GLB, which is given away, for the worker to load in place of a copy of the scene. */
  readonly exported?: Uint8Array;
}

/** The methods whose arguments and results cross between threads as they are. */
const FORWARDED = [
  'act',
  'schedule',
  'shoot',
  'blast',
  'throw',
  'push',
  'remove',
  'repair',
  'demolish',
  'signal',
  'visit',
  'step',
  'advance',
  'report',
  'collisionGeometry',
  'hash',
  'saveDamage',
  'restoreDamage',
  'checkpoint',
  'resume',
] as const;

type Promised<Functions> = {
  readonly [Name in keyof Functions]: Functions[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

type Forwarded = Promised<Pick<World, (typeof FORWARDED)[number]>>;

/** A `World` on another thread. Its calls run in the order in which they were made, whether or not they are awaited. */
export interface WorkerWorld<Commands = object> extends Forwarded {
  readonly scene: BakedScene;
  /** As of the last answer from one of the world's own methods. */
  readonly tick: number;
  readonly stats: WorldStats;
  /** The game's own functions in the worker: see `ServeOptions`. */
  readonly commands: Promised<Commands>;
  /** A `filter` runs on this thread, so the worker finds every hit within `maxDistance`. */
  raycast(from: Vec3, toward: Vec3, options?: RaycastOptions): Promise<WorldHit | undefined>;
  createWalker(position: Vec3): Promise<WorkerWalker>;
  /** Frees the world and its walkers. The worker stays, and can run another. */
  dispose(): Promise<void>;
}

/** @internal */
export const linkTo = memoize((worker: WebOrNodeWorker) => new WorkerLink<WorldHost>(worker));

/** Starts a world in a worker that has called `serveWorld`. */
export async function createWorkerWorld<Commands = object>(
  worker: WebOrNodeWorker,
  scene: BakedScene,
  options: WorkerWorldOptions = {},
): Promise<WorkerWorld<Commands>> {
  const { exported, ...sent } = options;
  const link = linkTo(worker);
  const [stays] = Object.entries(sent).find(([, value]) => Object(value) === value) ?? [];
  if (stays)
    throw new InputError(
      `${stays}: this cannot be sent to a worker. Give rapier as a name, and for a shared world use createWorld on the thread that has it.`,
    );
  const source = exported ? transfer(exported, [exported.buffer]) : scene;
  const { id, stats } = await link.call((host) => host.open(source, sent));

  let closed: Promise<void> | undefined;
  const call = <Result>(use: (host: Remote<WorldHost>) => Promise<Result>): Promise<Result> =>
    closed ? Promise.reject(new InputError('This world has been disposed of. Make another.')) : link.call(use);
  const run = async (method: keyof World, args: unknown[]): Promise<unknown> => {
    const { result, ...figures } = await call((host) => host.run(id, method, args));
    Object.assign(world, figures);
    return result;
  };
  const forwarded = FORWARDED.map((method) => [method, (...args: unknown[]) => run(method, args)]);

  const world: WorkerWorld<Commands> = {
    ...(Object.fromEntries(forwarded) as Forwarded),
    scene,
    tick: 0,
    stats,
    commands: new Proxy({} as Promised<Commands>, {
      // With a `then`, it would be taken for a promise.
      get: (_, name) =>
        typeof name === 'string' && name !== 'then'
          ? (...args: unknown[]) => call((host) => host.command(id, name, args))
          : undefined,
    }),
    async raycast(from, toward, { maxDistance, filter } = {}) {
      if (!filter) return (await run('raycast', [from, toward, { maxDistance }])) as WorldHit | undefined;
      return (await call((host) => host.hitsAlong(id, from, toward, maxDistance))).find((hit) => filter(hit));
    },
    async createWalker(position) {
      const { walker, state } = await call((host) => host.addWalker(id, position));
      return new WorkerWalker(state, {
        move: (...move) => call((host) => host.moveWalker(id, walker, ...move)),
        dispose: () => closed ?? call((host) => host.removeWalker(id, walker)),
      });
    },
    dispose: () => (closed ??= link.hasEnded ? Promise.resolve() : link.call((host) => host.close(id))),
  };
  return world;
}
