import { basename } from 'pathe';
import { useState, type ReactNode } from 'react';
import { fileNameFault } from '../host/file-name.ts';
import { askWith, closeDialog } from '../state/dialog.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { FieldRow } from '../ui/field-row.tsx';

interface NameQuestion {
  readonly title: string;
  readonly message: string;
  readonly suggestion: string;
  readonly button: string;
}

function NameDialog({ question, answer }: { question: NameQuestion; answer(name: string): void }): ReactNode {
  const [text, setText] = useState(question.suggestion);
  const name = text.trim().replace(/\.spall$/i, '');
  const fault = fileNameFault(name);
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!!fault}>
        {question.button}
      </Button>
    </>
  );
  return (
    <Dialog title={question.title} footer={footer} onSubmit={() => answer(name)}>
      <p>{question.message}</p>
      <FieldRow label="Name" error={fault}>
        <span className="input">
          <input aria-label="Name" spellCheck={false} value={text} onChange={({ target }) => setText(target.value)} />
        </span>
      </FieldRow>
    </Dialog>
  );
}

/** Without its extension. */
export function askLevelName(question: NameQuestion): Promise<string | undefined> {
  return askWith((answer) => <NameDialog question={question} answer={answer} />);
}

export function askWhichLevel(paths: readonly string[]): Promise<string | undefined> {
  return askWith((answer) => (
    <Dialog title="Which level?" footer={<Button onClick={closeDialog}>Cancel</Button>}>
      <div className="stack">
        {paths.map((path) => (
          <Button key={path} title={path} onClick={() => answer(path)}>
            {basename(path)}
          </Button>
        ))}
      </div>
    </Dialog>
  ));
}
