/**
 * What the editor needs from the machine it runs on. Paths are absolute, with forward slashes. Arguments and results
 * are plain data, so that the desktop app can carry each call to its main process.
 *
 * Every host keeps one rule, by writing through a `GuardedStore`: nothing stored is replaced unless the user has agreed.
 */
export interface Host extends Disk, Partial<FileCopies> {
  /** These three give nothing when cancelled. The first gives all that was chosen, whether or not it was asked for. */
  chooseFiles(choice: FileChoice): Promise<string[]>;
  chooseSavePath(choice: FileChoice): Promise<SavePath | undefined>;
  chooseFolder(choice: FolderChoice): Promise<string | undefined>;
  /** Makes dropped files reachable. */
  acceptDrop(files: readonly File[]): Promise<string[]>;

  /** For a taken path that the dialog did not warn of: the user has since agreed to lose this version. */
  agreeToReplace(file: FileVersion): Promise<void>;
  /**
   * Gives the file's new version, or nothing for a download. A failure leaves the earlier file whole. It refuses to
   * replace any but the version `replaces` or, without that, the one that the user agreed to lose on choosing the path.
   */
  writeFile(path: string, bytes: Uint8Array, replaces?: string): Promise<string | undefined>;
  /** Adds to a chosen folder. Where that would replace files that are not `agreed`, it writes nothing and gives those. */
  writeFolder(path: string, files: readonly FolderEntry[], agreed?: readonly FileVersion[]): Promise<FileVersion[]>;

  /** Newest first. */
  recentLevels(): Promise<string[]>;
  addRecentLevel(path: string): Promise<void>;
  /** This window's own copy of its unsaved work. Nothing, to forget it. */
  keepRecovery(recovery: Recovery | undefined): Promise<void>;
  /** The newest copy that no open window owns. It becomes this window's. */
  loadRecovery(): Promise<LeftWork | undefined>;
  /** Leaves this window's copy as it is, for another to find. */
  leaveRecovery(): Promise<void>;

  /** The system's clipboard. The desktop app gives the page nothing from it but a level. */
  copyText(text: string): Promise<void>;
  copiedText(): Promise<string>;

  showDocument(title: string, dirty: boolean, path?: string): Promise<void>;
  setMenus(menus: readonly Menu[]): Promise<void>;
  /** The levels that the app was started with. Later ones arrive as events. */
  ready(): Promise<string[]>;
  openWindow(): Promise<void>;
  /** Closes the window without asking. */
  close(): Promise<void>;
  /** Returns the way to stop listening. */
  listen(listener: (event: HostEvent) => void): () => void;
  /** False where the page must draw the menu bar itself. */
  readonly nativeMenus: boolean;
}

/** Only a host that cannot see the disk has these. It works on copies, which it takes in and hands out. */
export interface FileCopies {
  /** Stores the copies, which until now could only be read. Both take the very list that the host gave. */
  keepChosen(paths: readonly string[]): Promise<void>;
  /** Those that were not kept are gone. */
  releaseChosen(paths: readonly string[]): void;
  /** A list of files comes as a zip. */
  download(name: string, content: Uint8Array | readonly FolderEntry[]): void;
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

export interface SavePath {
  readonly path: string;
  /** Whether the dialog itself has asked, if the path is taken. */
  readonly hasWarned: boolean;
}

export type FolderChoice = Pick<FileChoice, 'title' | 'suggestion'>;

export interface FolderEntry {
  /** Relative to the folder. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface FileVersion {
  readonly path: string;
  readonly version: string;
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

export interface LeftWork extends Recovery {
  /** How many more copies wait for a window. */
  readonly others: number;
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
  | { readonly type: 'note'; readonly message: string }
  /** The user wants to close a window with unsaved changes. */
  | { readonly type: 'close' };

const RECENT_LEVELS = 10;

export function withRecentLevel(paths: readonly string[], path: string): string[] {
  return [path, ...paths.filter((other) => other !== path)].slice(0, RECENT_LEVELS);
}
