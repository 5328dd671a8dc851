import { runAction } from '../actions/action.ts';
import { describeMenus } from '../actions/menus.ts';
import { allActions } from '../actions/table.ts';
import { host } from '../host/current-host.ts';
import { closeDialog } from '../state/dialog.ts';
import { onEditorChange } from '../state/store.ts';
import { fieldBeingTyped } from '../ui/typing.ts';

/** Rebuilding a menu bar is slow, so changes are gathered for this long. */
const SETTLE_MS = 100;

export function feedNativeMenus(): void {
  if (!host.nativeMenus) return;
  let sent = '';
  let timer: ReturnType<typeof setTimeout> | undefined;
  const send = (): void => {
    timer = undefined;
    const menus = describeMenus(allActions());
    const text = JSON.stringify(menus);
    if (text !== sent) void host.setMenus(menus);
    sent = text;
  };
  send();
  onEditorChange(() => (timer ??= setTimeout(send, SETTLE_MS)));
  host.listen((event) => {
    const action = event.type === 'menu' && allActions().find(({ id }) => id === event.id);
    if (!action) return;
    fieldBeingTyped()?.blur();
    closeDialog();
    runAction(action);
  });
}
