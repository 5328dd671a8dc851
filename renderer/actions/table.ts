import type { EditorAction } from './action.ts';
import { HISTORY_ACTIONS } from './history.ts';
import { fileActions } from '../files/file-actions.ts';

/** Every command, in menu order. A function, as some lists change: recent files, for one. */
export function allActions(): EditorAction[] {
  return [
    // One line a list.
    ...fileActions(),
    ...HISTORY_ACTIONS,
  ];
}
