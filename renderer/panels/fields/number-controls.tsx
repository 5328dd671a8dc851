import type { ReactNode } from 'react';
import { NumberField, type NumberFieldProps } from '../../ui/number-field.tsx';
import { asList, bindEntry, placeholderOf, sharedValue, type ControlProps } from './binding.ts';
import { starterOf, type ShapeOf } from './shape.ts';

const AXES = ['x', 'y', 'z'] as const;

/** Files hold SI units; these read better with a prefix. */
const SHOWN_UNITS: Readonly<Record<string, readonly [unit: string, factor: number]>> = {
  // In a field, the sign for a factor looks like a button that clears it.
  '×': ['times', 1],
  Pa: ['MPa', 1e6],
  'J/m³': ['kJ/m³', 1e3],
};

function stepFor(unit: string | undefined, usual: number): number {
  if (unit === '°') return 1;
  if (unit === 'N' && !usual) return 100;
  if (unit === 'm' && !(usual > 0 && usual < 0.1)) return usual > 0 && usual < 1 ? 0.01 : 0.05;
  return usual > 0 ? 10 ** (Math.floor(Math.log10(usual)) - 1) : 0.1;
}

export function NumberControl(props: ControlProps<ShapeOf<'number'>> & Pick<NumberFieldProps, 'axis'>): ReactNode {
  const { label, shape, binding, axis } = props;
  const [unit, factor] = SHOWN_UNITS[shape.meta.unit ?? ''] ?? [shape.meta.unit, 1];
  const value = sharedValue(binding);
  return (
    <NumberField
      {...{ label, axis, unit }}
      value={typeof value === 'number' ? value / factor : undefined}
      placeholder={placeholderOf(binding, shape.required ? '' : shape.meta.absent)}
      min={shape.min / factor}
      max={shape.max / factor}
      integer={shape.integer}
      step={shape.integer ? 1 : stepFor(unit, Math.abs(Number(shape.fallback)) / factor)}
      scrub={binding.scrub}
      onChange={(next) => binding.change(() => next * factor)}
      onReset={shape.required ? undefined : () => binding.change(() => (axis ? shape.fallback : undefined))}
    />
  );
}

export function VectorControl({ label, shape, binding }: ControlProps<ShapeOf<'vector'>>): ReactNode {
  const blank = asList(starterOf(shape));
  const { axes = AXES } = shape.meta;
  return shape.entries.map((entry, index) => (
    <NumberControl
      key={index}
      label={`${label} ${entry.meta.title ?? axes[index].toUpperCase()}`}
      axis={entry.meta.title ? undefined : axes[index]}
      shape={{ ...(entry as ShapeOf<'number'>), meta: shape.meta, fallback: blank[index], required: shape.required }}
      binding={bindEntry(binding, index, blank)}
    />
  ));
}
