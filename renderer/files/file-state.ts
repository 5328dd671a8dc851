import { parse } from 'pathe';
import { host } from '../host/current-host.ts';
import { useDocument } from '../state/document.ts';
import { editorStore } from '../state/store.ts';

export interface FileState {
  /** What a level with no file is called. */
  readonly draftName: string;
  /** Of the level's file when it was last read or written. Undefined while it is being written. */
  readonly diskVersion?: string;
  readonly recent: readonly string[];
}

export const UNTITLED = 'Untitled';

export const LEVEL_FILES = { description: 'Spall levels', extensions: ['spall'] } as const;

export const useFile = editorStore<FileState>({ draftName: UNTITLED, recent: [] });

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
