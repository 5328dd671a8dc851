import { useEffect, useRef, type ReactNode } from 'react';
import { notify } from '../../state/notices.ts';
import { Select } from '../../ui/select.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { Toggle } from '../../ui/toggle.tsx';
import { asList, isMixed, placeholderOf, sharedValue, type Binding, type ControlProps } from './binding.ts';
import { titleOf, type ShapeOf } from './shape.ts';

export function sharedText(binding: Binding): string {
  return String(sharedValue(binding) ?? '');
}

export function BooleanControl({ label, binding }: ControlProps): ReactNode {
  const value = isMixed(binding) ? undefined : binding.values[0] === true;
  return <Toggle label={label} value={value} onChange={(next) => binding.change(() => next)} />;
}

export function ChoiceControl({ label, shape, binding }: ControlProps<ShapeOf<'choice'>>): ReactNode {
  const unit = shape.meta.unit ? ` ${shape.meta.unit}` : '';
  return (
    <Select
      label={label}
      value={sharedText(binding) || undefined}
      placeholder={placeholderOf(binding, shape.meta.absent)}
      options={shape.choices.map((choice) => ({ value: String(choice), title: titleOf(choice) + unit }))}
      onChange={(next) => binding.change(() => shape.choices.find((choice) => String(choice) === next))}
    />
  );
}

export function TextControl({ label, binding }: ControlProps): ReactNode {
  return (
    <TextField
      label={label}
      value={sharedText(binding)}
      placeholder={placeholderOf(binding, 'None')}
      onChange={(text) => binding.change(() => text.trim() || undefined)}
    />
  );
}

export function ColorControl({ label, binding }: ControlProps): ReactNode {
  const color = sharedText(binding);
  const valid = /^#[\da-f]{6}$/i.test(color);
  const picker = useRef<HTMLInputElement>(null);
  // React's onChange fires for every shade passed on the way; the element's own event, once the picker closes.
  useEffect(() => {
    const input = picker.current!;
    const onPicked = (): void => binding.change(() => input.value);
    input.addEventListener('change', onPicked);
    return () => input.removeEventListener('change', onPicked);
  });
  useEffect(() => void (picker.current!.value = valid ? color : '#808080'), [color, valid]);
  return (
    <>
      <input ref={picker} type="color" className="color-well" aria-label={`Pick ${label}`} data-unset={!valid} />
      <TextField
        label={label}
        value={color}
        placeholder={placeholderOf(binding)}
        onChange={(text) => binding.change(() => (text.trim() ? text.trim().replace(/^#?/, '#') : undefined))}
      />
    </>
  );
}

/** For a schema that no other control fits. */
export function JsonControl({ label, binding }: ControlProps): ReactNode {
  const onChange = (text: string): void => {
    try {
      const value: unknown = text.trim() ? JSON.parse(text) : undefined;
      binding.change(() => value);
    } catch {
      notify('warning', `${label} must be JSON, such as {"size": [1, 2, 1]}. Check its quotes, commas and brackets.`);
    }
  };
  const text = JSON.stringify(sharedValue(binding)) ?? '';
  return <TextField label={label} value={text} placeholder={placeholderOf(binding, 'None')} onChange={onChange} />;
}

/** Too many numbers to list, so it only counts them. */
export function GridControl({ binding }: ControlProps): ReactNode {
  const sizes = new Set(binding.values.map(asList).map((rows) => `${asList(rows[0]).length} × ${rows.length}`));
  const [size] = sizes;
  return <span className="muted grow">{sizes.size > 1 ? 'Mixed' : size === '0 × 0' ? 'None' : size}</span>;
}
