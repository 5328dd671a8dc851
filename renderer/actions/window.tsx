import { Grid3x3, Keyboard, PanelBottom, PanelLeft, PanelRight, Search, type LucideIcon } from 'lucide-react';
import { showArrayDialog } from '../panels/array/array-dialog.tsx';
import { CommandPalette } from '../panels/help/command-palette.tsx';
import { ShortcutSheet } from '../panels/help/shortcut-sheet.tsx';
import { openDialog } from '../state/dialog.ts';
import { showDockTab, showInspectorTab, useLayout } from '../state/layout.ts';
import { select } from '../state/selection.ts';
import type { EditorAction } from './action.ts';
import { hasSelection } from './objects.ts';

export const ARRAY_ACTION: EditorAction = {
  id: 'object.array',
  title: 'Array…',
  menu: 'Object',
  section: 'group',
  shortcut: 'Mod+Shift+D',
  icon: Grid3x3,
  mode: 'edit',
  enabled: hasSelection,
  run: showArrayDialog,
};

const panels = { menu: 'View', submenu: 'Panels' } as const;

function panelToggle(
  panel: 'library' | 'sidebar' | 'dock',
  title: string,
  shortcut: string,
  icon: LucideIcon,
): EditorAction {
  const checked = (): boolean => useLayout.getState()[panel];
  return {
    ...panels,
    id: `panel.${panel}`,
    section: 'panels',
    title,
    shortcut,
    icon,
    checked,
    run: () => useLayout.setState({ [panel]: !checked() }),
  };
}

const PANEL_TOGGLES: readonly EditorAction[] = [
  panelToggle('library', 'Library', 'Mod+B', PanelLeft),
  panelToggle('dock', 'Dock', 'Mod+J', PanelBottom),
  panelToggle('sidebar', 'Outliner and inspector', 'Mod+Shift+B', PanelRight),
];

function showLevelSettings(): void {
  select([]);
  showInspectorTab('inspector');
}

const REGIONS = '.toolbar, main, .panel';

/** Saves tabbing through every control of one panel to reach the next. */
function focusRegion(step: number): void {
  const regions = [...document.querySelectorAll<HTMLElement>(REGIONS)];
  const from = regions.findIndex((region) => region.contains(document.activeElement));
  const region = regions.at((from + step) % regions.length);
  const controls = ['[role=tree], [role=application], [role=tab][aria-selected=true]', 'input, button:enabled'];
  controls
    .map((selector) => region?.querySelector<HTMLElement>(selector))
    .find(Boolean)
    ?.focus();
}

const tabs = { ...panels, section: 'tabs' };

export const PANEL_ACTIONS: readonly EditorAction[] = [
  ...PANEL_TOGGLES,
  { ...tabs, id: 'panel.problems', title: 'Problems', run: () => showDockTab('problems') },
  { ...tabs, id: 'panel.budget', title: 'Budget', run: () => showDockTab('budget') },
  { ...tabs, id: 'panel.materials', title: 'Materials', run: () => showInspectorTab('materials') },
  { ...tabs, id: 'panel.history', title: 'History', run: () => showInspectorTab('history') },
  { ...tabs, id: 'panel.level', title: 'Level settings', run: showLevelSettings },
  {
    ...panels,
    id: 'panel.next',
    section: 'focus',
    title: 'Next panel',
    shortcut: 'F6',
    mode: 'edit',
    run: () => focusRegion(1),
  },
  {
    ...panels,
    id: 'panel.previous',
    section: 'focus',
    title: 'Previous panel',
    shortcut: 'Shift+F6',
    mode: 'edit',
    run: () => focusRegion(-1),
  },
];

/** These two list every action, themselves included. */
export function helpActions(all: () => readonly EditorAction[]): EditorAction[] {
  return [
    {
      id: 'help.palette',
      title: 'Commands…',
      menu: 'Help',
      shortcut: ['Mod+K', 'Mod+Shift+P', 'F3'],
      icon: Search,
      run: () => openDialog(<CommandPalette actions={all()} />),
    },
    {
      id: 'help.shortcuts',
      title: 'Keyboard shortcuts',
      menu: 'Help',
      shortcut: ['F1', '?'],
      icon: Keyboard,
      run: () => openDialog(<ShortcutSheet actions={all()} />),
    },
  ];
}
