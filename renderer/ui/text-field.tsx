import { Search } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'onChange' | 'value'> {
  readonly label: string;
  readonly value: string;
  onChange(value: string): void;
}

/** Reports its text on Enter or on leaving. Escape drops what was typed. */
export function TextField({ label, value, onChange, ...rest }: TextFieldProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    setDraft(undefined);
    if (draft !== undefined && draft !== value) onChange(draft);
  };
  return (
    <span className="input">
      <input
        aria-label={label}
        spellCheck={false}
        value={draft ?? value}
        data-typing={draft !== undefined}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && draft !== undefined) event.preventDefault();
          if (event.key === 'Enter') commit();
          else if (event.key === 'Escape' && draft !== undefined) setDraft(undefined);
          else if (event.key === 'Escape') event.currentTarget.blur();
        }}
        {...rest}
      />
    </span>
  );
}

/** Reports every keystroke. */
export function SearchField({ label, value, onChange, ...rest }: TextFieldProps): ReactNode {
  return (
    <span className="input search-field">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </span>
  );
}
