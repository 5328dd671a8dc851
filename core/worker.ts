export { serveWorld, type ServeOptions } from './worker/serve-world.ts';
export type { WorkerWalker } from './worker/worker-walker.ts';
export { createWorkerWorld, type WorkerWorld, type WorkerWorldOptions } from './worker/worker-world.ts';
