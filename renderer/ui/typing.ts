/** The field whose text has been changed and not yet committed, if there is one. */
export function fieldBeingTyped(): HTMLElement | null {
  return document.querySelector('[data-typing=true]:focus');
}

/** Commits it before a press elsewhere has any effect: a click that selects another object must not give that one the text. */
export function commitTypingOnPress(): void {
  window.addEventListener('pointerdown', ({ target }) => target !== fieldBeingTyped() && fieldBeingTyped()?.blur(), {
    capture: true,
  });
}
