import { useEffect, useState, type ReactNode } from 'react';
import { commonFields, expandInstances, fieldsOf, type LevelObject } from '../../../core/authoring.ts';
import { canBreak } from '../../actions/objects.ts';
import { EDIT_PREFAB_ACTION } from '../../actions/prefabs.ts';
import { levelFiles } from '../../files/level-files.ts';
import { useBake } from '../../state/bake.ts';
import { currentLevel } from '../../state/document.ts';
import { objectName } from '../../state/object-name.ts';
import { ActionButton } from '../../ui/button.tsx';
import { FieldRow, Section } from '../../ui/field-row.tsx';
import { Select } from '../../ui/select.tsx';
import { asFields, type Binding } from '../fields/binding.ts';
import { editField, levelScrub } from '../fields/level-scrub.ts';
import { FieldList } from '../fields/schema-form.tsx';
import { shapesOf, type Shape } from '../fields/shape.ts';
import { changeOrOverride } from '../prefab-members.ts';
import { resizeModels, sizesModel } from './model-size.ts';
import type { SectionProps } from './section-props.ts';

/** The prefab's objects as its file has them, with their ids in it. Read again after each bake, as the file may have changed. */
function useMembers(source: unknown): readonly LevelObject[] {
  const [members, setMembers] = useState<readonly LevelObject[]>([]);
  const scene = useBake((state) => state.scene);
  useEffect(() => {
    let isWanted = true;
    const probe = { ...currentLevel(), objects: [{ id: 'i', kind: 'instance', source }] };
    // The problems list tells of a prefab that cannot be read.
    expandInstances(probe, levelFiles()).then(({ level }) => {
      if (isWanted)
        setMembers(level.objects.slice(1).map((object) => ({ ...object, id: object.id.slice('i/'.length) })));
    }, console.warn);
    return () => void (isWanted = false);
  }, [source, scene]);
  return members;
}

function Overrides({ instance }: { instance: LevelObject }): ReactNode {
  const members = useMembers(instance.source).filter(({ kind }) => kind !== 'instance');
  const [chosen, choose] = useState<string>();
  const member = members.find(({ id }) => id === chosen) ?? members[0];
  if (!member) return null;
  const overrides = asFields(instance.overrides);
  const override = asFields(overrides[member.id]);
  const common = ['position', 'rotation', 'scale', ...(canBreak(member) ? ['unbreakable', 'toughness'] : [])];
  const shapes = [...shapesOf(fieldsOf({ ...member, ...override })), ...shapesOf(commonFields).entries()]
    .filter(([name, { meta }]) => meta.widget !== 'object' && (common.includes(name) || !(name in commonFields.shape)))
    .map(([name, shape]): [string, Shape] => [
      name,
      { ...shape, required: false, fallback: member[name] ?? shape.fallback },
    ]);
  const bind = (name: string, { fallback }: Shape): Binding => ({
    values: [override[name] ?? fallback],
    resettable: override[name] !== undefined,
    scrub: levelScrub,
    change(update) {
      const [label, id] = [`Override ${name}`, `${instance.id}/${member.id}`];
      const value = update(override[name] ?? fallback);
      if (sizesModel(member, name)) resizeModels(label, [id], () => ({ [name]: value }), member);
      else editField(label, (level) => changeOrOverride(level, id, { [name]: value }));
    },
  });
  const options = members.map((each) => ({
    value: each.id,
    title: objectName(each) + (overrides[each.id] ? ' (changed)' : ''),
  }));
  return (
    <>
      <FieldRow label="Object" description="One of the prefab's objects. Changes hold for this instance only.">
        <Select label="Object to override" value={member.id} options={options} onChange={choose} />
      </FieldRow>
      <FieldList shapes={shapes} bind={bind} />
    </>
  );
}

export function InstanceOverrides({ objects }: SectionProps): ReactNode {
  const [instance] = objects;
  if (objects.length > 1 || instance.kind !== 'instance') return null;
  const count = Object.keys(asFields(instance.overrides)).length;
  return (
    <>
      <div className="technique-buttons">
        <ActionButton action={EDIT_PREFAB_ACTION} labelled />
      </div>
      <Section title="Overrides" note={count > 0 ? `${count} changed` : undefined} folded>
        <Overrides instance={instance} />
      </Section>
    </>
  );
}
