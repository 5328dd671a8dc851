import { X } from 'lucide-react';
import { useSyncExternalStore, type ReactNode } from 'react';
import { formatShortcut } from '../actions/keys.ts';
import { useBake } from '../state/bake.ts';
import { useDocument } from '../state/document.ts';
import { useSelection } from '../state/selection.ts';
import { onEditorChange } from '../state/store.ts';
import { useTool } from '../state/tool.ts';
import { IconButton } from '../ui/button.tsx';
import { counted, formatCount } from '../ui/number-text.ts';
import { Slot } from './slot.tsx';
import { STATUS_ITEMS } from './slots.ts';

/** A field that is taken off the page loses the focus with no event, but only ever through a change in the editor. */
function onFocusChange(listener: () => void): () => void {
  const life = new AbortController();
  for (const type of ['focusin', 'focusout']) addEventListener(type, listener, { signal: life.signal });
  life.signal.addEventListener(
    'abort',
    onEditorChange(() => setTimeout(listener)),
  );
  return () => life.abort();
}

function focusedFieldHelp(): string | undefined {
  return document.activeElement?.closest<HTMLElement>('[data-help]')?.dataset.help;
}

/** The tool's keys, or what the focused field is for. */
function Hints(): ReactNode {
  const hints = useTool((state) => state.hints);
  const help = useSyncExternalStore(onFocusChange, focusedFieldHelp);
  if (help)
    return (
      <p className="grow clipped" aria-live="polite">
        {help}
      </p>
    );
  return (
    <ul className="hints" aria-label="Keys">
      {hints.map(([keys, effect]) => (
        <li key={keys + effect}>
          <kbd>{formatShortcut(keys)}</kbd> {effect}
        </li>
      ))}
    </ul>
  );
}

function BakeProgress(): ReactNode {
  const progress = useBake((state) => state.progress);
  const cancel = useBake((state) => state.cancel);
  const isChecking = useBake((state) => state.isChecking);
  if (progress === undefined) return null;
  return (
    <span className="row bake-progress">
      {isChecking ? 'Checking' : 'Baking'}
      <progress aria-label="Bake" value={isChecking ? 1 : progress} />
      {cancel && <IconButton icon={X} label="Cancel the bake" onClick={cancel} />}
    </span>
  );
}

function Counts(): ReactNode {
  const selected = useSelection((state) => state.ids.length);
  const objects = useDocument((state) => state.level.objects.length);
  const parts = useBake((state) => state.scene?.partCount ?? 0);
  return (
    <>
      {selected > 0 && <span>{formatCount(selected)} selected</span>}
      <span>{counted(objects, 'object')}</span>
      <span>{counted(parts, 'part')}</span>
    </>
  );
}

export function StatusBar(): ReactNode {
  return (
    <footer className="status-bar" aria-label="Status">
      <Hints />
      <BakeProgress />
      <Slot name="status bar" members={STATUS_ITEMS} />
      <Counts />
    </footer>
  );
}
