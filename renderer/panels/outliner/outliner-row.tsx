import { ChevronRight, Eye, EyeOff, Lock, LockOpen } from 'lucide-react';
import { memo, type MouseEvent, type ReactNode } from 'react';
import { setFields, type LevelObject } from '../../../core/authoring.ts';
import { toggleFlag } from '../../actions/objects.ts';
import { edit } from '../../state/document.ts';
import { objectName } from '../../state/object-name.ts';
import { Button } from '../../ui/button.tsx';
import { SeverityIcon } from '../../ui/severity-icon.tsx';
import { KindIcon } from '../object-label.tsx';
import type { Row } from './outline.ts';
import { setUnfolded, useOutliner } from './outliner-state.ts';

export const ROW_HEIGHT = 24;
const INDENT = 16;

function NameEditor({ object }: { object: LevelObject }): ReactNode {
  const finish = (text: string): void => {
    useOutliner.setState({ renaming: undefined });
    if (text !== objectName(object))
      edit('Rename', (level) => setFields(level, [object.id], { name: text || undefined }));
  };
  return (
    <span className="input">
      <input
        aria-label="New name"
        defaultValue={objectName(object)}
        spellCheck={false}
        autoFocus
        onFocus={(event) => event.target.select()}
        onBlur={(event) => finish(event.target.value.trim())}
        onKeyDown={({ key, currentTarget: input }) => {
          if (key === 'Escape') input.value = objectName(object);
          if (key === 'Escape' || key === 'Enter') input.closest<HTMLElement>('[role=tree]')?.focus();
        }}
      />
    </span>
  );
}

/** The tree has the keyboard, and commands do the same for it, so a row's buttons take no focus. */
function rowButton(label: string, run: () => void) {
  const stop = (event: MouseEvent): void => event.stopPropagation();
  return {
    variant: 'quiet',
    tabIndex: -1,
    title: label,
    'aria-label': label,
    onDoubleClick: stop,
    onClick(event: MouseEvent): void {
      stop(event);
      event.currentTarget.closest<HTMLElement>('[role=tree]')?.focus();
      run();
    },
  } as const;
}

interface RowProps extends Row {
  readonly index: number;
  readonly selected: boolean;
  readonly current: boolean;
  readonly dropTarget: boolean;
  readonly severity?: 'error' | 'warning';
}

export const OutlinerRow = memo(function OutlinerRow(props: RowProps): ReactNode {
  const { object, depth, open, index, severity } = props;
  const renaming = useOutliner((state) => state.renaming === object.id);
  const { id, hidden, locked } = object;
  const name = objectName(object);
  return (
    <div
      id={`outliner-row-${index}`}
      role="treeitem"
      className="outliner-row"
      style={{ top: index * ROW_HEIGHT, paddingLeft: Math.min(depth, 8) * INDENT }}
      aria-label={name}
      aria-level={depth + 1}
      aria-expanded={open}
      aria-selected={props.selected}
      data-index={index}
      data-current={props.current}
      data-dimmed={props.dimmed}
      data-drop={props.dropTarget}
      draggable={!renaming}
    >
      <Button
        className="icon fold"
        icon={ChevronRight}
        {...rowButton(`${open ? 'Fold' : 'Unfold'} ${name}`, () => setUnfolded([id], !open))}
      />
      <KindIcon object={object} />
      {renaming ? <NameEditor object={object} /> : <span className="grow clipped">{name}</span>}
      {severity && <SeverityIcon severity={severity} />}
      <Button
        className="icon flag"
        data-on={!!locked}
        icon={locked ? Lock : LockOpen}
        {...rowButton(`${locked ? 'Unlock' : 'Lock'} ${name}`, () => toggleFlag([id], 'locked'))}
      />
      <Button
        className="icon flag"
        data-on={!!hidden}
        icon={hidden ? EyeOff : Eye}
        {...rowButton(`${hidden ? 'Show' : 'Hide'} ${name}`, () => toggleFlag([id], 'hidden'))}
      />
    </div>
  );
});
