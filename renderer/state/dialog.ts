import type { ReactNode } from 'react';
import { editorStore } from './store.ts';

/** One dialog is open at a time. While it is, shortcuts rest. */
export const useDialog = editorStore<{ dialog?: ReactNode; onClose?: () => void }>({});

/** `onClose` runs however the dialog goes, also when another takes its place. */
export function openDialog(dialog: ReactNode, onClose?: () => void): void {
  closeDialog();
  useDialog.setState({ dialog, onClose });
}

export function closeDialog(): void {
  const { onClose } = useDialog.getState();
  useDialog.setState({ dialog: undefined, onClose: undefined });
  onClose?.();
}

/** Opens a dialog that asks for something. Undefined where it is closed without an answer. */
export function askWith<Answer>(render: (answer: (value: Answer) => void) => ReactNode): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const answer = (value: Answer): void => {
      resolve(value);
      closeDialog();
    };
    openDialog(render(answer), () => resolve(undefined));
  });
}
