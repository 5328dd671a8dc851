import { Popover as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

/** A small panel that drops from the button given as `trigger`. */
export function Popover({
  label,
  trigger,
  side,
  focusAfter,
  children,
}: {
  label: string;
  trigger: ReactElement;
  side?: 'top' | 'bottom';
  /** Puts the focus somewhere other than the button, once it has closed. */
  focusAfter?: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <Radix.Root>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className="popover"
          aria-label={label}
          side={side}
          sideOffset={6}
          collisionPadding={8}
          onCloseAutoFocus={(event) => {
            if (!focusAfter) return;
            event.preventDefault();
            if (document.activeElement === document.body) focusAfter();
          }}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
