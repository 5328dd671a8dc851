import { Menu as NativeMenu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import type { Menu, MenuItem } from '../renderer/host/host.ts';

/** On macOS a text field gets these only through the menu, after the page has let the key pass. */
const TEXT_COMMANDS: Readonly<Record<string, 'cut' | 'copy' | 'paste' | 'selectAll' | 'undo' | 'redo'>> = {
  'Mod+X': 'cut',
  'Mod+C': 'copy',
  'Mod+V': 'paste',
  'Mod+A': 'selectAll',
  'Mod+Z': 'undo',
  'Mod+Shift+Z': 'redo',
};

export function showMenus(window: BrowserWindow, menus: readonly Menu[], choose: (id: string) => void): void {
  function native(item: MenuItem): MenuItemConstructorOptions {
    if (item === 'separator') return { type: 'separator' };
    const label = item.label.replaceAll('&', '&&');
    if ('items' in item) return { label, submenu: item.items.map(native) };
    const { id, shortcut, enabled = true, checked } = item;
    return {
      id,
      label,
      // A disabled item would take its key from text fields too. The page ignores a command that it cannot run.
      enabled: enabled || (process.platform === 'darwin' && shortcut !== undefined && shortcut in TEXT_COMMANDS),
      ...(checked !== undefined && { type: 'checkbox', checked }),
      accelerator: shortcut?.replace('Mod', 'CmdOrCtrl').replace('Arrow', ''),
      registerAccelerator: false,
      click(_item, _window, { triggeredByAccelerator }) {
        if (!triggeredByAccelerator) choose(id);
        else if (shortcut && shortcut in TEXT_COMMANDS) window.webContents[TEXT_COMMANDS[shortcut]]();
      },
    };
  }

  const template = menus.map(native);
  if (process.platform === 'darwin') template.unshift({ role: 'appMenu' });
  else if (Array.isArray(template[0]?.submenu)) template[0].submenu.push({ type: 'separator' }, { role: 'quit' });
  NativeMenu.setApplicationMenu(NativeMenu.buildFromTemplate(template));
}
