import type { Menu, MenuCommand, MenuItem } from '../host/host.ts';
import { isEnabled, MENUS, shortcutsOf, type EditorAction } from './action.ts';

function command(action: EditorAction): MenuCommand {
  const [shortcut] = shortcutsOf(action);
  return { id: action.id, label: action.title, shortcut, enabled: isEnabled(action), checked: action.checked?.() };
}

export function menuItems(actions: readonly EditorAction[]): MenuItem[] {
  const itemsOf = (action: EditorAction): MenuItem[] => {
    if (!action.submenu) return [command(action)];
    const siblings = actions.filter((other) => other.submenu === action.submenu);
    if (siblings[0] !== action) return [];
    return [{ label: action.submenu, items: menuItems(siblings.map((each) => ({ ...each, submenu: undefined }))) }];
  };
  return [...new Set(actions.map((action) => action.section))]
    .map((section) => actions.filter((action) => action.section === section).flatMap(itemsOf))
    .filter((items) => items.length > 0)
    .flatMap((items, index): MenuItem[] => (index > 0 ? ['separator', ...items] : items));
}

/** The menu bar as it stands just now. */
export function describeMenus(actions: readonly EditorAction[]): Menu[] {
  const menus = MENUS.map((label) => ({ label, items: menuItems(actions.filter((action) => action.menu === label)) }));
  return menus.filter((menu) => menu.items.length > 0);
}
