import { Redo2, Undo2 } from 'lucide-react';
import { redo, undo, useDocument } from '../state/document.ts';
import type { EditorAction } from './action.ts';

const common = { menu: 'Edit', section: 'history', mode: 'edit' } as const;

export const HISTORY_ACTIONS: readonly EditorAction[] = [
  {
    ...common,
    id: 'edit.undo',
    title: 'Undo',
    shortcut: 'Mod+Z',
    icon: Undo2,
    enabled: () => useDocument.getState().stepIndex > 0,
    run: undo,
  },
  {
    ...common,
    id: 'edit.redo',
    title: 'Redo',
    shortcut: ['Mod+Shift+Z', 'Mod+Y'],
    icon: Redo2,
    enabled: () => useDocument.getState().stepIndex < useDocument.getState().steps.length - 1,
    run: redo,
  },
];
