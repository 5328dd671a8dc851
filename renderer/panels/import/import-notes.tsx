import type { ReactNode } from 'react';
import type { Problem } from '../../../core/authoring.ts';
import { SeverityIcon } from '../../ui/severity-icon.tsx';
import { Toggle } from '../../ui/toggle.tsx';

/** Past this, a note's nodes are kept or left out together. */
const MOST_TOGGLES = 6;

interface ImportNotesProps {
  readonly source: string;
  readonly notes: readonly Problem[];
  readonly include: readonly string[];
  onInclude(names: readonly string[]): void;
}

/** What the importer left out or guessed, with a box to keep each node. */
export function ImportNotes({ source, notes, include, onInclude }: ImportNotesProps): ReactNode {
  if (notes.length === 0) return null;
  const isKept = (names: readonly string[]): boolean => names.every((name) => include.includes(name));
  const toggle = (label: string, names: readonly string[]): ReactNode => (
    <Toggle
      key={label}
      label={label}
      labelled
      value={isKept(names)}
      onChange={(keep) => onInclude([...include.filter((name) => !names.includes(name)), ...(keep ? names : [])])}
    />
  );
  return (
    <ul className="import-notes" aria-label="Left out or guessed">
      {notes.map(({ message, nodes = [] }) => (
        <li key={message}>
          <SeverityIcon severity="warning" />
          <div>
            <p>{sentenceOf(message, source, nodes.length > 0, isKept(nodes))}</p>
            {nodes.length > MOST_TOGGLES
              ? toggle(`Keep all ${nodes.length}`, nodes)
              : nodes.map((name) => toggle(`Keep ${name || 'it'}`, [name]))}
          </div>
        </li>
      ))}
    </ul>
  );
}

/** The title names the file already, and a box takes the place of the advice that ends a note on nodes. */
function sentenceOf(message: string, source: string, hasBoxes: boolean, isKept: boolean): string {
  const cause = message.toLowerCase().startsWith(source.toLowerCase()) ? message.slice(source.length + 2) : message;
  const reason = cause.slice(0, cause.lastIndexOf('. ') + 1);
  const text = !hasBoxes ? cause : isKept ? reason.replace('left out, as', 'kept, though') : reason;
  return text.charAt(0).toUpperCase() + text.slice(1);
}
