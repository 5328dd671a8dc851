import type { ReactNode } from 'react';
import {
  materialFields,
  ownMaterials,
  setMaterial,
  USUAL_SIZE,
  type Level,
  type TextureField,
} from '../../../core/authoring.ts';
import { Section } from '../../ui/field-row.tsx';
import { asFields, type Binding, type Fields } from '../fields/binding.ts';
import { editField, levelScrub } from '../fields/level-scrub.ts';
import { Field } from '../fields/field.tsx';
import { shapesOf, type ShapeOf } from '../fields/shape.ts';

interface TextureFieldsProps {
  readonly level: Level;
  readonly id: string;
  readonly side: TextureField;
  /** What its base has on that side. */
  readonly inherited: Fields;
}

/** The images of one side of a material. Emptying one that is inherited takes it away; resetting brings it back. */
export function TextureFields({ level, id, side, inherited }: TextureFieldsProps): ReactNode {
  const { meta, fields } = shapesOf(materialFields).get(side) as ShapeOf<'group'>;
  const ownIn = (of: Level): Fields => asFields(asFields(ownMaterials(of).get(id))[side]);
  const own = ownIn(level);
  const bind = (name: string): Binding => {
    const value = own[name] ?? inherited[name] ?? (name === 'size' ? USUAL_SIZE : undefined);
    const change: Binding['change'] = (update) =>
      editField(`Change ${meta.title?.toLowerCase()} of ${id}`, (before) => {
        const isEmptied = name !== 'size' && own[name] === undefined && inherited[name] !== undefined;
        const after = { ...ownIn(before), [name]: update(value) ?? (isEmptied ? '' : undefined) };
        const entries = Object.entries(after).filter(([, each]) => each !== undefined);
        return setMaterial(before, id, { [side]: entries.length > 0 ? Object.fromEntries(entries) : undefined });
      });
    return { values: [value], resettable: own[name] !== undefined, scrub: levelScrub, change };
  };
  const isInUse = Object.keys({ ...inherited, ...own }).length > 0;
  return (
    <Section key={String(isInUse)} title={meta.title!} folded={side === 'innerTextures' && !isInUse}>
      {[...fields].map(([name, shape]) => (
        <Field key={name} name={name} within={meta.title} shape={shape} binding={bind(name)} />
      ))}
    </Section>
  );
}
