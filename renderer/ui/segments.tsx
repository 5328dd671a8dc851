import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';

interface SegmentsProps {
  readonly label: string;
  readonly options: readonly string[];
  readonly value: string;
  onChange(value: string): void;
}

/** A few choices, all in sight. */
export function Segments({ label, options, value, onChange }: SegmentsProps): ReactNode {
  return (
    <RadioGroup.Root className="segments" aria-label={label} value={value} onValueChange={onChange}>
      {options.map((option) => (
        <RadioGroup.Item key={option} value={option} className="button quiet">
          {option}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
