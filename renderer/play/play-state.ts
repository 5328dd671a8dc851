import { create } from 'zustand';
import type { BakedScene, Frame, Script } from '../../core/index.ts';
import { editorStore, rememberedStore } from '../state/store.ts';

export interface PlayState {
  readonly status: 'stopped' | 'starting' | 'playing';
  /** What is being played. */
  readonly scene?: BakedScene;
  readonly paused: boolean;
  /** Simulated seconds in a real one. */
  readonly speed: number;
  readonly weapon: string;
  /** In first person. */
  readonly walking: boolean;
  /** The last run in which anything happened, and its hash if it was stopped at its end. */
  readonly take?: Script;
  readonly takeHash?: string;
}

export const usePlay = editorStore<PlayState>({
  status: 'stopped',
  paused: false,
  speed: 1,
  weapon: 'rifle',
  walking: false,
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
  readonly pinned?: Costs;
}

export const NO_READOUT: Readout = {
  tick: 0,
  seconds: 0,
  length: 0,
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
