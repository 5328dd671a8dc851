import { useEffect, useState, type ReactNode } from 'react';
import { closeDialog, openDialog } from '../../state/dialog.ts';
import {
  beginGesture,
  cancelGesture,
  commitGesture,
  currentLevel,
  updateGesture,
  useDocument,
} from '../../state/document.ts';
import { causeOf } from '../../state/notices.ts';
import { selectedIds } from '../../state/selection.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ReportsEachKey } from '../../ui/number-field.tsx';
import { counted } from '../../ui/number-text.ts';
import { Segments } from '../../ui/segments.tsx';
import { frameSelection } from '../../viewport/framing.ts';
import { boundsOfShapes, shapesUnder } from '../../viewport/shapes.ts';
import type { Fields } from '../fields/binding.ts';
import { SchemaForm } from '../fields/schema-form.tsx';
import { arrayPatterns, type ArrayPattern } from './patterns.ts';

let lastPattern = 'Linear';

function ArrayDialog({
  ids,
  patterns,
  before,
}: {
  ids: readonly string[];
  patterns: readonly ArrayPattern[];
  before: number;
}): ReactNode {
  const [title, setTitle] = useState(lastPattern);
  const [values, setValues] = useState<Readonly<Record<string, Fields>>>({});
  const [error, setError] = useState<string>();
  const pattern = patterns.find((each) => each.title === title)!;
  const value = values[title];
  const added = useDocument((state) => state.level.objects.length - before);

  // The viewport shows the result while the dialog is open: all of it is one gesture.
  useEffect(() => {
    if (!useDocument.getState().gesture) beginGesture('Array');
    try {
      updateGesture((level) => {
        const copies = pattern.apply(level, ids, value ?? {});
        return { level: copies.level, ids: [...ids, ...copies.ids] };
      });
      frameSelection();
      queueMicrotask(() => setError(undefined));
    } catch (refusal) {
      queueMicrotask(() => setError(causeOf(refusal)));
    }
  }, [ids, pattern, value]);

  const create = (): void => {
    lastPattern = title;
    commitGesture();
    closeDialog();
  };
  const footer = (
    <>
      <span className="grow muted" role="status">
        Adds {counted(added, 'object')}
      </span>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!!error}>
        Create
      </Button>
    </>
  );
  return (
    <Dialog title="Array" width={304} aside footer={footer} onSubmit={create}>
      <Segments label="Pattern" options={patterns.map((each) => each.title)} value={title} onChange={setTitle} />
      <div key={title} className="stack">
        <ReportsEachKey value>
          <SchemaForm
            schema={pattern.fields}
            value={value ?? {}}
            onChange={(next) => setValues({ ...values, [title]: next })}
          />
        </ReportsEachKey>
      </div>
      {error && (
        <p className="error" role="alert">
          {error}
        </p>
      )}
    </Dialog>
  );
}

export function showArrayDialog(): void {
  const ids = selectedIds();
  const patterns = arrayPatterns(boundsOfShapes(shapesUnder(ids))!);
  openDialog(<ArrayDialog ids={ids} patterns={patterns} before={currentLevel().objects.length} />, cancelGesture);
}
