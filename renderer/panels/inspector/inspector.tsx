import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import {
  commonFields,
  findKind,
  findObject,
  isError,
  isRoom,
  lockOf,
  type LevelObject,
} from '../../../core/authoring.ts';
import { canBreak, REROLL_ACTION, toggleFlag } from '../../actions/objects.ts';
import { useBake } from '../../state/bake.ts';
import { useDocument } from '../../state/document.ts';
import { useMode } from '../../state/mode.ts';
import { objectName } from '../../state/object-name.ts';
import { useSelection } from '../../state/selection.ts';
import { ActionButton, Button } from '../../ui/button.tsx';
import { FieldRow, Section } from '../../ui/field-row.tsx';
import { counted } from '../../ui/number-text.ts';
import { TextField } from '../../ui/text-field.tsx';
import { Tooltip } from '../../ui/tooltip.tsx';
import { sharedText } from '../fields/plain-controls.tsx';
import { FieldList } from '../fields/schema-form.tsx';
import { shapesOf, type Shape } from '../fields/shape.ts';
import { KindIcon, kindTitle } from '../object-label.tsx';
import { BakeFigures } from './bake-figures.tsx';
import './inspector.css';
import { LevelSettings } from './level-settings.tsx';
import { bindObjects, sharedShapes } from './object-bindings.ts';
import type { SectionProps } from './section-props.ts';
import { INSPECTOR_SECTIONS } from './sections.ts';

function common(...names: string[]): [string, Shape][] {
  return names.map((name) => [name, shapesOf(commonFields).get(name)!]);
}

function Heading({ objects, oneKind }: SectionProps & { oneKind: boolean }): ReactNode {
  const [first] = objects;
  const name = bindObjects(objects, 'name');
  const many = objects.length > 1;
  return (
    <div className="inspector-heading">
      <div className="row">
        <KindIcon object={oneKind ? first : { kind: 'group' }} />
        <TextField
          label="Name"
          value={sharedText(name)}
          placeholder={many ? counted(objects.length, 'object') : first.id}
          onChange={(text) => name.change(() => text.trim() || undefined)}
        />
        {oneKind && (
          <Tooltip text={findKind(first.kind)?.description}>
            <span className="muted">{kindTitle(first)}</span>
          </Tooltip>
        )}
      </div>
      {objects.some((object) => object.kind === 'model' || canBreak(object)) && <BakeFigures />}
    </div>
  );
}

function ObjectFields({ objects }: SectionProps): ReactNode {
  const chosen = new Set<unknown>(objects.map(({ id }) => id));
  const errors = useBake(
    useShallow(({ problems }) => problems.filter((each) => isError(each) && each.field && chosen.has(each.object))),
  );
  const list = (shapes: [string, Shape][]): ReactNode => (
    <FieldList shapes={shapes} bind={(name) => bindObjects(objects, name, errors)} />
  );
  const [first] = objects;
  const oneKind = objects.every(({ kind }) => kind === first.kind);
  // An instance's overrides have a section of their own, and a group that is no room has no use for an outline.
  const isLeftOut = (name: string): boolean =>
    name === 'overrides' || (name === 'outline' && first.kind === 'group' && !objects.every(isRoom));
  const own = sharedShapes(objects).filter(([name]) => !isLeftOut(name));
  return (
    <>
      <Heading objects={objects} oneKind={oneKind} />
      {INSPECTOR_SECTIONS.map((Extra, index) => (
        <Extra key={index} objects={objects} />
      ))}
      {objects.some(({ kind }) => kind !== 'weld') && (
        <Section title="Transform">{list(common('position', 'rotation', 'scale', 'parent'))}</Section>
      )}
      {own.length > 0 && <Section title={oneKind ? kindTitle(first) : 'In common'}>{list(own)}</Section>}
      {objects.some(canBreak) && (
        <Section title="Breaking">
          {list(common('unbreakable', 'toughness'))}
          {list(
            common('variant').map(([name, shape]) => [name, { ...shape, meta: { ...shape.meta, advanced: false } }]),
          )}
          <FieldRow label="">
            <ActionButton action={REROLL_ACTION} labelled />
          </FieldRow>
        </Section>
      )}
      <Section title="For the game">
        {objects.length === 1 && (
          <FieldRow label="Id" description={commonFields.shape.id.description}>
            <span className="clipped selectable">{first.id}</span>
          </FieldRow>
        )}
        {list(common('tags', 'properties'))}
      </Section>
    </>
  );
}

export function Inspector(): ReactNode {
  const ids = useSelection((state) => state.ids);
  const objects = useDocument(
    useShallow(({ level }): LevelObject[] => ids.flatMap((id) => findObject(level, id) ?? [])),
  );
  const playing = useMode((state) => state.mode === 'play');
  const lock = useDocument(({ level }) => ids.map((id) => lockOf(level, id)).find(Boolean));
  return (
    <>
      {lock && (
        <p className="row inspector-lock" role="status">
          <Lock />
          <span className="grow clipped">"{objectName(lock)}" is locked.</span>
          <Button disabled={playing} onClick={() => toggleFlag([lock.id], 'locked')}>
            Unlock
          </Button>
        </p>
      )}
      <fieldset className="inspector" disabled={playing || lock !== undefined}>
        {objects.length > 0 ? <ObjectFields objects={objects} /> : <LevelSettings />}
      </fieldset>
    </>
  );
}
