import type { PlayApi } from '../workers/play.worker.ts';
import { WorkerThread } from '../workers/worker-thread.ts';

/** Kept between runs, so that physics is compiled once. */
export const playThread = new WorkerThread<PlayApi>(
  () => new Worker(new URL('../workers/play.worker.ts', import.meta.url), { type: 'module', name: 'play' }),
);
