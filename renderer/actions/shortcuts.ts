import { useDialog } from '../state/dialog.ts';
import { cancelGesture, useDocument } from '../state/document.ts';
import { closePopup, isInPopup } from '../ui/popups.ts';
import { fieldBeingTyped } from '../ui/typing.ts';
import { isEnabled, runAction, shortcutsOf, type EditorAction } from './action.ts';
import { shortcutOfPress } from './keys.ts';

const TEXT_ENTRY = 'textarea, input:not([type=range], [type=color], [type=checkbox])';
const CONTROL = 'button, summary, input, [role=slider], [role=separator]';
const TEXT_SHORTCUTS = /^Mod\+(Shift\+)?([ACVXYZ]|Backspace|Delete|Arrow\w+|Home|End)$/;
/** No control has a use for these, but a browser may: F5 reloads the page. */
const COMMAND_KEYS = /^Mod\+|(^|\+)F\d+$/;
const CONTROL_KEYS = /^(Shift\+)?(Space|Enter|Tab|Arrow\w+|Home|End|Page\w+)$/;

/** Whether the focused control has its own use for the key. */
export function focusKeeps(target: EventTarget | null, shortcut: string): boolean {
  if (!(target instanceof Element)) return false;
  if (isInPopup(target)) return TEXT_SHORTCUTS.test(shortcut) || !COMMAND_KEYS.test(shortcut);
  // With nothing typed since a field was committed, undo is the level's.
  if (target.matches('[data-typing=false]') && /^Mod\+(Shift\+)?[YZ]$/.test(shortcut)) return false;
  if (target.matches(TEXT_ENTRY)) return TEXT_SHORTCUTS.test(shortcut) || !COMMAND_KEYS.test(shortcut);
  if (target.matches('[role=slider]') && shortcut === 'Enter') return false;
  return target.matches(CONTROL) && CONTROL_KEYS.test(shortcut);
}

/** The page owns every shortcut; native menus only show them. A handler that runs earlier claims a key with `preventDefault`. */
export function listenForShortcuts(actions: () => readonly EditorAction[]): () => void {
  const onEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !useDocument.getState().gesture || useDialog.getState().dialog) return;
    cancelGesture();
    event.preventDefault();
  };
  const onKey = (event: KeyboardEvent): void => {
    const shortcut = shortcutOfPress(event);
    const { dialog } = useDialog.getState();
    if (event.defaultPrevented || (dialog && !COMMAND_KEYS.test(shortcut)) || focusKeeps(event.target, shortcut))
      return;
    const owners = actions().filter((action) => shortcutsOf(action).includes(shortcut));
    if (owners.length === 0) return;
    event.preventDefault();
    const action = owners.find(isEnabled);
    if (!action || dialog || useDocument.getState().gesture || (event.repeat && action.checked)) return;
    // Leaving a field commits it, so that Save and Play get what was just typed.
    fieldBeingTyped()?.blur();
    closePopup();
    runAction(action);
  };
  window.addEventListener('keydown', onEscape, { capture: true });
  window.addEventListener('keydown', onKey);
  return () => {
    window.removeEventListener('keydown', onEscape, { capture: true });
    window.removeEventListener('keydown', onKey);
  };
}
