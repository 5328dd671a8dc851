import { linkTo } from '../../core/authoring.ts';
import type { BakedScene, Script } from '../../core/index.ts';
import { createWorkerWorld, type WorkerWorld } from '../../core/worker.ts';
import type { PlayCommands } from '../workers/play.worker.ts';

type PlayWorld = WorkerWorld<PlayCommands>;
export type PlayApi = PlayWorld['commands'];

/** Kept between runs, so that physics is compiled once. */
let worker: Worker | undefined;
let current: Promise<PlayWorld> | undefined;

/** Gives the ids that the script names and the level lacks. */
async function start(scene: BakedScene, exported: Uint8Array, script?: Script, pinned?: Uint8Array): Promise<string[]> {
  if (!worker || linkTo(worker).hasEnded)
    worker = new Worker(new URL('../workers/play.worker.ts', import.meta.url), { type: 'module', name: 'play' });
  const thread = worker;
  let gone: string[] = [];
  // In turn, so that a run that was stopped while it loaded is freed whole.
  await (current = end().then(async () => {
    const world = await createWorkerWorld<PlayCommands>(thread, scene, { exported });
    gone = await world.commands.begin(script, pinned);
    return world;
  }));
  return gone;
}

function call<Result>(use: (api: PlayApi) => Promise<Result>): Promise<Result> {
  return current?.then(({ commands }) => use(commands)) ?? Promise.reject(new Error('Nothing is being played.'));
}

/** Frees the run's worlds, after the calls that were made so far. */
async function end(): Promise<void> {
  const ending = current;
  current = undefined;
  await ending?.then((world) => world.dispose()).catch(() => undefined);
}

/** The next run gets a new worker. */
function stop(): void {
  if (worker) linkTo(worker).stop();
}

export const playThread = { start, call, end, stop };
