import { proxy, type Remote } from 'comlink';
import type { BakedScene, FileSource, Level, LevelObject, Problem } from '../../core/authoring.ts';
import { takingTurns } from '../host/turns.ts';
import { withKnownAssets, type KnownAssets } from './asset-delivery.ts';
import type { BakeApi, BakeClient, ExportOrder } from './bake.worker.ts';
import { WorkerThread } from './worker-thread.ts';

export interface Bake {
  readonly scene: BakedScene;
  readonly problems: readonly Problem[];
  readonly members: readonly LevelObject[];
  /** Every file that it read, as the level would name it. */
  readonly inputs: readonly string[];
}

export interface BakeJob {
  readonly level: Level;
  readonly files: FileSource;
  /** The level is a corner of the one that this worker baked last, whose assets it must keep. */
  readonly isCorner?: boolean;
  onProgress?(share: number): void;
}

/** A worker with its own cache of assets. Jobs run one after another. */
export class Baker {
  readonly #thread = new WorkerThread<BakeApi>(
    () => new Worker(new URL('./bake.worker.ts', import.meta.url), { type: 'module', name: 'bake' }),
  );
  readonly #inTurn = takingTurns();

  /** Assets that `earlier` has are not sent again, and keep their identity. Only a corner comes checked. */
  async bake(job: BakeJob, earlier?: KnownAssets): Promise<Bake> {
    const { delivery, ...rest } = await this.#queue(job, (api, client) =>
      api.bake(job.level, earlier?.assetKeys ?? [], job.isCorner ?? false, client),
    );
    return { scene: withKnownAssets(delivery, earlier), ...rest };
  }

  /** What floats, overlaps or is overloaded in the whole level that was baked last. */
  check(): Promise<readonly Problem[]> {
    return this.#inTurn(() => this.#thread.call((api) => api.check()));
  }

  problems(job: BakeJob): Promise<readonly Problem[]> {
    return this.#queue(job, (api, client) => api.problems(job.level, client));
  }

  exportScene(job: BakeJob): Promise<Uint8Array> {
    return this.#queue(job, (api, client) => api.exportScene(job.level, client));
  }

  exportTo(job: BakeJob, order: ExportOrder): ReturnType<BakeApi['exportTo']> {
    return this.#queue(job, (api, client) => api.exportTo(job.level, order, client));
  }

  /** Ends the running job when it next looks up, and keeps the cache. */
  abort(): void {
    this.#thread.call((api) => api.abort()).catch(() => {});
  }

  /** Ends it at once, at the cost of the cache. */
  stop(reason?: Error): void {
    this.#thread.stop(reason);
  }

  #queue<Result>(
    { files, onProgress }: BakeJob,
    run: (api: Remote<BakeApi>, client: BakeClient) => Promise<Result>,
  ): Promise<Result> {
    let isRunning = true;
    // Progress has a channel of its own, and may trail the result.
    const client: BakeClient = { ...files, progress: (share) => isRunning && onProgress?.(share) };
    return this.#inTurn(() => this.#thread.call((api) => run(api, proxy(client)))).finally(() => (isRunning = false));
  }
}
