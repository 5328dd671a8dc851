import { expose, transfer, type Endpoint } from 'comlink';
import { loadScene } from '../export/load-scene.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { InputError } from '../input-error.ts';
import type { Walker, WalkerInput } from '../runtime/followers/walker.ts';
import type { WorldHit } from '../runtime/state/world-hit.ts';
import { createWorld, type World, type WorldOptions } from '../runtime/world.ts';
import { evenScene } from '../structure/even-scene.ts';
import type { BakedScene } from '../structure/scene.ts';

export interface ServeOptions {
  /** In Node, `parentPort`. A browser's worker needs none. */
  readonly port?: { postMessage(message: unknown): void } | null;
  /**
   * Gives the game's own functions for a new world. They run in the worker, and the page calls them through
   * `WorkerWorld.commands`. One named `dispose` is called just before the world's.
   */
  readonly commands?: (world: World) => object;
}

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** @internal */
export type WorldHost = ReturnType<typeof hostWorlds>;

/** Call it once in a worker, before anything is awaited there. It then runs each world that `createWorkerWorld` asks for. */
export function serveWorld({ port, commands }: ServeOptions = {}): void {
  if (!port && !('WorkerGlobalScope' in globalThis))
    throw new InputError('serveWorld: call it in a worker. In Node, also give it { port: parentPort }.');
  expose(hostWorlds(commands), (port ?? globalThis) as Endpoint);
}

/** Without a copy. Only a result's own arrays are new: deeper ones, such as a piece's shape, belong to the world. */
function buffersOf(result: unknown): ArrayBuffer[] {
  const members = ArrayBuffer.isView(result) ? [result] : Object.values(result ?? {});
  return [...new Set(members.filter(ArrayBuffer.isView).map(({ buffer }) => buffer as ArrayBuffer))];
}

function hostWorlds(commandsFor: ServeOptions['commands']) {
  const worlds = new Map<number, { world: World; commands: Methods; walkers: Map<number, Walker> }>();
  let lastId = 0;
  const hosted = (id: number) => worlds.get(id)!;
  const stateOf = ({ position, eyes, grounded, push }: Walker) => ({ position, eyes, grounded, push });

  return {
    async open(source: BakedScene | Uint8Array, options: WorldOptions) {
      const world = await createWorld(
        source instanceof Uint8Array ? await loadScene(source) : evenScene(source),
        options,
      );
      worlds.set(++lastId, { world, commands: (commandsFor?.(world) ?? {}) as Methods, walkers: new Map() });
      return { id: lastId, stats: world.stats };
    },

    run(id: number, method: keyof World, args: unknown[]) {
      const { world } = hosted(id);
      const result = (world as unknown as Methods)[method](...args);
      return transfer({ result, tick: world.tick, stats: world.stats }, buffersOf(result));
    },

    command(id: number, name: string, args: unknown[]) {
      const { commands } = hosted(id);
      if (typeof commands[name] !== 'function')
        throw new InputError(`commands: the worker has none named "${name}". Add it to those of serveWorld.`);
      return commands[name](...args);
    },

    /** For a filter, which cannot leave its thread. */
    hitsAlong(id: number, from: Vec3, toward: Vec3, maxDistance?: number): WorldHit[] {
      const hits: WorldHit[] = [];
      const filter = (hit: WorldHit): boolean => {
        hits.push(hit);
        return false;
      };
      hosted(id).world.raycast(from, toward, { maxDistance, filter });
      return hits;
    },

    addWalker(id: number, feet: Vec3) {
      const { world, walkers } = hosted(id);
      const walker = world.createWalker(feet);
      walkers.set(++lastId, walker);
      return { walker: lastId, state: stateOf(walker) };
    },

    moveWalker(id: number, which: number, teleport: Vec3 | undefined, input: WalkerInput, seconds: number) {
      const walker = hosted(id).walkers.get(which);
      if (!walker) throw new InputError('This walker has been disposed of. Make another with createWalker.');
      if (teleport) walker.position = teleport;
      walker.move(input, seconds);
      return stateOf(walker);
    },

    removeWalker(id: number, which: number): void {
      const { walkers } = hosted(id);
      walkers.get(which)?.dispose();
      walkers.delete(which);
    },

    close(id: number): void {
      const { world, commands, walkers } = hosted(id);
      worlds.delete(id);
      commands.dispose?.();
      for (const walker of walkers.values()) walker.dispose();
      world.dispose();
    },
  };
}
