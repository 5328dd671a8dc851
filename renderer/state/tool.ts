import type { Fitting, LevelObject } from '../../core/authoring.ts';
import { editorStore } from './store.ts';

/** What the place tool adds at each click. */
export interface Placing {
  readonly title: string;
  readonly kind: string;
  readonly fields: Readonly<Record<string, unknown>>;
  /** What a group comes with. */
  readonly members?: readonly LevelObject[];
  /** What it is when it is placed on a wall. */
  readonly fitting?: Fitting;
}

/** A key or mouse gesture, and what it does just now. */
export type Hint = readonly [keys: string, effect: string];

export interface ToolState {
  readonly tool: string;
  readonly placing?: Placing;
  /** Shown in the status bar. Set by whatever has the pointer: the tool, or Play. */
  readonly hints: readonly Hint[];
}

export const DEFAULT_TOOL = 'move';

export const useTool = editorStore<ToolState>({ tool: DEFAULT_TOOL, hints: [] });

export function setTool(tool: string): void {
  useTool.setState({ tool, placing: undefined });
}

export function startPlacing(placing: Placing): void {
  useTool.setState({ tool: 'place', placing });
}
