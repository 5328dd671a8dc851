import { PRESET_SHELVES } from '../panels/library/items.ts';
import { startPlacing } from '../state/tool.ts';
import type { EditorAction } from './action.ts';

/** The library's presets, for the menu and the palette. */
export const PLACE_ACTIONS: readonly EditorAction[] = PRESET_SHELVES.flatMap(({ title, items }) =>
  items.map((item) => ({
    id: `place.${item.kind}:${item.title}`,
    title: item.title,
    menu: 'Object',
    submenu: 'Place',
    section: title,
    mode: 'edit',
    run: () => startPlacing(item),
  })),
);
