import type { EditorAction } from './action.ts';
import { HISTORY_ACTIONS } from './history.ts';
import { fileActions } from '../files/file-actions.ts';
import { RENAME_ACTION } from '../panels/outliner/outliner.tsx';
import { fromFacets } from '../techniques/list.ts';
import { ARRANGE_ACTIONS } from '../tools/arrange-actions.ts';
import { TOOL_ACTIONS } from '../tools/tool-actions.ts';
import { VIEW_ACTIONS } from '../viewport/view-actions.ts';
import { CLIPBOARD_ACTIONS } from './clipboard.ts';
import { DELETE_ACTION, DUPLICATE_ACTION, FLAG_ACTIONS, GROUP_ACTIONS, REROLL_ACTION } from './objects.ts';
import { PLACE_ACTIONS } from './placing.ts';
import { PREFAB_ACTIONS } from './prefabs.ts';
import { SELECTION_ACTIONS } from './selection.ts';
import { TECHNIQUE_ACTIONS } from './techniques.ts';
import { ARRAY_ACTION, helpActions, PANEL_ACTIONS } from './window.tsx';
import { PLAY_ACTIONS } from '../play/play-actions.ts';
import { signalActions } from '../play/signals.tsx';

/** Every command, in menu order. A function, as some lists change: recent files, for one. */
export function allActions(): EditorAction[] {
  return [
    // One line a list.
    ...fileActions(),
    ...PLAY_ACTIONS,
    ...signalActions(),
    ...HISTORY_ACTIONS,
    ...CLIPBOARD_ACTIONS,
    DUPLICATE_ACTION,
    RENAME_ACTION,
    DELETE_ACTION,
    ...PLACE_ACTIONS,
    ARRAY_ACTION,
    ...GROUP_ACTIONS,
    ...ARRANGE_ACTIONS,
    ...PREFAB_ACTIONS,
    ...TECHNIQUE_ACTIONS,
    ...TOOL_ACTIONS,
    ...VIEW_ACTIONS,
    ...fromFacets(({ actions }) => actions),
    REROLL_ACTION,
    ...FLAG_ACTIONS,
    // Last, so that Escape clears the selection only when nothing else wants it.
    ...SELECTION_ACTIONS,
    ...PANEL_ACTIONS,
    ...helpActions(allActions),
  ];
}

export function actionsById(...ids: string[]): EditorAction[] {
  const actions = allActions();
  return ids.flatMap((id) => actions.find((action) => action.id === id) ?? []);
}
