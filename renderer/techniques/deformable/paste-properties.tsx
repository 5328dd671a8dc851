import { useState, type ReactNode } from 'react';
import { parsePropertyLines, setFields } from '../../../core/authoring.ts';
import { closeDialog } from '../../state/dialog.ts';
import { edit } from '../../state/document.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { counted } from '../../ui/number-text.ts';
import './deformable.css';

const EXAMPLE = 'skin_dist=0.2\nthickness=0.01\nstiffness=0.1\nmax_stretch=10\nmass=0.5';

export function PasteProperties({ ids }: { ids: readonly string[] }): ReactNode {
  const [text, setText] = useState('');
  const { fields, faults } = parsePropertyLines(text);
  const count = Object.keys(fields).length;
  const apply = (): void => {
    edit('Paste properties', (level) => setFields(level, ids, fields));
    closeDialog();
  };
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={count === 0}>
        {count > 0 ? `Set ${counted(count, 'field')}` : 'Set fields'}
      </Button>
    </>
  );
  return (
    <Dialog title="Paste skeleton properties" footer={footer} onSubmit={apply}>
      <p className="muted">One key=value a line, as in a CryEngine skeleton’s user properties.</p>
      <textarea
        className="property-lines"
        aria-label="Properties"
        rows={8}
        spellCheck={false}
        autoFocus
        placeholder={EXAMPLE}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <output className="property-faults">{faults.slice(0, 4).join('\n')}</output>
    </Dialog>
  );
}
