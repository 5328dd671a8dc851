import type { Script } from '../runtime/actions.ts';
import type { BakedScene } from '../structure/scene.ts';

/** The file by which Spall knows a folder that it made, and may write into again without asking. */
export const EXPORT_MARK = '.spall-export';

/** One way to take a level into a game. The command line and the editor's Export dialog both list these. */
export interface ExportTarget {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** A `file` target gives exactly one. */
  readonly output: 'file' | 'folder';
  readonly script: 'unused' | 'optional' | 'required';
  /** Touches no disk. Equal input gives equal bytes. */
  write(scene: BakedScene, options: ExportOptions): Promise<ExportResult>;
}

export interface ExportOptions {
  /** The level's file name without its extension. */
  readonly name: string;
  readonly script?: Script;
  /** Reads one of Spall's own files, by its path under `resources/`. */
  readResource(path: string): Promise<Uint8Array>;
  readonly onProgress?: (share: number) => void;
  readonly signal?: AbortSignal;
}

export interface ExportResult {
  /** By path inside the chosen folder, with forward slashes. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** Sentences for the author: what was written, and what this route loses. */
  readonly report: readonly string[];
}

/** To a hundredth: a take ends on a tick, which is no round number. */
export function durationOf(seconds: number): string {
  return `${Number(seconds.toFixed(2))} s`;
}

export function countOf(count: number, thing: string): string {
  return `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;
}
