import { describeProblem, isError } from '../../core/authoring.ts';
import type { BakedScene, Script } from '../../core/index.ts';
import { levelName } from '../files/file-state.ts';
import { levelFiles } from '../files/level-files.ts';
import { currentLevel } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { notify } from '../state/notices.ts';
import { graphicsOf } from '../viewport/graphics.ts';
import { focusViewport, useViewport } from '../viewport/handle.ts';
import { levelBaker, whenBaked } from '../workers/bake-client.ts';
import { usePinned } from './pinned-variant.ts';
import { followSight, keepPerspective, splitView } from './play-camera.ts';
import { NO_READOUT, publishFrame, usePlay, useReadout } from './play-state.ts';
import { playThread, type PlayApi } from './play-thread.ts';
import { keepTake } from './takes.ts';
import { listenForTrigger } from './trigger.ts';
import type { Advances } from './variants.ts';
import { Walk } from './walking.ts';

/** After a stall the world loses time, rather than stalling the page again to catch up. */
const LONGEST_FRAME_SECONDS = 0.25;

/** One run, from Play to Stop. It plays the GLB that Export would write, and never touches the level. */
export class PlayRun {
  readonly #levelName = levelName();
  readonly #end = new AbortController();
  readonly #signal = this.#end.signal;
  readonly #onCrash: (cause: Error) => void;
  #walk?: { readonly walk: Walk; readonly end: AbortController };
  #stepsWanted = 0;
  #timeWanted?: number;
  /** The readout lacks what was done since the last frame, or the hash of a world that has just paused. */
  #isStale = true;
  #hasBegun = false;
  #stopped?: Promise<void>;

  constructor(onCrash: (cause: Error) => void) {
    this.#onCrash = onCrash;
  }

