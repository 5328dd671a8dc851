// @vitest-environment happy-dom
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { listenForShortcuts } from '../../../renderer/actions/shortcuts.ts';
import { useDialog } from '../../../renderer/state/dialog.ts';

afterEach(() => useDialog.setState({ dialog: undefined }));

/** Whether the editor ran a command, and whether the browser or the control may still act on the key. */
function press(html, key, modifiers = {}) {
  const run = vi.fn<(value) => void>();
  onTestFinished(listenForShortcuts(() => [{ id: 'a', shortcut: ['F5', 'Mod+S', 'Mod+C', 'W'], run }]));
  document.body.innerHTML = html;
  const event = new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true, ...modifiers });
  const isLeft = document.querySelector('#focus').dispatchEvent(event);
  return { ran: run.mock.calls.length > 0, isLeft };
}

const MENU = '<div role="menu" id="focus"></div>';
const FIELD_IN_DIALOG = '<div role="dialog"><input id="focus"></div>';

test.each([
  ['F5', {}, true],
  ['s', { ctrlKey: true }, true],
  ['w', {}, false],
])('in an open menu, %s has one owner', (key, modifiers, ran) => {
  expect(press(MENU, key, modifiers)).toEqual({ ran, isLeft: !ran });
});

test.each([
  ['F5', {}, false],
  ['s', { ctrlKey: true }, false],
  ['c', { metaKey: true }, true],
  ['w', {}, true],
])('in a dialog, %s runs no command and never reaches the browser as one', (key, modifiers, isLeft) => {
  useDialog.setState({ dialog: 'open' });
  expect(press(FIELD_IN_DIALOG, key, modifiers)).toEqual({ ran: false, isLeft });
});
