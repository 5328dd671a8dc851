import { create } from 'zustand';
import type { BakedScene, Frame, Script } from '../../core/index.ts';
import { editorStore, rememberedStore } from '../state/store.ts';

export interface Take extends Script {
  readonly title: string;
  /** Of the world at its end, where the run was stopped there. */
  readonly hash?: string;
}

export interface PlayState {
  readonly status: 'stopped' | 'starting' | 'playing' | 'stopping';
  /** What is being played. */
  readonly scene?: BakedScene;
  readonly paused: boolean;
  /** Simulated seconds in a real one. */
  readonly speed: number;
  readonly weapon: string;
  /** In first person. */
  readonly walking: boolean;
  /** Every run in which anything happened, oldest first. */
  readonly takes: readonly Take[];
  /** The one to replay, save and export. */
  readonly take?: Take;
}

export const usePlay = editorStore<PlayState>({
  status: 'stopped',
  paused: false,
  speed: 1,
  weapon: 'rifle',
  walking: false,
  takes: [],
});

/** By weapon, the settings that differ from its defaults. */
export const useWeaponSettings = rememberedStore<Record<string, Record<string, unknown>>>('weapons', {});

export interface Costs {
  readonly stepMs: number;
  readonly bodies: number;
  readonly drawCalls: number;
}

export interface Readout extends Costs {
  readonly tick: number;
  readonly seconds: number;
  /** Of the take, in seconds. */
  readonly length: number;
  readonly actions: Script['actions'];
  /** It replays a take, and nothing has been added. */
  readonly isWatching: boolean;
  /** It has been watched to its end. */
  readonly isOver: boolean;
  /** Only while paused. */
  readonly hash?: string;
  readonly pinned?: Costs;
}

export const NO_READOUT: Readout = {
  tick: 0,
  seconds: 0,
  length: 0,
  actions: [],
  isWatching: false,
  isOver: false,
  hash: undefined,
  stepMs: 0,
  bodies: 0,
  drawCalls: 0,
  pinned: undefined,
};

/** Changes with every frame, so menus do not follow it. */
export const useReadout = create<Readout>(() => NO_READOUT);

const listeners = new Set<(frame: Frame) => void>();

/** Gets every frame of Play, in order. Returns the way to stop. */
export function onFrame(listener: (frame: Frame) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function publishFrame(frame: Frame): void {
  for (const listener of listeners) listener(frame);
}
