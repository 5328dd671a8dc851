/**
 * What the editor needs from the machine it runs on. Paths are absolute, with forward slashes. Arguments and results
 * are plain data, so that the desktop app can carry each call to its main process.
 */
export interface Host extends Disk {
  /** These three give nothing when cancelled. */
  chooseFiles(choice: FileChoice): Promise<string[]>;
  chooseSavePath(choice: FileChoice): Promise<string | undefined>;
  chooseFolder(choice: FolderChoice): Promise<string | undefined>;
  /** Makes dropped files reachable. Call it before the drop event returns. */
  acceptDrop(files: readonly File[]): Promise<string[]>;

  /** All or nothing: a failure leaves the earlier file whole. */
  writeFile(path: string, bytes: Uint8Array): Promise<void>;
  /** Adds to a chosen folder. Every file is written out before any replaces an earlier one. */
  writeFolder(path: string, files: readonly FolderEntry[]): Promise<void>;

  /** Newest first. */
  recentLevels(): Promise<string[]>;
  addRecentLevel(path: string): Promise<void>;
  /** Nothing, to forget it. */
  keepRecovery(recovery: Recovery | undefined): Promise<void>;
  /** What an editor that was not closed properly left behind. */
  loadRecovery(): Promise<Recovery | undefined>;

  /** The system's clipboard. The desktop app gives the page nothing from it but a level. */
  copyText(text: string): Promise<void>;
  copiedText(): Promise<string>;

  showDocument(title: string, dirty: boolean): Promise<void>;
  setMenus(menus: readonly Menu[]): Promise<void>;
  /** The levels that the app was started with. Later ones arrive as events. */
  ready(): Promise<string[]>;
  /** Closes the window without asking. */
  close(): Promise<void>;
  /** Returns the way to stop listening. */
  listen(listener: (event: HostEvent) => void): () => void;
  /** False where the page must draw the menu bar itself. */
  readonly nativeMenus: boolean;
}

/** Reaches only files that the user opened, and those they refer to. Any other seems not to exist. */
export interface Disk {
  /** `version` changes whenever the content does. */
  stat(path: string): Promise<{ size: number; version: string } | undefined>;
  read(path: string): Promise<Uint8Array>;
  list(folder: string): Promise<string[]>;
}

export interface FileChoice {
  readonly title: string;
  /** What the files are, such as "Spall levels". */
  readonly description: string;
  /** Without the dot. */
  readonly extensions: readonly string[];
  /** A name or a path to start from. */
  readonly suggestion?: string;
  readonly many?: boolean;
}

export type FolderChoice = Pick<FileChoice, 'title' | 'suggestion'>;

export interface FolderEntry {
  /** Relative to the folder. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface Recovery {
  /** Absent for a level that was never saved. */
  readonly path?: string;
  readonly name: string;
  /** What the level's sources are relative to. */
  readonly folder: string;
  /** Of its file as last seen, to notice a change made since. */
  readonly diskVersion?: string;
  readonly text: string;
  /** Milliseconds since 1970. */
  readonly time: number;
}

export interface Menu {
  readonly label: string;
  readonly items: readonly MenuItem[];
}

export type MenuItem = 'separator' | Menu | MenuCommand;

export interface MenuCommand {
  readonly id: string;
  readonly label: string;
  /** Such as `Mod+Shift+S`, where Mod is Ctrl or Command. The menu only shows it: the page handles every key. */
  readonly shortcut?: string;
  readonly enabled?: boolean;
  readonly checked?: boolean;
}

export type HostEvent =
  | { readonly type: 'menu'; readonly id: string }
  | { readonly type: 'open'; readonly path: string }
  /** The user wants to close a window with unsaved changes. */
  | { readonly type: 'close' };

const RECENT_LEVELS = 10;

export function withRecentLevel(paths: readonly string[], path: string): string[] {
  return [path, ...paths.filter((other) => other !== path)].slice(0, RECENT_LEVELS);
}
