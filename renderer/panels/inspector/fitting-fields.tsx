import type { ReactNode } from 'react';
import { z } from 'zod';
import { field, fittingOf, metres, moveFitting, seatOf, setOpening, type Level } from '../../../core/authoring.ts';
import { useDocument } from '../../state/document.ts';
import { Section } from '../../ui/field-row.tsx';
import type { Binding } from '../fields/binding.ts';
import { editField, levelScrub } from '../fields/level-scrub.ts';
import { FieldList } from '../fields/schema-form.tsx';
import { shapesOf } from '../fields/shape.ts';
import type { SectionProps } from './section-props.ts';

const windowFields = z.object({
  width: field(metres, { title: 'Width', description: 'Of its opening, frame included.', unit: 'm' }),
  height: field(metres, { title: 'Height', description: 'Of its opening, frame included.', unit: 'm' }),
  arched: field(z.boolean(), { title: 'Arched', description: 'Its top is a half circle.' }),
});
const doorFields = windowFields.extend({
  flipped: field(z.boolean(), { title: 'Flipped', description: 'Puts its hinge on the other side.' }),
});

function valueOf(level: Level, id: string, name: string): unknown {
  const values: Record<string, unknown> = { ...fittingOf(level, id), flipped: seatOf(level, id)?.flipped };
  return values[name];
}

/** Changes the opening, which its contents follow. */
function withValue(level: Level, id: string, name: string, value: unknown): Level {
  const { wall, index, gap } = seatOf(level, id)!;
  if (!wall || value === undefined) return level;
  if (name === 'flipped') return moveFitting(level, id, wall.id, { ...gap, flipped: value === true });
  if (name === 'arched') return setOpening(level, wall.id, index, { arched: value === true || undefined });
  return setOpening(level, wall.id, index, { [name]: Number(value) / wall.stretch[name === 'width' ? 0 : 1] });
}

export function FittingFields({ objects }: SectionProps): ReactNode {
  const level = useDocument((state) => (objects.every(({ kind }) => kind === 'group') ? state.level : undefined));
  const seats = objects.map(({ id }) => level && seatOf(level, id));
  if (!level || !seats.every((seat) => seat && seat.index >= 0)) return null;
  const types = new Set(seats.map((seat) => seat!.type));
  const bind = (name: string): Binding => ({
    values: objects.map(({ id }) => valueOf(level, id, name)),
    resettable: false,
    scrub: levelScrub,
    change: (update) =>
      editField(`Change ${name}`, (before) =>
        objects.reduce((next, { id }) => withValue(next, id, name, update(valueOf(before, id, name))), before),
      ),
  });
  return (
    <Section title={types.size > 1 ? 'Windows and doors' : types.has('door') ? 'Door' : 'Window'}>
      <FieldList shapes={shapesOf(types.has('window') ? windowFields : doorFields)} bind={bind} />
    </Section>
  );
}
