import { parse } from 'pathe';
import type { Level } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { takingTurns } from '../host/turns.ts';
import { markSaved, rewriteHistory, useDocument } from '../state/document.ts';
import { editorStore } from '../state/store.ts';

export interface FileState {
  /** What a level with no file is called. */
  readonly draftName: string;
  /** Of the level's file when it was last read or written. */
  readonly diskVersion?: string;
  readonly recent: readonly string[];
  /** The first level is open, or it is known that there is none. */
  readonly hasStarted?: boolean;
}

export const UNTITLED = 'Untitled';

export const useFile = editorStore<FileState>({ draftName: UNTITLED, recent: [] });

/** A look at the level's file waits for a save of it, which it would take for another program's. */
export const inTurn = takingTurns();

/** Tells later whether the level that is open now still is: another can come from the file manager at any time. */
export function whileOpen(): () => boolean {
  const { opened } = useDocument.getState();
  return () => useDocument.getState().opened === opened;
}

/** `level` is now in that file, with its paths changed by `move`. The undo history follows it there. */
export function noteSaved(
  level: Level,
  path: string,
  diskVersion: string | undefined,
  move?: (step: Level) => Level,
): Promise<void> {
  const saved = move?.(level) ?? level;
  if (move) rewriteHistory((step) => (step === level ? saved : move(step)));
  markSaved(saved, path);
  useFile.setState({ diskVersion });
  return rememberLevel(path);
}

export function levelName(): string {
  const { path } = useDocument.getState();
  return path ? parse(path).name : useFile.getState().draftName;
}

export async function loadRecentLevels(): Promise<void> {
  useFile.setState({ recent: await host.recentLevels() });
}

/** The list is a convenience: a failure to keep it must not look like a failure to open or save. */
export function rememberLevel(path: string): Promise<void> {
  return host.addRecentLevel(path).then(loadRecentLevels, console.warn);
}
