import type { ReactNode } from 'react';
import type { z } from 'zod';
import { Section } from '../../ui/field-row.tsx';
import { asFields, bindMember, type Binding, type Fields } from './binding.ts';
import { Field } from './field.tsx';
import { shapesOf, type Shape } from './shape.ts';

interface FieldListProps {
  readonly shapes: Iterable<readonly [string, Shape]>;
  bind(name: string, shape: Shape): Binding;
}

/** A row for each field, with the rarely changed ones folded away at the end. */
export function FieldList({ shapes, bind }: FieldListProps): ReactNode {
  const fields = [...shapes].map(([name, shape]) => ({ name, shape, binding: bind(name, shape) }));
  const rare = fields.filter(({ shape, binding }) => shape.meta.advanced && !binding.error);
  const changed = rare.filter(({ binding }) => binding.resettable).length;
  const rows = (some: typeof fields): ReactNode => some.map((field) => <Field key={field.name} {...field} />);
  return (
    <>
      {rows(fields.filter((field) => !rare.includes(field)))}
      {rare.length > 0 && (
        <Section title="Advanced" note={changed > 0 ? `${changed} changed` : undefined} folded>
          {rows(rare)}
        </Section>
      )}
    </>
  );
}

interface SchemaFormProps {
  readonly schema: z.ZodObject;
  readonly value: Fields;
  /** A field that was reset is undefined. */
  onChange(value: Fields): void;
}

/** Edits any plain record that is not part of the level. */
export function SchemaForm({ schema, value, onChange }: SchemaFormProps): ReactNode {
  const whole: Binding = { values: [value], resettable: false, change: (update) => onChange(asFields(update(value))) };
  return <FieldList shapes={shapesOf(schema)} bind={(name, shape) => bindMember(whole, name, shape.fallback)} />;
}
