const POPUP = ':is([role=menu], [role=listbox], [role=dialog])';

export function isInPopup(element: Element): boolean {
  return element.closest(POPUP) !== null;
}

/** Closes the open menu, list or popover. False where there is none. */
export function closePopup(): boolean {
  if (!document.querySelector(`${POPUP}[data-state=open]`)) return false;
  // Each of them listens for Escape on the document. This one goes no further, so it stops nothing else.
  document.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', cancelable: true }));
  return true;
}

/** A click on the scene that closes a popup does only that. Call it before anything else listens for presses there. */
export function closePopupOnPress(): void {
  const press = (event: PointerEvent): void => {
    const isOnScene = event.target instanceof Element && event.target.closest('.viewport canvas');
    if (event.button === 0 && isOnScene && closePopup()) event.stopImmediatePropagation();
  };
  window.addEventListener('pointerdown', press, { capture: true });
}
