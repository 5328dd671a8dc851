import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { asFields, asList, bindMember, placeholderOf, sharedValue, type ControlProps } from './binding.ts';

function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** Shows every tag that any of the things has; one that only some have is dimmed. */
export function TagsControl({ label, binding }: ControlProps): ReactNode {
  const lists = binding.values.map(asList);
  const add = (text: string): void => {
    const added = text.split(',').flatMap((tag) => tag.trim() || []);
    binding.change((tags) => unlessEmpty([...new Set([...asList(tags), ...added])]));
  };
  const remove = (tag: unknown): void =>
    binding.change((tags) => unlessEmpty(asList(tags).filter((each) => each !== tag)));
  return (
    <div className="tags">
      {[...new Set(lists.flat())].map((tag) => (
        <span key={String(tag)} className={lists.every((list) => list.includes(tag)) ? 'tag' : 'tag faint'}>
          <span className="clipped">{String(tag)}</span>
          <IconButton icon={X} label={`Remove ${String(tag)}`} onClick={() => remove(tag)} />
        </span>
      ))}
      <TextField label={`Add to ${label}`} placeholder="Add…" value="" onChange={add} />
    </div>
  );
}

/** `12` is a number and `true` a switch; quotes keep either as text. */
function parseProperty(text: string): string | number | boolean {
  if (text === 'true' || text === 'false') return text === 'true';
  if (/^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/.test(text) && Number.isFinite(Number(text))) return Number(text);
  return /^".*"$/.test(text) ? text.slice(1, -1) : text;
}

function formatProperty(value: unknown): string {
  return typeof value === 'string' && parseProperty(value) !== value ? `"${value}"` : String(value ?? '');
}

export function PropertiesControl({ binding }: ControlProps): ReactNode {
  const names = [...new Set(binding.values.flatMap((value) => Object.keys(asFields(value))))];
  const rename = (from: string, to: string): void => {
    if (names.includes(to)) return;
    binding.change((value) => {
      const entries = Object.entries(asFields(value)).map(([name, entry]) => [name === from ? to : name, entry]);
      return unlessEmpty(Object.fromEntries(entries.filter(([name]) => name !== '')));
    });
  };
  const add = (name: string): void => {
    if (name && !names.includes(name)) binding.change((value) => ({ ...asFields(value), [name]: true }));
  };
  return (
    <div className="stack grow">
      {names.map((name, index) => {
        const member = bindMember(binding, name, undefined);
        return (
          <div key={index} className="field-control">
            <TextField label={`Name of ${name}`} value={name} onChange={(text) => rename(name, text.trim())} />
            <TextField
              label={`Value of ${name}`}
              value={formatProperty(sharedValue(member))}
              placeholder={placeholderOf(member, '')}
              onChange={(text) => member.change(() => parseProperty(text.trim()))}
            />
            <IconButton icon={X} label={`Remove ${name}`} onClick={() => rename(name, '')} />
          </div>
        );
      })}
      <div className="field-control">
        <TextField
          label="Add a property"
          placeholder="Add a property…"
          value=""
          onChange={(text) => add(text.trim())}
        />
      </div>
    </div>
  );
}
