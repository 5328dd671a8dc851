import { expose, releaseProxy, transfer, type Remote } from 'comlink';
import {
  BakeCache,
  BakePool,
  checkScene,
  CornerCache,
  EXPORT_TARGETS,
  exportScene,
  loadLevel,
  type BakedScene,
  type BakeThread,
  type Errand,
  type FileSource,
  type Level,
} from '../../core/authoring.ts';
import type { Script } from '../../core/index.ts';
import { fetchResource } from '../host/resources.ts';
import { withoutKnownAssets } from './asset-delivery.ts';
import type { AssetApi } from './asset.worker.ts';
import { WorkerThread } from './worker-thread.ts';

/** The page's side of one job. */
export interface BakeClient extends FileSource {
  progress(share: number): void;
}

export interface ExportOrder {
  readonly target: string;
  readonly name: string;
  readonly script?: Script;
}

type LoadOptions = Parameters<typeof loadLevel>[1];

const PROGRESS_STEP = 0.02;
/** Each one holds its own copy of the model that it bakes. */
const MOST_THREADS = 8;

const cache = new BakeCache();
const cornerCache = new CornerCache(cache);
const pool = new BakePool(
  Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_THREADS) - 1 }, assetThread),
);
let running = new AbortController();
/** The latest bake of a whole level, for its checks. */
let latest: BakedScene | undefined;

function assetThread(): BakeThread {
  const thread = new WorkerThread<AssetApi>(
    () => new Worker(new URL('./asset.worker.ts', import.meta.url), { type: 'module', name: 'asset' }),
  );
  const bake: BakeThread = (order) => thread.call((api) => api.bake(order));
  return Object.assign(bake, { errand: (errand: Errand) => thread.call((api) => api.errand(errand)) });
}

function reporter(client: BakeClient): (share: number) => void {
  let told = 0;
  return (share) => {
    if (share - told < PROGRESS_STEP) return;
    told = share;
    client.progress(share);
  };
}

function load(
  level: Level,
  client: BakeClient,
  options: Pick<LoadOptions, 'cache' | 'checks' | 'onProgress'>,
): ReturnType<typeof loadLevel> {
  const files: FileSource = {
    stat: (path) => client.stat(path),
    read: (path) => client.read(path),
    list: (folder) => client.list(folder),
  };
  running = new AbortController();
  return loadLevel(level, { files, cache, pool, signal: running.signal, ...options });
}

async function serving<Result>(client: BakeClient, job: () => Promise<Result>): Promise<Result> {
  try {
    return await job();
  } finally {
    (client as unknown as Remote<BakeClient>)[releaseProxy]();
  }
}

const api = {
  bake: (level: Level, knownKeys: readonly string[], isCorner: boolean, client: BakeClient) =>
    serving(client, async () => {
      const { scene, problems, inputs, members } = await load(level, client, {
        cache: isCorner ? cornerCache : cache,
        checks: isCorner,
        onProgress: reporter(client),
      });
      if (!isCorner) latest = scene;
      return { delivery: withoutKnownAssets(scene, knownKeys), problems, inputs, members };
    }),

  check() {
    if (!latest) throw new DOMException('The worker was stopped since its bake.', 'AbortError');
    running = new AbortController();
    return checkScene(latest, { cache, signal: running.signal });
  },

  problems: (level: Level, client: BakeClient) => serving(client, async () => (await load(level, client, {})).problems),

  /** The GLB that Play runs. */
  exportScene: (level: Level, client: BakeClient) =>
    serving(client, async () => {
      const bytes = await exportScene((await load(level, client, { checks: false })).scene);
      return transfer(bytes, [bytes.buffer]);
    }),

  exportTo: (level: Level, { target, name, script }: ExportOrder, client: BakeClient) =>
    serving(client, async () => {
      const { scene } = await load(level, client, { checks: false });
      const options = { name, script, readResource: fetchResource, onProgress: reporter(client) };
      return EXPORT_TARGETS.find((each) => each.name === target)!.write(scene, options);
    }),

  abort: () => running.abort(),
};

export type BakeApi = typeof api;
expose(api);
