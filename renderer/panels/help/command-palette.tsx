import { Command } from 'cmdk';
import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isEnabled, runAction, shortcutsOf, type EditorAction } from '../../actions/action.ts';
import { formatShortcut } from '../../actions/keys.ts';
import { closeDialog } from '../../state/dialog.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { containsWords } from '../search.ts';
import './help.css';

function fullTitle({ submenu, title }: EditorAction): string {
  return submenu && !title.startsWith(submenu) ? `${submenu}: ${title}` : title;
}

/** What can run comes first; then a title that starts with the search, then the shorter. */
export function searchActions(actions: readonly EditorAction[], search: string): EditorAction[] {
  const text = search.trim().toLowerCase();
  const rank = (action: EditorAction): number => {
    const starts = [action.title, fullTitle(action)].some((title) => title.toLowerCase().startsWith(text));
    return (isEnabled(action) ? 0 : 2000) + (text ? (starts ? 0 : 1000) + fullTitle(action).length : 0);
  };
  return actions
    .filter((action) => containsWords(`${action.menu} ${fullTitle(action)}`, text))
    .sort((a, b) => rank(a) - rank(b));
}

export function CommandPalette({ actions }: { actions: readonly EditorAction[] }): ReactNode {
  const [search, setSearch] = useState('');
  const choose = (action: EditorAction): void => {
    closeDialog();
    // Once the dialog has let go of the focus, which the command may want for itself.
    requestAnimationFrame(() => runAction(action));
  };
  return (
    <Dialog title="Commands" width={520}>
      <Command className="palette" label="Search commands" shouldFilter={false} loop>
        <Command.Input
          className="command-input"
          placeholder="Type a command"
          value={search}
          onValueChange={setSearch}
        />
        <Command.List className="command-list">
          <Command.Empty className="empty-state">No command matches.</Command.Empty>
          {searchActions(actions, search).map((action) => {
            const Mark = action.checked?.() ? Check : action.icon;
            const [shortcut] = shortcutsOf(action);
            return (
              <Command.Item
                key={action.id}
                value={action.id}
                className="menu-item"
                disabled={!isEnabled(action)}
                onSelect={() => choose(action)}
              >
                <span className="menu-mark">{Mark && <Mark />}</span>
                <span className="clipped">{fullTitle(action)}</span>
                <span className="grow faint">{action.menu}</span>
                {shortcut && <kbd>{formatShortcut(shortcut)}</kbd>}
              </Command.Item>
            );
          })}
        </Command.List>
      </Command>
    </Dialog>
  );
}
