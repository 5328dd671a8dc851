import { wrap, type Remote } from 'comlink';

/** The worker died, as opposed to refusing its input. */
export class WorkerCrash extends Error {
  override name = 'WorkerCrash';
}

/** A worker that starts on first use and again after it was stopped. No call is left waiting on one that is gone. */
export class WorkerThread<Api> {
  readonly #start: () => Worker;
  readonly #waiting = new Set<(reason: Error) => void>();
  #running?: { worker: Worker; api: Remote<Api> };

  constructor(start: () => Worker) {
    this.#start = start;
  }

  call<Result>(use: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    const { api } = (this.#running ??= this.#launch());
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      use(api)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** The only way to interrupt a long computation. */
  stop(reason: Error = new DOMException('The work was cancelled.', 'AbortError')): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }

  #launch(): { worker: Worker; api: Remote<Api> } {
    const worker = this.#start();
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.stop(new WorkerCrash(event.message || 'The worker could not start.'));
    });
    return { worker, api: wrap<Api>(worker) };
  }
}

export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}
