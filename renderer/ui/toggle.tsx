import { Check, Minus } from 'lucide-react';
import type { ReactNode } from 'react';

interface ToggleProps {
  readonly label: string;
  /** Undefined for some on and some off. */
  readonly value: boolean | undefined;
  /** Shows the label beside the box. */
  readonly labelled?: boolean;
  onChange(value: boolean): void;
}

export function Toggle({ label, value, labelled, onChange }: ToggleProps): ReactNode {
  return (
    <button
      type="button"
      role="checkbox"
      className="toggle"
      aria-label={label}
      aria-checked={value ?? 'mixed'}
      onClick={() => onChange(!value)}
    >
      <span className="toggle-box">{value === undefined ? <Minus /> : value && <Check />}</span>
      {labelled && label}
    </button>
  );
}
