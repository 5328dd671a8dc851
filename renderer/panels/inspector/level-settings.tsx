import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { levelFields, setLevelFields } from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';
import { useDocument } from '../../state/document.ts';
import { Section } from '../../ui/field-row.tsx';
import { differsFrom, type Binding } from '../fields/binding.ts';
import { editField, levelScrub } from '../fields/level-scrub.ts';
import { FieldList } from '../fields/schema-form.tsx';
import { shapesOf, type Shape } from '../fields/shape.ts';

const SHAPES = shapesOf(levelFields);

export function LevelSettings(): ReactNode {
  const settings = useDocument(
    useShallow(({ level }) => Object.fromEntries([...SHAPES.keys()].map((name) => [name, level[name]]))),
  );
  const errors = useBake(
    useShallow(({ problems }) => problems.filter(({ object, field }) => field && object === undefined)),
  );
  const bind = (name: string, { fallback, meta }: Shape): Binding => ({
    values: [settings[name] ?? fallback],
    resettable: differsFrom(settings[name], fallback),
    error: errors.find(({ field }) => field === name)?.message,
    scrub: levelScrub,
    change: (update) =>
      editField(`Change ${meta.title?.toLowerCase()}`, (level) => {
        const value = update(level[name] ?? fallback);
        return setLevelFields(level, { [name]: differsFrom(value, fallback) ? value : undefined });
      }),
  });
  return (
    <>
      <p className="inspector-heading faint">Select an object to edit it.</p>
      <div className="long-labels">
        <Section title="Level settings">
          <FieldList shapes={SHAPES} bind={bind} />
        </Section>
      </div>
    </>
  );
}
