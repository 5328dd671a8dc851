import type { ReactNode } from 'react';
import { MENUS, shortcutsOf, type EditorAction } from '../../actions/action.ts';
import { formatShortcut } from '../../actions/keys.ts';
import { Dialog } from '../../ui/dialog.tsx';
import './help.css';

type Line = readonly [effect: string, keys: readonly string[]];

/** What the pointer does is in no menu. */
const GESTURES: readonly Line[] = [
  ['Orbit', ['Alt+Drag', 'Middle']],
  ['Pan', ['Alt+Shift+Drag']],
  ['Zoom', ['Wheel']],
  ['Fly', ['Right mouse+WASD']],
  ['Box select', ['Drag']],
  ['Add to the selection', ['Shift+Click']],
  ['Pick what lies behind', ['Click again']],
  ['Scrub a number', ['Drag']],
  ['Cancel a drag', ['Escape']],
];

export function ShortcutSheet({ actions }: { actions: readonly EditorAction[] }): ReactNode {
  const groups = MENUS.map((menu): [string, readonly Line[]] => [
    menu,
    actions
      .filter((action) => action.menu === menu && action.shortcut)
      .map((action) => [action.title, shortcutsOf(action).slice(0, 2)]),
  ]);
  return (
    <Dialog title="Keyboard shortcuts" width={1220}>
      <div className="shortcut-sheet" tabIndex={0} role="document">
        {[['Mouse', GESTURES] as const, ...groups]
          .filter(([, lines]) => lines.length > 0)
          .map(([title, lines]) => (
            <section key={title} aria-label={title}>
              <h3>{title}</h3>
              {lines.map(([effect, keys]) => (
                <p key={effect} className="row">
                  <span className="grow clipped">{effect}</span>
                  {keys.map((key) => (
                    <kbd key={key}>{formatShortcut(key)}</kbd>
                  ))}
                </p>
              ))}
            </section>
          ))}
      </div>
    </Dialog>
  );
}
