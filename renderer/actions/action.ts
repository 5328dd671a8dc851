import type { LucideIcon } from 'lucide-react';
import { useMode, type Mode } from '../state/mode.ts';
import { attempt } from '../state/notices.ts';

export const MENUS = ['File', 'Edit', 'Object', 'Tools', 'View', 'Play', 'Help'] as const;
export type MenuName = (typeof MENUS)[number];

/** One command. Menus, shortcuts, buttons, the palette and the shortcut sheet are all made from these. */
export interface EditorAction {
  readonly id: string;
  readonly title: string;
  readonly menu: MenuName;
  readonly submenu?: string;
  /** A line parts it from a neighbour in the menu whose section differs. */
  readonly section?: string;
  /** Such as `Mod+Shift+S`, `F5` or `W`. `Mod` is Ctrl, or Command on a Mac. Of several, the first is shown. */
  readonly shortcut?: string | readonly string[];
  readonly icon?: LucideIcon;
  /** The one mode that it works in. Actions of different modes may share a shortcut. */
  readonly mode?: Mode;
  /** These two read only from editor stores. */
  enabled?(): boolean;
  checked?(): boolean;
  /** What it throws or rejects with is shown as a notice. */
  run(): unknown;
}

export function isEnabled(action: EditorAction): boolean {
  return (!action.mode || action.mode === useMode.getState().mode) && (action.enabled?.() ?? true);
}

export function runAction(action: EditorAction): void {
  if (isEnabled(action)) void attempt(() => action.run());
}

export function shortcutsOf({ shortcut = [] }: EditorAction): readonly string[] {
  return typeof shortcut === 'string' ? [shortcut] : shortcut;
}
