import { createStore, get, keys, setMany, type UseStore } from 'idb-keyval';
import { basename, dirname, join } from 'pathe';
import { InputError } from '../../core/authoring.ts';
import type { Disk } from './host.ts';

interface StoredFile {
  readonly content: Blob;
  readonly version: string;
}

/** A page cannot see the disk, so the files that it is given live in the browser's own storage. */
export class BrowserDisk implements Disk {
  #openStore?: UseStore;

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
    const inside = (await keys<string>(this.#store)).filter((path) => path.startsWith(start));
    return [...new Set(inside.map((path) => path.slice(start.length).split('/')[0]))];
  }

  /** One transaction: all of the files or none. */
  write(files: readonly { path: string; content: Blob }[]): Promise<void> {
    const version = crypto.randomUUID();
    return setMany(
      files.map(({ path, content }) => [path, { content, version }]),
      this.#store,
    );
  }

  /** Files that were picked together have lost their folders, so `textures/a.png` is also looked for further up. */
  async #find(path: string): Promise<StoredFile | undefined> {
    const exact = await get<StoredFile>(path, this.#store);
    if (exact) return exact;
    const paths = await keys<string>(this.#store);
    for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
      const wanted = join(folder, basename(path)).toLowerCase();
      const found = paths.find((other) => other.toLowerCase() === wanted);
      if (found) return get(found, this.#store);
    }
    return undefined;
  }
}
