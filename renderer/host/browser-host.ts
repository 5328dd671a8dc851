import { zipSync } from 'fflate';
import { get, update } from 'idb-keyval';
import { basename, join } from 'pathe';
import { extensionOf, InputError } from '../../core/authoring.ts';
import { blobOf, BrowserDisk } from './browser-disk.ts';
import { ALONGSIDE, HOME, receive, type Arrival } from './browser-intake.ts';
import { BrowserRecovery } from './browser-recovery.ts';
import { GuardedStore } from './guarded-store.ts';
import { withRecentLevel, type FileChoice, type FolderEntry, type Host, type HostEvent } from './host.ts';
import { fileNameFault } from './file-name.ts';

const DOWNLOAD_LIFE_MS = 60_000;

const isLevel = (path: string): boolean => extensionOf(path) === 'spall';

/** Files come in by picking or dropping. Levels and what they use stay in the browser; all else is a download. */
export function createBrowserHost(): Host {
  const disk = new BrowserDisk();
  const store = new GuardedStore(disk);
  const recovery = new BrowserRecovery();
  const arrivals = new WeakMap<readonly string[], Arrival>();
  const listeners = new Set<(event: HostEvent) => void>();
  let isDirty = false;

  async function takeIn(picked: readonly File[]): Promise<string[]> {
    const arrival = await receive(picked, disk);
    const paths = arrival.files.map(({ path }) => path);
    disk.lend(arrival.files);
    arrivals.set(paths, arrival);
    return paths;
  }

  return {
    nativeMenus: false,
    stat: (path) => disk.stat(path),
    read: (path) => disk.read(path),
    list: async (folder) => (folder.endsWith('.zip') ? [] : disk.list(folder)),
    acceptDrop: takeIn,
    chooseFiles: async (choice) => takeIn(await pickFiles(choice)),
    async keepChosen(paths) {
      const { files, note } = arrivals.get(paths)!;
      const [taken] = await store.writeAll(files);
      if (taken) throw new InputError(`${basename(taken.path)}: another file has just taken its name. Pick it again.`);
      if (note) for (const listener of listeners) listener({ type: 'note', message: note });
    },
    releaseChosen: (paths) => disk.withdraw(arrivals.get(paths)!.files),
    async chooseSavePath({ title, suggestion = 'Untitled', extensions }) {
      const name = prompt(title, basename(suggestion))?.trim();
      if (name === undefined) return undefined;
      const fault = fileNameFault(name);
      if (fault) throw new InputError(`Nothing was saved. ${fault}`);
      const typed = join(HOME, extensions.includes(extensionOf(name)) ? name : `${name}.${extensions[0]}`);
      // A download replaces nothing.
      if (!isLevel(typed)) return { path: typed, hasWarned: true };
      const path = await disk.spellingOf(typed);
      const version = await disk.versionOf(path);
      if (version && !confirm(`Replace ${basename(path)} in this browser?`)) return undefined;
      if (version) await store.noteAgreement(path, version);
      return { path, hasWarned: true };
    },
    agreeToReplace: ({ path, version }) => store.noteAgreement(path, version),
    chooseFolder: async ({ suggestion = 'Untitled' }) => join(HOME, `${basename(suggestion)}.zip`),
    async writeFile(path, bytes, replaces) {
      if (isLevel(path)) return store.writeOne({ path, bytes }, replaces);
      download(basename(path), bytes);
      return undefined;
    },
    async writeFolder(folder, files, agreed) {
      const kept = files.some(({ path }) => isLevel(path)) ? files : [];
      const inTheWay = await store.writeAll(
        kept.map(({ path, bytes }) => ({ path: join(folder, path), bytes })),
        agreed,
      );
      if (inTheWay.length === 0) download(basename(folder), zipOf(files));
      return inTheWay;
    },
    download: (name, content) => download(name, content instanceof Uint8Array ? content : zipOf(content)),
    recentLevels: async () => (await get('recent')) ?? [],
    addRecentLevel: (path) => update<string[]>('recent', (paths = []) => withRecentLevel(paths, path)),
    keepRecovery: (work) => recovery.keep(work),
    loadRecovery: () => recovery.load(),
    leaveRecovery: () => recovery.leave(),
    copyText: (text) => navigator.clipboard.writeText(text),
    copiedText: () => navigator.clipboard.readText(),
    async showDocument(_title, dirty) {
      isDirty = dirty;
    },
    async ready() {
      addEventListener('beforeunload', (event) => isDirty && event.preventDefault());
      return [];
    },
    openWindow: async () => void window.open(location.href, '_blank', 'noopener'),
    close: async () => window.close(),
    setMenus: async () => {},
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

function pickFiles({ extensions }: FileChoice): Promise<File[]> {
  const accept = [...extensions, ...ALONGSIDE].map((extension) => `.${extension}`).join();
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  return new Promise((resolve) => {
    input.addEventListener('change', () => resolve([...(input.files ?? [])]));
    input.addEventListener('cancel', () => resolve([]));
    input.click();
  });
}

function zipOf(files: readonly FolderEntry[]): Uint8Array {
  return zipSync(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])), { level: 1 });
}

function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(blobOf(bytes));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}