  /** False where there is nothing to play, or it was stopped meanwhile. */
  async start(script?: Script): Promise<boolean> {
    const signal = this.#signal;
    const scene = await this.#load(script).catch((cause) => this.#crash(cause));
    if (!scene || signal.aborted) return false;
    this.#hasBegun = true;
    useReadout.setState({ ...NO_READOUT, length: script?.seconds ?? 0, isWatching: script !== undefined });
    usePlay.setState({ status: 'playing', scene });
    // A run that a scrub began is paused, and leaves the keys with the timeline.
    if (!usePlay.getState().paused) focusViewport();
    keepPerspective(signal);
    if (usePinned.getState().pinned) splitView(signal);
    // Chunks that break out of sight are not simulated.
    followSight((viewProjection) => this.#tell((api) => api.look(viewProjection)), signal);
    listenForTrigger(
      (trigger) => this.act((api) => api.pull(trigger)),
      () => this.#tell((api) => api.release()),
      signal,
    );
    this.#showFrames().catch((cause) => this.#crash(cause));
    return true;
  }

  /** Keeps the take, if there is a new one. It may be called again. */
  stop(): Promise<void> {
    return (this.#stopped ??= this.#finish());
  }

  /** Does something that goes into the take. */
  act(action: (api: PlayApi) => Promise<unknown>): void {
    this.#tell(action);
    this.#isStale = true;
  }

  step(): void {
    this.#stepsWanted++;
  }

  /** Of several times asked for at once, the last counts. */
  seek(seconds: number): void {
    this.#timeWanted = seconds;
  }

  async #load(script?: Script): Promise<BakedScene | undefined> {
    const bake = await whenBaked();
    if (!bake || this.#signal.aborted) return undefined;
    useMode.setState({ mode: 'play' });
    const error = bake.problems.find(isError);
    if (error) notify('info', `Playing what could be baked. ${describeProblem(error, levelName())}`);
    const bytes = await levelBaker.exportScene({ level: currentLevel(), files: levelFiles() });
    if (this.#signal.aborted) return undefined;
    const { viewport } = useViewport.getState();
    const { pinned } = usePinned.getState();
    const [gone] = await Promise.all([
      playThread.start(bake.scene, bytes, script, pinned?.exported),
      viewport && pinned?.warmUp(viewport),
      viewport?.view.warmUp(graphicsOf(viewport.renderer), viewport.scene, viewport.camera),
    ]);
    if (gone.length > 0) notify('info', `Skipping actions on objects that the level lacks: ${gone.join(', ')}.`);
    return bake.scene;
  }

  async #finish(): Promise<void> {
    this.#end.abort();
    if (!this.#hasBegun) return;
    // A worker that has died cannot be asked, but the timeline knows the take.
    const { length, actions, isWatching } = useReadout.getState();
    const shown = isWatching || actions.length === 0 ? undefined : { script: { seconds: length, actions } };
    const finished = playThread.call((api) => api.finish());
    void playThread.end();
    const take: { script: Script; hash?: string } | undefined = await finished.catch(() => shown);
    if (take) keepTake(take.script, this.#levelName, take.hash);
  }

  #tell(use: (api: PlayApi) => Promise<unknown>): void {
    if (!this.#signal.aborted) playThread.call(use).catch((cause) => this.#crash(cause));
  }

  #crash(cause: Error): undefined {
    if (!this.#signal.aborted) this.#onCrash(cause);
  }

  /** One request at a time: a slow world or a slow screen lowers the frame rate, and nothing piles up. */
  async #showFrames(): Promise<void> {
    let before = await nextScreenFrame();
    for (let now = before; !this.#signal.aborted; [before, now] = [now, await nextScreenFrame()]) {
      const elapsed = Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS);
      const [hasActed, advance] = await Promise.all([this.#currentWalk()?.stride(elapsed), this.#advance(elapsed)]);
      if (hasActed) this.#isStale = true;
      if (advance && !this.#signal.aborted) show(advance);
    }
  }

  /** Begins or ends the walk, as the user has asked since the last frame. */
  #currentWalk(): Walk | undefined {
    const { walking, scene } = usePlay.getState();
    if (walking && !this.#walk) {
      const end = new AbortController();
      this.#walk = { end, walk: new Walk(scene!, AbortSignal.any([this.#signal, end.signal])) };
    } else if (!walking && this.#walk) {
      this.#walk.end.abort();
      this.#walk = undefined;
    }
    return this.#walk?.walk;
  }

  #advance(elapsed: number): Promise<Advances> | undefined {
    const { paused, speed } = usePlay.getState();
    const [ticks, time, isStale] = [this.#stepsWanted, this.#timeWanted, this.#isStale];
    [this.#stepsWanted, this.#timeWanted, this.#isStale] = [0, undefined, !paused];
    if (time !== undefined) return playThread.call((api) => api.seek(time));
    if (!paused) return playThread.call((api) => api.advance(elapsed * speed));
    return ticks > 0 || isStale ? playThread.call((api) => api.step(ticks)) : undefined;
  }
}

function nextScreenFrame(): Promise<number> {
  return new Promise((resolve) => requestAnimationFrame(resolve));
}

function show({ frame, leadUp = [], actions, pinned: beside, ...figures }: Advances): void {
  const { viewport } = useViewport.getState();
  for (const each of [...leadUp, frame]) viewport?.showFrame(each);
  const variant = usePinned.getState().pinned;
  if (beside) for (const each of [...(beside.leadUp ?? []), beside.frame]) variant!.view.show(each);
  useReadout.setState({
    ...figures,
    ...(actions && { actions }),
    tick: frame.tick,
    seconds: frame.seconds,
    drawCalls: viewport?.renderer.info.render.calls ?? 0,
    pinned: beside && { stepMs: beside.stepMs, bodies: beside.bodies, drawCalls: variant!.drawCalls },
  });
  publishFrame(frame);
  // Only running into the end pauses: a frame from a paused world may arrive just after the user has resumed.
  if (figures.isOver && figures.hash === undefined) usePlay.setState({ paused: true });
}
