import { Check, ChevronDown } from 'lucide-react';
import { Select as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

export interface Option<Value extends string = string> {
  readonly value: Value;
  readonly title: string;
}

interface SelectProps<Value extends string> {
  readonly label: string;
  readonly value: Value | undefined;
  readonly options: readonly Option<Value>[];
  readonly placeholder?: string;
  readonly disabled?: boolean;
  onChange(value: Value): void;
}

export function Select<Value extends string>(props: SelectProps<Value>): ReactNode {
  const { label, value, options, placeholder, disabled, onChange } = props;
  const shown = options.find((option) => option.value === value)?.title ?? value;
  return (
    <Radix.Root value={value ?? ''} disabled={disabled} onValueChange={(next) => next && onChange(next as Value)}>
      <Radix.Trigger className="button plain select" aria-label={label}>
        <span className={shown ? 'clipped' : 'clipped faint'}>{shown ?? placeholder}</span>
        <ChevronDown />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="menu select-menu" position="popper" sideOffset={4} collisionPadding={8}>
          <Radix.Viewport>
            {options.map((option) => (
              <Radix.Item key={option.value} value={option.value} className="menu-item">
                <span className="menu-mark">{option.value === value && <Check />}</span>
                <Radix.ItemText>{option.title}</Radix.ItemText>
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
