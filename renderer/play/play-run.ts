import { transfer } from 'comlink';
import { describeProblem, isError } from '../../core/authoring.ts';
import type { Script } from '../../core/index.ts';
import { levelName } from '../files/file-state.ts';
import { levelFiles } from '../files/level-files.ts';
import { exposeToTests } from '../host/probe.ts';
import { commitGesture, currentLevel, useDocument } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { notify } from '../state/notices.ts';
import { rig } from '../viewport/camera-rig.ts';
import { focusViewport, useViewport } from '../viewport/handle.ts';
import { levelBaker, whenBaked } from '../workers/bake-client.ts';
import { isCancellation } from '../workers/worker-thread.ts';
import { usePinned } from './pinned-variant.ts';
import { NO_READOUT, publishFrame, usePlay, useReadout } from './play-state.ts';
import { playThread } from './play-thread.ts';
import type { Trigger } from './recorded-world.ts';
import { listenForTrigger } from './trigger.ts';
import type { Advances } from './variants.ts';
import { Walk } from './walking.ts';

/** After a stall the world loses time, rather than stalling the page again to catch up. */
const LONGEST_FRAME_SECONDS = 0.25;

let run = new AbortController();
let walk: { readonly walk: Walk; readonly end: AbortController } | undefined;
let stepsWanted = 0;
let timeWanted: number | undefined;

export function preparePlay(): void {
  exposeToTests({ usePlay, useReadout, usePinned, playThread });
  useDocument.subscribe((now, before) => {
    if (now.opened === before.opened) return;
    leavePlay();
    usePlay.setState({ take: undefined, takeHash: undefined });
  });
}

/** Plays the GLB that Export would write. The level itself is never touched, so there is nothing to restore. */
export async function startPlay(script?: Script): Promise<void> {
  commitGesture();
  const { signal } = (run = new AbortController());
  usePlay.setState({ status: 'starting', paused: false });
  try {
    const bake = await whenBaked();
    if (signal.aborted) return;
    if (!bake) return leavePlay();
    useMode.setState({ mode: 'play' });
    const error = bake.problems.find(isError);
    if (error) notify('info', `Playing what could be baked. ${describeProblem(error, levelName())}`);
    const bytes = await levelBaker.exportScene({ level: currentLevel(), files: levelFiles() });
    if (signal.aborted) return;
    const { viewport } = useViewport.getState();
    const { pinned } = usePinned.getState();
    const [gone] = await Promise.all([
      playThread.call((api) => api.start(transfer(bytes, [bytes.buffer]), script, pinned?.exported)),
      viewport && pinned?.warmUp(viewport),
      viewport?.view.warmUp(viewport.renderer, viewport.scene, viewport.camera),
    ]);
    if (signal.aborted) return;
    if (gone.length > 0) notify('info', `Skipping actions on objects that the level lacks: ${gone.join(', ')}.`);
    useReadout.setState(NO_READOUT);
    usePlay.setState({ status: 'playing', scene: bake.scene });
    // A run that a scrub began is paused, and leaves the keys with the timeline.
    if (!usePlay.getState().paused) focusViewport();
    keepPerspective(signal);
    if (pinned) splitView(signal);
    tellWhatIsSeen(signal);
    listenForTrigger((trigger) => pull(trigger, signal), signal);
    void showFrames(signal).catch((cause) => reportCrash(cause, signal));
  } catch (cause) {
    reportCrash(cause as Error, signal);
  }
}

export async function stopPlay(): Promise<void> {
  const wasPlaying = usePlay.getState().status === 'playing';
  run.abort();
  try {
    if (!wasPlaying) return;
    const { script, hash, isEventful } = await playThread.call((api) => api.stop());
    if (isEventful) usePlay.setState({ take: script, takeHash: hash });
  } finally {
    leavePlay();
  }
}

/** Stopped, it starts Play on foot. */
export function toggleWalking(): void {
  const { status, walking } = usePlay.getState();
  usePlay.setState({ walking: !walking });
  if (status === 'stopped') void startPlay();
}

export function stepOnce(): void {
  usePlay.setState({ paused: true });
  stepsWanted++;
}

/** Pauses at this time of the run, or of the last take played again. Of several asked for at once, the last counts. */
export function scrubTo(seconds: number): void {
  const { status, take } = usePlay.getState();
  if (status === 'stopped') void startPlay(take);
  usePlay.setState({ paused: true });
  timeWanted = seconds;
}

