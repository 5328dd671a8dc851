import { expect, onTestFinished, test, vi } from 'vitest';
import { showMenus } from '../../electron/menus.ts';

const shown = vi.hoisted(() => vi.fn<(value) => void>());
vi.mock('electron', () => ({ Menu: { buildFromTemplate: (template) => template, setApplicationMenu: shown } }));

test('on macOS, a text field can copy while there is no object to copy', () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  onTestFinished(() => platform.mockRestore());
  const [copy, choose] = [vi.fn<(value) => void>(), vi.fn<(value) => void>()];
  const items = [
    { id: 'copy', label: 'Copy', shortcut: 'Mod+C', enabled: false },
    { id: 'group', label: 'Group', shortcut: 'Mod+G', enabled: false },
  ];
  showMenus({ webContents: { copy } }, [{ label: 'Edit', items }], choose);
  const { submenu } = shown.mock.lastCall[0].at(-1);
  expect(submenu.map(({ enabled }) => enabled)).toEqual([true, false]);
  submenu[0].click(undefined, undefined, { triggeredByAccelerator: true });
  expect([copy.mock.calls.length, choose.mock.calls.length]).toEqual([1, 0]);
});
