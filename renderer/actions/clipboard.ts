import { ClipboardPaste, Copy, Scissors } from 'lucide-react';
import { copyObjects, deleteObjects, parseLevel, pasteObjects, stringifyLevel } from '../../core/authoring.ts';
import { levelFolder } from '../files/level-files.ts';
import { host } from '../host/current-host.ts';
import { looksLikeLevel } from '../host/level-text.ts';
import { currentLevel, edit } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { selectedIds } from '../state/selection.ts';
import type { EditorAction } from './action.ts';
import { hasSelection } from './objects.ts';

/** As the text of a level, with absolute paths and the materials in use. */
function copy(): Promise<void> {
  return host.copyText(stringifyLevel(copyObjects(currentLevel(), selectedIds(), levelFolder())));
}

/** Nothing is deleted unless the clipboard took it. */
async function cut(): Promise<void> {
  const ids = selectedIds();
  await copy();
  edit('Cut', (level) => deleteObjects(level, ids));
}

async function paste(): Promise<void> {
  const text = await host.copiedText();
  if (!looksLikeLevel(text))
    return notify('info', 'The clipboard holds no objects. Copy some, or the text of a level.');
  edit('Paste', (level) => pasteObjects(level, parseLevel(text, 'The clipboard'), levelFolder()));
}

const common = { menu: 'Edit', section: 'clipboard', mode: 'edit', enabled: hasSelection } as const;

export const CLIPBOARD_ACTIONS: readonly EditorAction[] = [
  { ...common, id: 'edit.cut', title: 'Cut', shortcut: 'Mod+X', icon: Scissors, run: cut },
  { ...common, id: 'edit.copy', title: 'Copy', shortcut: 'Mod+C', icon: Copy, run: copy },
  {
    ...common,
    id: 'edit.paste',
    title: 'Paste',
    shortcut: 'Mod+V',
    icon: ClipboardPaste,
    enabled: undefined,
    run: paste,
  },
];
