import type { BakedScene, Level, LevelObject, Problem } from '../../core/authoring.ts';
import { editorStore } from './store.ts';

export interface BakeState {
  /** The latest finished bake, and the level it came from, which may be behind the document's. */
  readonly scene?: BakedScene;
  readonly level?: Level;
  readonly problems: readonly Problem[];
  /** The objects that its instances placed. */
  readonly members: readonly LevelObject[];
  /** The share done, while a bake runs. */
  readonly progress?: number;
  /** Stops the bake that runs. */
  readonly cancel?: () => void;
}

export const useBake = editorStore<BakeState>({ problems: [], members: [] });
