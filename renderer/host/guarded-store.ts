import { basename } from 'pathe';
import { InputError } from '../../core/input-error.ts';
import type { FileVersion } from './host.ts';

export interface NewFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** Where a host keeps files. Paths are taken exactly as they are spelt. */
export interface Store {
  versionOf(path: string): Promise<string | undefined>;
  /** Whether the stored file at that path has just these bytes. */
  holds(file: NewFile): Promise<boolean>;
  /** All of the files or none. */
  put(files: readonly NewFile[]): Promise<void>;
  /** No other window writes while `work` runs. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
}

/**
 * The one way by which either host writes. A stored file is replaced only in the very version that the user agreed to
 * lose, so a change by another program or window, even while a dialog is open, is never written over.
 */
export class GuardedStore {
  readonly #store: Store;
  readonly #agreed = new Map<string, string | undefined>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** The user has agreed to lose that version, or else the one that is there now. That is good for one write. */
  async noteAgreement(path: string, version?: string): Promise<void> {
    this.#agreed.set(path, version ?? (await this.#store.versionOf(path)));
  }

  /** Gives the file's new version. */
  writeOne(file: NewFile, replaces?: string): Promise<string> {
    const { path } = file;
    const version = replaces ?? this.#agreed.get(path);
    this.#agreed.delete(path);
    return this.#store.exclusively(async () => {
      if ((await this.#write([file], version ? [{ path, version }] : [])).length > 0) {
        throw new InputError(
          `${basename(path)}: another program or window has just changed it, so it was not replaced. Save again.`,
        );
      }
      return (await this.#store.versionOf(path))!;
    });
  }

  /** Gives the stored files that are in the way. If there are any, nothing was written. */
  writeAll(files: readonly NewFile[], agreed: readonly FileVersion[] = []): Promise<FileVersion[]> {
    return this.#store.exclusively(() => this.#write(files, agreed));
  }

  async #write(files: readonly NewFile[], agreed: readonly FileVersion[]): Promise<FileVersion[]> {
    const mayLose = new Map(agreed.map(({ path, version }) => [path, version]));
    const changed: NewFile[] = [];
    const inTheWay: FileVersion[] = [];
    for (const file of files) {
      const version = await this.#store.versionOf(file.path);
      if (version !== undefined && (await this.#store.holds(file))) continue;
      if (version === undefined || version === mayLose.get(file.path)) changed.push(file);
      else inTheWay.push({ path: file.path, version });
    }
    if (inTheWay.length === 0) await this.#store.put(changed);
    return inTheWay;
  }
}
