import { Tooltip } from 'radix-ui';
import { act } from 'react';
import { createRoot } from 'react-dom/client';
import { onTestFinished } from 'vitest';

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });
// The DOM of the tests lays nothing out, and a virtual list asks how much room it has.
Object.defineProperties(HTMLElement.prototype, { clientHeight: { value: 240 }, clientWidth: { value: 320 } });

export function mount(children) {
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  act(() => root.render(<Tooltip.Provider>{children}</Tooltip.Provider>));
  onTestFinished(() => act(() => root.unmount()));
}

export function labelled(label) {
  return [...document.querySelectorAll('input, button')].find(
    (element) => element.getAttribute('aria-label') === label,
  ) as HTMLInputElement;
}

/** Without Enter. */
export function keyIn(label, text) {
  const input = labelled(label);
  act(() => {
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, text);
    input.dispatchEvent(new Event('input', { bubbles: true }));
  });
}

export function type(label, text) {
  keyIn(label, text);
  act(() => void labelled(label).dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true })));
}

export function click(label) {
  act(() => labelled(label).click());
}
