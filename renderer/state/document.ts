import {
  findObject,
  followStairs,
  keepFittings,
  lockAgainst,
  setFields,
  type Level,
  type LevelObject,
} from '../../core/authoring.ts';
import { useMode } from './mode.ts';
import { notify } from './notices.ts';
import { objectName } from './object-name.ts';
import { select, selectedIds } from './selection.ts';
import { editorStore } from './store.ts';

const MAX_STEPS = 500;

/** A level as an edit left it. */
export interface Step {
  readonly label: string;
  readonly level: Level;
  readonly selectedBefore: readonly string[];
  readonly selectedAfter: readonly string[];
}

export interface DocumentState {
  /** What is shown. During a gesture it is ahead of the history. */
  readonly level: Level;
  /** Never empty: the first step is the level as it was opened. */
  readonly steps: readonly Step[];
  readonly stepIndex: number;
  readonly gesture?: { readonly label: string; readonly selectedBefore: readonly string[] };
  /** Undefined until the level has a file. */
  readonly path?: string;
  /** What that file holds. Undefined where it holds none of the steps, as after a recovery. */
  readonly savedLevel?: Level;
  /** Counts the documents opened, so that whoever keeps something for one can tell when to drop it. */
  readonly opened: number;
}

/** A pure function of the level. With `ids`, those become the selection. */
export type Change = (level: Level) => Level | { readonly level: Level; readonly ids: readonly string[] };

function opened(level: Level, path: string | undefined, count: number): DocumentState {
  const steps = [{ label: path ? 'Open' : 'New level', level, selectedBefore: [], selectedAfter: [] }];
  return { level, steps, stepIndex: 0, gesture: undefined, path, savedLevel: level, opened: count };
}

export const useDocument = editorStore(opened({ spall: 1, objects: [] }, undefined, 0));

export function currentLevel(): Level {
  return useDocument.getState().level;
}

export function isDirty({ level, savedLevel }: DocumentState = useDocument.getState()): boolean {
  return level !== savedLevel;
}

/** Starts a new history. */
export function openDocument(level: Level, path?: string, { unsaved = false } = {}): void {
  select([]);
  useDocument.setState((state) => ({
    ...opened(level, path, state.opened + 1),
    savedLevel: unsaved ? undefined : level,
  }));
}

/** For whatever belongs to one level, and must not outlive it. */
export function onOpening(listener: () => void): () => void {
  return useDocument.subscribe((now, before) => now.opened !== before.opened && listener());
}

/** `level` is the one that was written, which edits may have overtaken since. */
export function markSaved(level: Level, path: string): void {
  useDocument.setState({ savedLevel: level, path });
}

/** Passes every step through `rewrite`, without adding one: for paths that must follow the file to another folder. */
export function rewriteHistory(rewrite: (level: Level) => Level): void {
  commitGesture();
  const { steps, stepIndex } = useDocument.getState();
  const rewritten = steps.map((step) => ({ ...step, level: rewrite(step.level) }));
  useDocument.setState({ steps: rewritten, level: rewritten[stepIndex].level });
}

function show(state: Partial<DocumentState> & { level: Level }, ids: readonly string[]): void {
  useDocument.setState(state);
  select(ids.filter((id) => findObject(state.level, id)));
}

/** The level stays as it is while it plays: no gesture begins. */
export function beginGesture(label: string): void {
  commitGesture();
  if (useMode.getState().mode === 'play') return notify('info', 'Stop playing to change the level.');
  useDocument.setState({ gesture: { label, selectedBefore: selectedIds() } });
}

export function explainLock(lock: LevelObject): void {
  const run = (): void => edit('Unlock', (level) => setFields(level, [lock.id], { locked: undefined }));
  notify('info', `"${objectName(lock)}" is locked, so nothing was changed.`, { title: 'Unlock', passing: true, run });
}

/**
 * `change` gets the level as it was when the gesture began. Does nothing once the gesture is cancelled. Every edit
 * passes through here, so this is where openings follow their windows, doors and stairs, and where a lock refuses it.
 */
export function updateGesture(change: Change): void {
  const { gesture, steps, stepIndex } = useDocument.getState();
  if (!gesture) return;
  const before = steps[stepIndex].level;
  const result = change(before);
  const { level: edited, ids } = 'spall' in result ? { level: result, ids: selectedIds() } : result;
  const level = followStairs(before, keepFittings(before, edited));
  const lock = lockAgainst(before, level);
  if (lock) explainLock(lock);
  else show({ level }, ids);
}

export function commitGesture(): void {
  const { gesture, level, steps, stepIndex } = useDocument.getState();
  if (!gesture) return;
  if (level === steps[stepIndex].level) return useDocument.setState({ gesture: undefined });
  const kept = [...steps.slice(0, stepIndex + 1), { ...gesture, level, selectedAfter: selectedIds() }].slice(
    -MAX_STEPS,
  );
  useDocument.setState({ gesture: undefined, steps: kept, stepIndex: kept.length - 1 });
}

export function cancelGesture(): void {
  const { gesture, steps, stepIndex } = useDocument.getState();
  if (gesture) show({ gesture: undefined, level: steps[stepIndex].level }, gesture.selectedBefore);
}

/** One undo step, or none where the level stays the same. */
export function edit(label: string, change: Change): void {
  beginGesture(label);
  try {
    updateGesture(change);
  } finally {
    commitGesture();
  }
}

export function goToStep(index: number): void {
  cancelGesture();
  const { steps, stepIndex } = useDocument.getState();
  if (index === stepIndex || !steps[index] || useMode.getState().mode === 'play') return;
  const ids = index < stepIndex ? steps[index + 1].selectedBefore : steps[index].selectedAfter;
  show({ level: steps[index].level, stepIndex: index }, ids);
}

export function undo(): void {
  const { gesture, stepIndex } = useDocument.getState();
  if (gesture) cancelGesture();
  else goToStep(stepIndex - 1);
}

export function redo(): void {
  goToStep(useDocument.getState().stepIndex + 1);
}
