import type { BakedScene, Level, LevelObject, Problem } from '../../core/authoring.ts';
import { editorStore } from './store.ts';

export interface BakeState {
  /** The latest finished bake, and the level it came from, which may be behind the document's. */
  readonly scene?: BakedScene;
  readonly level?: Level;
  /** They follow the scene, and are its own once `progress` is undefined. */
  readonly problems: readonly Problem[];
  /** The objects that its instances placed. */
  readonly members: readonly LevelObject[];
  /** The share done, while a bake or its checks run. */
  readonly progress?: number;
  /** The bake that runs has given its scene, and is looking for problems in it. */
  readonly isChecking?: boolean;
  /** Stops the bake that runs. */
  readonly cancel?: () => void;
}

export const useBake = editorStore<BakeState>({ problems: [], members: [] });
