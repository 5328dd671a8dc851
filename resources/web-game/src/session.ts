import type { BakedScene, Script, World } from 'spall';
import type { DestructionClient } from 'spall/network';
import { createWorkerWorld, type WorkerWorld } from 'spall/worker';
import type { Commands } from './world.worker.ts';

type Shared = 'act' | 'raycast' | 'report' | 'hash' | 'createWalker' | 'dispose';

/** What the game needs of a world, whether it runs in a worker or on a server. */
export interface Session {
  readonly world: Pick<WorkerWorld, Shared> | Pick<DestructionClient, Shared>;
  readonly commands: WorkerWorld<Commands>['commands'] | Commands;
  readonly advance: WorkerWorld['advance'] | World['advance'];
  readonly visit?: World['visit'];
  /** The player may walk and look, but changes nothing. */
  readonly isWatching?: () => boolean;
}

/** Kept for each new start, so that physics is compiled once. */
let worker: Worker | undefined;

function startWorld(scene: BakedScene): Promise<WorkerWorld<Commands>> {
  worker ??= new Worker(new URL('./world.worker.ts', import.meta.url), { type: 'module' });
  return createWorkerWorld<Commands>(worker, scene);
}

export async function playAlone(scene: BakedScene): Promise<Session> {
  const world = await startWorld(scene);
  return { world, commands: world.commands, advance: world.advance, visit: world.visit };
}

/** Plays a script to its last tick, where the hash is that of `spall play`, and then hands over to the player. */
export async function watchTake(scene: BakedScene, take: Script, say: (status: string) => void): Promise<Session> {
  const world = await startWorld(scene);
  const { tickRate } = scene.settings;
  const lastTick = Math.round(take.seconds * tickRate);
  let isWatching = true;
  await world.schedule(take);
  say('Playing the take…');
  return {
    world,
    commands: world.commands,
    isWatching: () => isWatching,
    visit: (point) => isWatching || world.visit(point),
    advance: async (seconds: number) => {
      if (!isWatching) return world.advance(seconds);
      const frame = await world.advance(Math.min(seconds, (lastTick - world.tick) / tickRate));
      if (world.tick >= lastTick) say(`The take has ended. Hash: ${await world.hash()}`);
      isWatching = world.tick < lastTick;
      return frame;
    },
  };
}
