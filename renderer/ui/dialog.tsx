import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { askWith, closeDialog } from '../state/dialog.ts';
import { Button } from './button.tsx';
import { fieldBeingTyped } from './typing.ts';

interface DialogProps {
  readonly title: string;
  readonly width?: number;
  /** Keeps to one side and leaves the viewport bright, for a dialog whose effect shows there. */
  readonly aside?: boolean;
  /** The row of buttons. A `type="submit"` one, and Enter, call `onSubmit`. */
  readonly footer?: ReactNode;
  readonly children: ReactNode;
  onSubmit?(): void;
}

/** Show one with `openDialog` or `askWith`. */
export function Dialog({ title, width = 420, aside, footer, children, onSubmit }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  const returnFocus = (): void => {
    if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
  };
  return (
    <Radix.Root open onOpenChange={closeDialog}>
      <Radix.Portal>
        <Radix.Overlay className={aside ? 'scrim clear' : 'scrim'} />
        <Radix.Content
          className={aside ? 'dialog aside' : 'dialog'}
          style={{ width }}
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          onEscapeKeyDown={(event) => fieldBeingTyped() && event.preventDefault()}
        >
          <Radix.Title className="dialog-title">{title}</Radix.Title>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              onSubmit?.();
            }}
          >
            <div className="dialog-body">{children}</div>
            {footer && <div className="dialog-footer">{footer}</div>}
          </form>
          <Button variant="quiet" className="icon dialog-close" icon={X} aria-label="Close" onClick={closeDialog} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The last choice is the usual one. Undefined for Escape. */
export function ask<Choice extends string>(
  title: string,
  message: string,
  choices: readonly Choice[],
): Promise<Choice | undefined> {
  return askWith<Choice>((answer) => {
    const buttons = choices.map((choice) => {
      const usual = choice === choices.at(-1);
      return (
        <Button key={choice} variant={usual ? 'primary' : 'plain'} autoFocus={usual} onClick={() => answer(choice)}>
          {choice}
        </Button>
      );
    });
    return (
      <Dialog title={title} footer={buttons}>
        <p>{message}</p>
      </Dialog>
    );
  });
}
