import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { notify } from '../../state/notices.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { FieldRow } from '../../ui/field-row.tsx';
import { formatCount } from '../../ui/number-text.ts';
import { asList, bindEntry, bindMember, isInUse, type Binding, type ControlProps } from './binding.ts';
import './fields.css';
import { PropertiesControl, TagsControl } from './label-controls.tsx';
import { NumberControl, VectorControl } from './number-controls.tsx';
import {
  BooleanControl,
  ChoiceControl,
  ColorControl,
  GridControl,
  JsonControl,
  TextControl,
} from './plain-controls.tsx';
import { FileControl, MaterialControl, ObjectControl } from './reference-controls.tsx';
import { nextEntry, titleOf, type Shape, type ShapeOf } from './shape.ts';

/** A hull may have thousands of points. */
const ENTRIES_AT_A_TIME = 12;

const WIDGETS = {
  color: ColorControl,
  file: FileControl,
  heightMap: FileControl,
  image: FileControl,
  grid: GridControl,
  material: MaterialControl,
  object: ObjectControl,
};
const PLAIN = {
  boolean: BooleanControl,
  text: TextControl,
  tags: TagsControl,
  properties: PropertiesControl,
  grid: GridControl,
  json: JsonControl,
};

function GroupControl({ label, shape, binding }: ControlProps<ShapeOf<'group'>>): ReactNode {
  return (
    <div className="stack grow field-group" role="group" aria-label={label}>
      {[...shape.fields]
        .filter(([name, field]) => isInUse(name, field, binding.values))
        .map(([name, field]) => (
          <Field
            key={name}
            name={name}
            within={label}
            shape={field}
            binding={bindMember(binding, name, field.fallback)}
          />
        ))}
    </div>
  );
}

function ListControl({ label, shape, binding }: ControlProps<ShapeOf<'list'>>): ReactNode {
  const [shown, setShown] = useState(ENTRIES_AT_A_TIME);
  const shortest = binding.values.reduce((least: number, value) => Math.min(least, asList(value).length), Infinity);
  const entry = { ...shape.entry, meta: { unit: shape.meta.unit, widget: shape.meta.widget, ...shape.entry.meta } };
  const isCompact = entry.type === 'group' && [...entry.fields.values()].every(({ type }) => type === 'number');
  const add = (): void => {
    setShown(Math.max(shown, shortest + 1));
    binding.change((list) => [...asList(list), binding.starter?.() ?? nextEntry(entry, asList(list))]);
  };
  return (
    <div className="stack grow">
      {Array.from({ length: Math.min(shortest, shown) }, (_, index) => (
        <div key={index} className={isCompact ? 'field-control list-entry compact' : 'field-control list-entry'}>
          <Control label={`${label} ${index + 1}`} shape={entry} binding={bindEntry(binding, index)} />
          <IconButton
            icon={X}
            label={`Remove ${label} ${index + 1}`}
            onClick={() => binding.change((list) => asList(list).toSpliced(index, 1))}
          />
        </div>
      ))}
      {binding.values.some((value) => asList(value).length > shortest) && <p className="faint">Some have more.</p>}
      <div className="row">
        <Button icon={Plus} aria-label={`Add to ${label}`} onClick={add}>
          Add
        </Button>
        {shortest > shown && (
          <Button variant="quiet" onClick={() => setShown(4 * shown)}>
            {formatCount(shortest - shown)} more…
          </Button>
        )}
      </div>
    </div>
  );
}

export function Control({ shape, ...rest }: ControlProps): ReactNode {
  if (shape.type === 'number') return <NumberControl shape={shape} {...rest} />;
  if (shape.type === 'vector') return <VectorControl shape={shape} {...rest} />;
  if (shape.type === 'choice') return <ChoiceControl shape={shape} {...rest} />;
  if (shape.type === 'group') return <GroupControl shape={shape} {...rest} />;
  if (shape.type === 'list') return <ListControl shape={shape} {...rest} />;
  const Plain = shape.type === 'text' && shape.meta.widget ? WIDGETS[shape.meta.widget] : PLAIN[shape.type];
  return <Plain shape={shape} {...rest} />;
}

/** Refuses a change that would make a valid value invalid. One that is invalid already may be mended step by step. */
function guarded(binding: Binding, { schema }: Shape, title: string): Binding {
  const change = (update: (value: unknown) => unknown): void => {
    for (const value of binding.values) {
      const { error } = schema.safeParse(update(value));
      if (error && schema.safeParse(value).success) return notify('info', `${title}: ${error.issues[0].message}.`);
    }
    binding.change(update);
  };
  return { ...binding, change };
}

interface FieldProps extends Omit<ControlProps, 'label'> {
  readonly name: string;
  /** The label of the group that it is in. */
  readonly within?: string;
}

/** The row that edits one field, whatever its schema. */
export function Field({ name, within, shape, binding }: FieldProps): ReactNode {
  const title = shape.meta.title ?? titleOf(name);
  const filled = binding.values.some((value) => typeof value === 'object' && Object.keys(value ?? {}).length > 0);
  return (
    <FieldRow
      label={title}
      description={shape.meta.description}
      unit={shape.type === 'vector' || shape.type === 'list' ? shape.meta.unit : undefined}
      wide={shape.type === 'group' || (filled && (shape.type === 'list' || shape.type === 'properties'))}
      error={binding.error}
      onReset={binding.resettable && !shape.required ? () => binding.change(() => undefined) : undefined}
    >
      <Control label={within ? `${within} ${title}` : title} shape={shape} binding={guarded(binding, shape, title)} />
    </FieldRow>
  );
}
