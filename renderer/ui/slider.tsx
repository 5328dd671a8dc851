import { Slider as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

interface SliderProps {
  readonly label: string;
  readonly value: number;
  readonly max?: number;
  readonly step?: number;
  readonly disabled?: boolean;
  onChange(value: number): void;
}

export function Slider({ label, value, max = 1, step = 0.01, disabled, onChange }: SliderProps): ReactNode {
  return (
    <Radix.Root
      className="slider"
      {...{ max, step, disabled }}
      value={[value]}
      onValueChange={([next]) => onChange(next)}
    >
      <Radix.Track className="slider-track">
        <Radix.Range className="slider-range" />
      </Radix.Track>
      <Radix.Thumb className="slider-thumb" aria-label={label} />
    </Radix.Root>
  );
}
