import type { Script } from '../../core/index.ts';
import { exposeToTests } from '../host/probe.ts';
import { commitGesture, onOpening } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { notifyError } from '../state/notices.ts';
import { isCancellation } from '../workers/worker-thread.ts';
import { usePinned } from './pinned-variant.ts';
import { PlayRun } from './play-run.ts';
import { usePlay, useReadout, type Take } from './play-state.ts';
import { playThread } from './play-thread.ts';

/** Owns the current run. Commands may come in any order and at any speed: the last one wins. */
class PlaySession {
  #run?: PlayRun;

  async start(script?: Script, { paused = false } = {}): Promise<void> {
    commitGesture();
    const before = this.#run;
    const run = (this.#run = new PlayRun((cause) => this.#crash(cause)));
    usePlay.setState({ status: 'starting', scene: undefined, paused });
    await before?.stop();
    if (!(await run.start(script)) && this.#run === run) await this.stop();
  }

  async stop(): Promise<void> {
    const run = this.#run;
    if (!run) return;
    usePlay.setState({ status: 'stopping', paused: false, walking: false });
    useMode.setState({ mode: 'edit' });
    await run.stop();
    if (this.#run !== run) return;
    this.#run = undefined;
    usePlay.setState({ status: 'stopped', scene: undefined });
  }

  /** Stopped, it starts Play on foot. */
  toggleWalking(): void {
    usePlay.setState(({ walking }) => ({ walking: !walking }));
    if (isAtRest()) void this.start();
  }

  /** At the end of a replay, it begins again. */
  togglePause(): void {
    const { paused } = usePlay.getState();
    if (paused && useReadout.getState().isOver) this.#run?.seek(0);
    usePlay.setState({ paused: !paused });
  }

  step(): void {
    usePlay.setState({ paused: true });
    this.#run?.step();
  }

  /** Pauses at this time of the run, or of the chosen take played again. */
  scrubTo(seconds: number): void {
    if (isAtRest()) void this.start(usePlay.getState().take, { paused: true });
    usePlay.setState({ paused: true });
    this.#run!.seek(seconds);
  }

  /** A replay that is being watched gives way to this one. */
  choose(take: Take): void {
    usePlay.setState({ take });
    if (!isAtRest()) void this.start(take);
  }

  signal(signal: string): void {
    this.#run?.act((api) => api.signal(signal));
  }

  /** The run that is being recorded, or else the chosen take. */
  async currentTake(): Promise<Script | undefined> {
    const { status, take } = usePlay.getState();
    return status === 'playing' && !useReadout.getState().isWatching ? playThread.call((api) => api.script()) : take;
  }

  /** The next run gets a new worker. */
  #crash(cause: Error): void {
    void this.stop();
    playThread.stop();
    if (isCancellation(cause)) return;
    const again = { title: 'Play again', run: () => isAtRest() && void this.start() };
    notifyError(cause, 'The simulation crashed and was stopped. The level is intact.', again);
  }
}

export const playSession = new PlaySession();

/** Whether a run may be started. */
export function isAtRest({ status } = usePlay.getState()): boolean {
  return status === 'stopped' || status === 'stopping';
}

export function preparePlay(): void {
  exposeToTests({ usePlay, useReadout, usePinned, playThread, playSession });
  onOpening(async () => {
    await playSession.stop();
    // Takes stay in the list. Only a comparison has a use for one of the level before.
    if (!usePinned.getState().pinned) usePlay.setState({ take: undefined });
  });
}
