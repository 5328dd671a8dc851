import { Paintbrush, Plus, RotateCcw, Trash2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import {
  BUILT_IN_MATERIALS,
  deleteMaterial,
  impliedBase,
  isGlass,
  materialFields,
  ownMaterials,
  renameMaterial,
  resolveLevel,
  setFields,
  setMaterial,
  fieldsOf,
  TEXTURE_FIELDS,
  withDescendants,
  type Level,
} from '../../../core/authoring.ts';
import { hasSelection } from '../../actions/objects.ts';
import { chooseMaterial as choose, useChosenMaterial } from '../../state/chosen-material.ts';
import { edit, useDocument } from '../../state/document.ts';
import { useMode } from '../../state/mode.ts';
import { notify } from '../../state/notices.ts';
import { selectedIds } from '../../state/selection.ts';
import { useEditorValue } from '../../state/store.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { FieldRow, Section } from '../../ui/field-row.tsx';
import { Select } from '../../ui/select.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { asFields, type Binding, type Fields } from '../fields/binding.ts';
import { editField, levelScrub } from '../fields/level-scrub.ts';
import { FieldList } from '../fields/schema-form.tsx';
import { shapesOf, titleOf, type Shape } from '../fields/shape.ts';
import { MaterialPreview } from './material-preview.tsx';
import { TextureFields } from './texture-fields.tsx';

function applyToSelection(id: string): void {
  edit('Apply material', (level) =>
    setFields(level, [...withDescendants(level, selectedIds())], (object) =>
      'material' in fieldsOf(object).shape ? { material: id } : {},
    ),
  );
}

function baseOf(level: Level, id: string): { base: unknown; inherited: Fields } {
  const base = asFields(ownMaterials(level).get(id)).base ?? (ownMaterials(level).has(id) ? impliedBase(id) : id);
  const material = base === id ? BUILT_IN_MATERIALS.get(id) : resolveLevel(level).materials.get(String(base));
  return { base, inherited: asFields(material) };
}

function MaterialFields({ level, id }: { level: Level; id: string }): ReactNode {
  const own = asFields(ownMaterials(level).get(id));
  const { base, inherited } = baseOf(level, id);
  const resolved = resolveLevel(level).materials.get(id);
  const fallbacks: typeof inherited = { ...inherited, base, glassy: resolved && isGlass(resolved) };
  const shapes = [...shapesOf(materialFields)]
    .filter(([name]) => name !== 'base' || !BUILT_IN_MATERIALS.has(id))
    .filter(([name]) => !TEXTURE_FIELDS.some((side) => side === name))
    .map(([name, shape]): [string, Shape] => [name, { ...shape, fallback: fallbacks[name] }]);
  const bind = (name: string, { fallback, meta }: Shape): Binding => ({
    values: [own[name] ?? fallback],
    resettable: name !== 'base' && own[name] !== undefined,
    scrub: levelScrub,
    change: (update) =>
      editField(`Change ${meta.title?.toLowerCase()} of ${id}`, (before) =>
        setMaterial(before, id, { [name]: update(own[name] ?? fallback) }),
      ),
  });
  return <FieldList shapes={shapes} bind={bind} />;
}

/** A change to a built-in material holds for this level only. */
export function MaterialEditor(): ReactNode {
  const materials = useDocument((state) => state.level.materials);
  const level = useMemo((): Level => ({ spall: 1, objects: [], materials }), [materials]);
  const own = ownMaterials(level);
  const ids = [...new Set([...BUILT_IN_MATERIALS.keys(), ...own.keys()])].filter(Boolean);
  const chosen = useChosenMaterial().id;
  const id = ids.find((each) => each === chosen) ?? [...own.keys()].findLast(Boolean) ?? ids[0];
  const builtIn = BUILT_IN_MATERIALS.has(id);
  const canApply = useEditorValue(hasSelection);
  const playing = useMode((state) => state.mode === 'play');

  const add = (): void => {
    let number = 2;
    while (ids.includes(`${id}-${number}`)) number++;
    edit('New material', (before) => setMaterial(before, `${id}-${number}`, { base: id }));
    choose(`${id}-${number}`);
  };
  const rename = (name: string): void => {
    if (name === id) return;
    if (!name) return notify('info', 'A material needs an id, so it keeps the one that it has.');
    if (ids.includes(name)) return notify('info', `There is already a material called "${name}".`);
    edit('Rename material', (before) => renameMaterial(before, id, name));
    choose(name);
  };
  const removal = builtIn ? 'Restore the built-in values' : 'Delete the material';
  return (
    <fieldset className="inspector long-labels" disabled={playing}>
      <div className="panel-tools">
        <Select
          label="Material to edit"
          value={id}
          onChange={choose}
          options={ids.map((value) => ({ value, title: titleOf(value) }))}
        />
        <IconButton icon={Plus} label="New material from this one" onClick={add} />
        <IconButton
          icon={builtIn ? RotateCcw : Trash2}
          label={removal}
          disabled={!own.has(id)}
          onClick={() => edit(removal, (before) => deleteMaterial(before, id))}
        />
      </div>
      <MaterialPreview level={level} id={id} />
      <div className="texture-fields">
        {TEXTURE_FIELDS.map((side) => (
          <TextureFields
            key={id + side}
            level={level}
            id={id}
            side={side}
            inherited={asFields(baseOf(level, id).inherited[side])}
          />
        ))}
      </div>
      <Section
        title={builtIn ? 'Built-in material' : 'Own material'}
        note={builtIn ? 'Changes stay in this level' : undefined}
      >
        {!builtIn && (
          <FieldRow label="Id" description="Objects that use it follow a new id.">
            <TextField label="Material id" value={id} onChange={(text) => rename(text.trim())} />
          </FieldRow>
        )}
        <MaterialFields key={id} level={level} id={id} />
        <div className="row">
          <Button icon={Paintbrush} disabled={!canApply} onClick={() => applyToSelection(id)}>
            Apply to selection
          </Button>
        </div>
      </Section>
    </fieldset>
  );
}
