const IS_MAC = typeof navigator !== 'undefined' && /Mac/.test(navigator.userAgent);

const KEY_NAMES: Readonly<Record<string, string>> = {
  Escape: 'Esc',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
  ...(IS_MAC ? { Mod: '⌘', Shift: '⇧', Alt: '⌥', Delete: '⌦', Backspace: '⌫' } : { Mod: 'Ctrl', Delete: 'Del' }),
};

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** A shortcut as this platform writes it. */
export function formatShortcut(shortcut: string): string {
  return shortcut
    .split('+')
    .map((key) => KEY_NAMES[key] ?? key)
    .join(IS_MAC ? '' : '+');
}

/** The shortcut that a key press spells: modifiers in the order Mod, Alt, Shift. */
export function shortcutOfPress(press: KeyPress): string {
  // Digits go by position, and so do letters that the layout or Alt has turned into something not Latin.
  const byPosition = /^Digit(\d)$/.exec(press.code) ?? (/[^ -~]/.test(press.key) ? /^Key(\w)$/.exec(press.code) : null);
  const typed = press.key === ' ' ? 'Space' : press.key.length === 1 ? press.key.toUpperCase() : press.key;
  const key = byPosition?.[1] ?? typed;
  // Shift is how a layout reaches a sign such as "?", not part of the shortcut.
  const shift = press.shiftKey && /^\w/.test(key);
  return [(press.ctrlKey || press.metaKey) && 'Mod', press.altKey && 'Alt', shift && 'Shift', key]
    .filter(Boolean)
    .join('+');
}
