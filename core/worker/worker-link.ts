import { wrap, type Endpoint, type Remote } from 'comlink';
import { InputError } from '../input-error.ts';

interface AnyWorker {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

/** A browser's `Worker`, or that of `node:worker_threads`. */
export type WebOrNodeWorker = AnyWorker &
  (
    | { addEventListener(type: string, listener: (event: Event) => void): void }
    | { on(type: string, listener: (value: unknown) => void): unknown }
  );

/** The worker died, as opposed to refusing its input. */
export class WorkerCrash extends Error {
  override name = 'WorkerCrash';
}

/** @internal Calls into a worker. No call is left waiting on one that is gone, and an `InputError` stays one. */
export class WorkerLink<Api> {
  readonly #worker: WebOrNodeWorker;
  readonly #api: Remote<Api>;
  readonly #waiting = new Set<(reason: Error) => void>();
  #end?: Error;

  constructor(worker: WebOrNodeWorker) {
    this.#worker = worker;
    const crash = (message?: string): void => this.stop(new WorkerCrash(message || 'The worker could not start.'));
    if ('on' in worker) {
      worker.on('error', (error) => crash((error as Error | undefined)?.message));
      worker.on('exit', () => crash('The worker has ended.'));
      this.#api = wrap<Api>({
        postMessage: worker.postMessage.bind(worker),
        addEventListener: (type, listener) =>
          worker.on(type, (data) => (listener as (event: object) => void)({ data })),
        removeEventListener: () => undefined,
      });
    } else {
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        crash((event as ErrorEvent).message);
      });
      this.#api = wrap<Api>(worker as unknown as Endpoint);
    }
  }

  get hasEnded(): boolean {
    return this.#end !== undefined;
  }

  call<Result>(use: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    if (this.#end) return Promise.reject(this.#end);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      use(this.#api)
        .then(resolve, (error) => reject(error?.name === 'InputError' ? new InputError(error.message) : error))
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** The only way to interrupt a long computation. */
  stop(reason: Error = new DOMException('The work was cancelled.', 'AbortError')): void {
    if (this.#end) return;
    this.#end = reason;
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }
}
