import type { Remote } from 'comlink';
import { WorkerLink } from '../../core/authoring.ts';

/** A worker that starts on first use, and again after it was stopped or has crashed. */
export class WorkerThread<Api> {
  readonly #start: () => Worker;
  #link?: WorkerLink<Api>;

  constructor(start: () => Worker) {
    this.#start = start;
  }

  call<Result>(use: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    if (!this.#link || this.#link.hasEnded) this.#link = new WorkerLink<Api>(this.#start());
    return this.#link.call(use);
  }

  stop(reason?: Error): void {
    this.#link?.stop(reason);
  }
}

export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}
