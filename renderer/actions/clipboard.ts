import { ClipboardPaste, Copy, Scissors } from 'lucide-react';
import { copyObjects, deleteObjects, pasteObjects, type Level } from '../../core/authoring.ts';
import { levelFolder } from '../files/level-files.ts';
import { currentLevel, edit } from '../state/document.ts';
import { selectedIds } from '../state/selection.ts';
import { editorStore } from '../state/store.ts';
import type { EditorAction } from './action.ts';
import { hasSelection } from './objects.ts';

/** Outlives the level that it came from, and holds absolute paths and the materials in use. */
const useClipboard = editorStore<{ copied?: Level }>({});

function copy(): void {
  useClipboard.setState({ copied: copyObjects(currentLevel(), selectedIds(), levelFolder()) });
}

function cut(): void {
  copy();
  edit('Cut', (level) => deleteObjects(level, selectedIds()));
}

function paste(): void {
  edit('Paste', (level) => pasteObjects(level, useClipboard.getState().copied!, levelFolder()));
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
    enabled: () => !!useClipboard.getState().copied,
    run: paste,
  },
];
