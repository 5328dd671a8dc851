import type { EditorAction } from './action.ts';
import { HISTORY_ACTIONS } from './history.ts';

/** Every command, in menu order. A function, as some lists change: recent files, for one. */
export function allActions(): EditorAction[] {
  return [
    // One line a list.
    ...HISTORY_ACTIONS,
  ];
}
