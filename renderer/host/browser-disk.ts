import { createStore, get, keys, setMany, type UseStore } from 'idb-keyval';
import { basename, dirname, join } from 'pathe';
import { InputError } from '../../core/authoring.ts';
import type { NewFile, Store } from './guarded-store.ts';
import type { Disk } from './host.ts';
import { plainSpelling } from './resolve-path.ts';

/** Browsers hold files of every earlier release in this form. */
interface StoredFile {
  readonly content: Blob;
  readonly version: string;
}

export function blobOf(bytes: Uint8Array): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>]);
}

async function hasBytes(file: StoredFile | undefined, bytes: Uint8Array): Promise<boolean> {
  if (file?.content.size !== bytes.length) return false;
  const stored = new Uint8Array(await file.content.arrayBuffer());
  for (let index = 0; index < bytes.length; index++) if (stored[index] !== bytes[index]) return false;
  return true;
}

/** A page cannot see the disk, so the files that it is given live in the browser's own storage. */
export class BrowserDisk implements Disk, Store {
  #openStore?: UseStore;
  /** Files that this page can read though they are not stored. */
  readonly #lent = new Map<NewFile, StoredFile>();

  get #store(): UseStore {
    return (this.#openStore ??= createStore('spall-files', 'files'));
  }

  async stat(path: string): ReturnType<Disk['stat']> {
    const file = await this.#find(path);
    return file && { size: file.content.size, version: file.version };
  }

  async read(path: string): Promise<Uint8Array> {
    const file = await this.#find(path);
    if (!file) throw new InputError(`${basename(path)}: the browser does not have this file. Open or drop it again.`);
    return new Uint8Array(await file.content.arrayBuffer());
  }

  async list(folder: string): Promise<string[]> {
    const start = join(folder, '/');
    const inside = (await this.#paths()).filter((path) => path.startsWith(start));
    return [...new Set(inside.map((path) => path.slice(start.length).split('/')[0]))];
  }

  /** The path as the store spells it, where it has one that differs only in letter case. */
  async spellingOf(path: string): Promise<string> {
    const paths = await this.#paths();
    return paths.includes(path) ? path : (paths.find((other) => plainSpelling(other) === plainSpelling(path)) ?? path);
  }

  /** Whether reading its path now gives other content. With `exactly`, a file further up does not count. */
  async wouldHide({ path, bytes }: NewFile, exactly: boolean): Promise<boolean> {
    const file = await (exactly ? this.#at(await this.spellingOf(path)) : this.#find(path));
    return file !== undefined && !(await hasBytes(file, bytes));
  }

  lend(files: readonly NewFile[]): void {
    for (const file of files) this.#lent.set(file, { content: blobOf(file.bytes), version: crypto.randomUUID() });
  }

  withdraw(files: readonly NewFile[]): void {
    for (const file of files) this.#lent.delete(file);
  }

  async versionOf(path: string): Promise<string | undefined> {
    return (await get<StoredFile>(path, this.#store))?.version;
  }

  async holds({ path, bytes }: NewFile): Promise<boolean> {
    return hasBytes(await get(path, this.#store), bytes);
  }

  /** A file that was lent keeps its version, so that it does not seem to have changed. */
  async put(files: readonly NewFile[]): Promise<void> {
    const stored = (file: NewFile) =>
      this.#lent.get(file) ?? { content: blobOf(file.bytes), version: crypto.randomUUID() };
    try {
      await setMany(
        files.map((file) => [file.path, stored(file)]),
        this.#store,
      );
    } catch (cause) {
      const message = 'the browser cannot store it. Free some space on the disk, or leave private browsing.';
      throw new InputError(`${basename(files[0].path)}: ${message}`, { cause });
    }
  }

  async exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    return navigator.locks.request('spall-files', work);
  }

  async #paths(): Promise<string[]> {
    return [...(await keys<string>(this.#store)), ...[...this.#lent.keys()].map(({ path }) => path)];
  }

  async #at(path: string): Promise<StoredFile | undefined> {
    return (await get(path, this.#store)) ?? [...this.#lent].find(([file]) => file.path === path)?.[1];
  }

  /** Files that were picked together have lost their folders, so `textures/a.png` is also looked for further up. */
  async #find(path: string): Promise<StoredFile | undefined> {
    const exact = await this.#at(path);
    if (exact) return exact;
    const paths = await this.#paths();
    for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
      const wanted = plainSpelling(join(folder, basename(path)));
      const found = paths.find((other) => plainSpelling(other) === wanted);
      if (found) return this.#at(found);
    }
    return undefined;
  }
}
