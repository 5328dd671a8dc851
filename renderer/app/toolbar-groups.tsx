import type { ReactNode } from 'react';
import { actionsById } from '../actions/table.ts';
import { ActionButton, ButtonGroup } from '../ui/button.tsx';

function Buttons({ label, ids }: { label: string; ids: readonly string[] }): ReactNode {
  return (
    <ButtonGroup label={label}>
      {actionsById(...ids).map((action) => (
        <ActionButton key={action.id} action={action} />
      ))}
    </ButtonGroup>
  );
}

export function DocumentButtons(): ReactNode {
  return <Buttons label="Level" ids={['file.open', 'file.save', 'edit.undo', 'edit.redo']} />;
}

export function WindowButtons(): ReactNode {
  const [exportAction] = actionsById('file.export');
  return (
    <>
      <Buttons label="Help" ids={['help.palette', 'help.shortcuts']} />
      <Buttons label="Panels" ids={['panel.library', 'panel.dock', 'panel.sidebar']} />
      {exportAction && <ActionButton action={exportAction} labelled />}
    </>
  );
}