/** The run so far, or else the last one. */
export async function currentTake(): Promise<Script | undefined> {
  const { status, take } = usePlay.getState();
  return status === 'playing' ? playThread.call((api) => api.script()) : take;
}

function leavePlay(): void {
  run.abort();
  walk = undefined;
  stepsWanted = 0;
  timeWanted = undefined;
  usePlay.setState({ status: 'stopped', scene: undefined, paused: false, walking: false });
  useMode.setState({ mode: 'edit' });
}

/** An orthographic view has no eye to shoot from. */
function keepPerspective(signal: AbortSignal): void {
  const { orthographic, squaredUp, yaw, pitch } = rig.outlook;
  if (!orthographic) return;
  rig.set({ orthographic: false });
  const isUnturned = () => rig.outlook.yaw === yaw && rig.outlook.pitch === pitch;
  signal.addEventListener('abort', () => (!squaredUp || isUnturned()) && rig.set({ orthographic, squaredUp }));
}

function splitView(signal: AbortSignal): void {
  rig.split(2);
  signal.addEventListener('abort', () => rig.split(1));
}

/** Chunks that break out of sight are not simulated. */
function tellWhatIsSeen(signal: AbortSignal): void {
  const tell = (): void => {
    const { projectionMatrix, matrixWorldInverse } = rig.camera;
    const { elements } = projectionMatrix.clone().multiply(matrixWorldInverse);
    if (!signal.aborted) playThread.call((api) => api.look(elements)).catch((cause) => reportCrash(cause, signal));
  };
  tell();
  signal.addEventListener('abort', rig.subscribe(tell));
}

/** Begins or ends the walk, as the user has asked since the last frame. */
function currentWalk(signal: AbortSignal): Walk | undefined {
  const { walking, scene } = usePlay.getState();
  if (walking && !walk) {
    const end = new AbortController();
    walk = { end, walk: new Walk(scene!, AbortSignal.any([signal, end.signal])) };
  } else if (!walking && walk) {
    walk.end.abort();
    walk = undefined;
  }
  return walk?.walk;
}

function pull(trigger: Trigger, signal: AbortSignal): void {
  playThread.call((api) => api.pull(trigger)).catch((cause) => reportCrash(cause, signal));
}

/** The next run gets a new worker. */
function reportCrash(cause: Error, signal: AbortSignal): void {
  if (signal.aborted) return;
  playThread.stop();
  leavePlay();
  if (isCancellation(cause)) return;
  const message = `The simulation crashed and was stopped. The level is intact. (${cause.message})`;
  notify('error', message, {
    title: 'Play again',
    run: () => usePlay.getState().status === 'stopped' && void startPlay(),
  });
}

/** One request at a time: a slow world or a slow screen lowers the frame rate, and nothing piles up. */
async function showFrames(signal: AbortSignal): Promise<void> {
  let before = await nextScreenFrame();
  for (let now = before; !signal.aborted; [before, now] = [now, await nextScreenFrame()]) {
    const elapsed = Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS);
    const [, advance] = await Promise.all([currentWalk(signal)?.stride(elapsed), nextAdvance(elapsed)]);
    if (advance && !signal.aborted) show(advance);
  }
}

function nextAdvance(elapsed: number): Promise<Advances> | undefined {
  const { paused, speed } = usePlay.getState();
  const [ticks, time] = [stepsWanted, timeWanted];
  [stepsWanted, timeWanted] = [0, undefined];
  if (time !== undefined) return playThread.call((api) => api.seek(time));
  if (!paused) return playThread.call((api) => api.advance(elapsed * speed));
  return ticks > 0 ? playThread.call((api) => api.step(ticks)) : undefined;
}

function nextScreenFrame(): Promise<number> {
  return new Promise((resolve) => requestAnimationFrame(resolve));
}

function show({ frame, pinned: beside, ...figures }: Advances): void {
  const { viewport } = useViewport.getState();
  viewport?.showFrame(frame);
  publishFrame(frame);
  const drawCalls = viewport?.renderer.info.render.calls ?? 0;
  const variant = usePinned.getState().pinned;
  if (beside) variant!.view.show(beside.frame);
  const pinned = beside && { stepMs: beside.stepMs, bodies: beside.bodies, drawCalls: variant!.drawCalls };
  useReadout.setState({ tick: frame.tick, seconds: frame.seconds, drawCalls, pinned, ...figures });
}
