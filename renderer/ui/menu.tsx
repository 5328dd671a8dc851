import { Check, ChevronRight } from 'lucide-react';
import { ContextMenu as RadixContextMenu, Menubar } from 'radix-ui';
import type { ReactNode } from 'react';
import { isEnabled, runAction, type EditorAction } from '../actions/action.ts';
import { formatShortcut } from '../actions/keys.ts';
import { describeMenus, menuItems } from '../actions/menus.ts';
import type { MenuItem } from '../host/host.ts';

interface MenuProps {
  /** Asked when a menu opens. */
  actions(): readonly EditorAction[];
}

interface ItemsProps {
  readonly kit: typeof Menubar | typeof RadixContextMenu;
  readonly actions: readonly EditorAction[];
  readonly items: readonly MenuItem[];
}

function Items({ kit: Kit, actions, items }: ItemsProps): ReactNode {
  return items.map((item, index) => {
    if (item === 'separator') return <Kit.Separator key={index} className="menu-separator" />;
    if ('items' in item) {
      return (
        <Kit.Sub key={index}>
          <Kit.SubTrigger className="menu-item">
            <span className="menu-mark" />
            <span className="grow">{item.label}</span>
            <ChevronRight />
          </Kit.SubTrigger>
          <Kit.Portal>
            <Kit.SubContent className="menu" collisionPadding={8}>
              <Items kit={Kit} actions={actions} items={item.items} />
            </Kit.SubContent>
          </Kit.Portal>
        </Kit.Sub>
      );
    }
    const action = actions.find(({ id }) => id === item.id)!;
    const Mark = item.checked ? Check : item.checked === undefined && action.icon;
    const role = item.checked === undefined ? {} : { role: 'menuitemcheckbox', 'aria-checked': item.checked };
    // Run once the menu has let go of the focus, which the command may want for itself.
    const onSelect = (): unknown => setTimeout(() => runAction(action));
    return (
      <Kit.Item key={index} className="menu-item" disabled={!item.enabled} onSelect={onSelect} {...role}>
        <span className="menu-mark">{Mark && <Mark />}</span>
        {item.label}
        {item.shortcut && <span className="menu-shortcut">{formatShortcut(item.shortcut)}</span>}
      </Kit.Item>
    );
  });
}

function OpenItems({ kit, actions }: MenuProps & Pick<ItemsProps, 'kit'>): ReactNode {
  const now = actions();
  return <Items kit={kit} actions={now} items={menuItems(now)} />;
}

/** Where a command has moved the focus, a closing menu leaves it there. */
function keepNewFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault();
}

/** For a host with no menus of its own. */
export function MenuBar({ actions }: MenuProps): ReactNode {
  return (
    <Menubar.Root className="menu-bar">
      {describeMenus(actions()).map(({ label }) => (
        <Menubar.Menu key={label}>
          <Menubar.Trigger className="button quiet">{label}</Menubar.Trigger>
          <Menubar.Portal>
            <Menubar.Content className="menu" align="start" collisionPadding={8} onCloseAutoFocus={keepNewFocus}>
              <OpenItems kit={Menubar} actions={() => actions().filter(({ menu }) => menu === label)} />
            </Menubar.Content>
          </Menubar.Portal>
        </Menubar.Menu>
      ))}
    </Menubar.Root>
  );
}

/** Offers those of the actions that can run, on a right click in its children. */
export function ContextMenu({ actions, children }: MenuProps & { children: ReactNode }): ReactNode {
  return (
    <RadixContextMenu.Root modal={false}>
      <RadixContextMenu.Trigger style={{ display: 'contents' }}>{children}</RadixContextMenu.Trigger>
      <RadixContextMenu.Portal>
        <RadixContextMenu.Content className="menu" collisionPadding={8} onCloseAutoFocus={keepNewFocus}>
          <OpenItems kit={RadixContextMenu} actions={() => actions().filter(isEnabled)} />
        </RadixContextMenu.Content>
      </RadixContextMenu.Portal>
    </RadixContextMenu.Root>
  );
}
