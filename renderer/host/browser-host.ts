import { unzipSync, zipSync } from 'fflate';
import { del, get, set, update } from 'idb-keyval';
import { basename, join, parse } from 'pathe';
import { COMPANION_EXTENSIONS, extensionOf, InputError, LIMITS, MODEL_EXTENSIONS } from '../../core/authoring.ts';
import { BrowserDisk } from './browser-disk.ts';
import { withRecentLevel, type FileChoice, type Host } from './host.ts';

const HOME = '/browser';
const MAIN_FILES: readonly string[] = ['spall', 'zip', ...MODEL_EXTENSIONS];
/** What may be picked along with a level or a model, as the page cannot fetch it from beside the file. */
const ALONGSIDE = [...MAIN_FILES, ...Object.values(COMPANION_EXTENSIONS).flat()];
const DOWNLOAD_LIFE_MS = 60_000;

/** Files come in by picking or dropping, and stay in the browser. What is saved is also downloaded, a folder as a zip. */
export function createBrowserHost(): Host {
  const disk = new BrowserDisk();
  let isDirty = false;

  async function takeIn(picked: readonly File[]): Promise<string[]> {
    const main = picked.find((file) => MAIN_FILES.includes(extensionOf(file.name)));
    // Models often bring a `scene.bin` or a `colormap.png`, so each gets a folder; levels share one.
    const hasLevel = picked.some((file) => extensionOf(file.name) === 'spall');
    const folder = main && !hasLevel ? join(HOME, parse(main.name).name) : HOME;
    const files = (await Promise.all(picked.map(unpack))).flat().map((file) => ({ ...file, path: folder + file.path }));
    await disk.write(files);
    return files.map((file) => file.path);
  }

  return {
    nativeMenus: false,
    stat: (path) => disk.stat(path),
    read: (path) => disk.read(path),
    list: async (folder) => (folder.endsWith('.zip') ? [] : disk.list(folder)),
    acceptDrop: takeIn,
    async chooseFiles(choice) {
      const paths = await takeIn(await pickFiles(choice));
      const chosen = paths.filter((path) => choice.extensions.includes(extensionOf(path)));
      return choice.many ? chosen : chosen.slice(0, 1);
    },
    async chooseSavePath({ title, suggestion = 'Untitled', extensions }) {
      const name = basename(prompt(title, basename(suggestion)) ?? '');
      if (!name) return undefined;
      const path = join(HOME, extensions.includes(extensionOf(name)) ? name : `${name}.${extensions[0]}`);
      return (await disk.stat(path)) && !confirm(`Replace ${basename(path)} in this browser?`) ? undefined : path;
    },
    chooseFolder: async ({ suggestion = 'Untitled' }) => join(HOME, `${basename(suggestion)}.zip`),
    async writeFile(path, bytes) {
      const content = blobOf(bytes);
      download(basename(path), content);
      if (extensionOf(path) === 'spall') await disk.write([{ path, content }]);
    },
    async writeFolder(path, files) {
      download(basename(path), blobOf(zipSync(Object.fromEntries(files.map((file) => [file.path, file.bytes])))));
      if (!files.some((file) => extensionOf(file.path) === 'spall')) return;
      await disk.write(files.map((file) => ({ path: join(path, file.path), content: blobOf(file.bytes) })));
    },
    recentLevels: async () => (await get('recent')) ?? [],
    addRecentLevel: (path) => update<string[]>('recent', (paths = []) => withRecentLevel(paths, path)),
    keepRecovery: (recovery) => (recovery ? set('recovery', recovery) : del('recovery')),
    loadRecovery: () => get('recovery'),
    copyText: (text) => navigator.clipboard.writeText(text),
    copiedText: () => navigator.clipboard.readText(),
    async showDocument(_title, dirty) {
      isDirty = dirty;
    },
    async ready() {
      addEventListener('beforeunload', (event) => isDirty && event.preventDefault());
      return [];
    },
    close: async () => window.close(),
    setMenus: async () => {},
    listen: () => () => {},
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

/** Paths start with a slash, and cannot climb above it. */
async function unpack(file: File): Promise<{ path: string; content: Blob }[]> {
  if (extensionOf(file.name) !== 'zip') return [{ path: `/${file.name}`, content: file }];
  let size = 0;
  const entries = unzipSync(new Uint8Array(await file.arrayBuffer()), {
    filter({ name, originalSize }) {
      size += originalSize;
      if (size > LIMITS.modelBytes) throw new InputError(`${file.name}: holds more than 1 GB. Pick fewer files.`);
      return ALONGSIDE.includes(extensionOf(name)) && !name.startsWith('__MACOSX');
    },
  });
  return Object.entries(entries).map(([name, bytes]) => ({ path: join('/', name), content: blobOf(bytes) }));
}

function blobOf(bytes: Uint8Array): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>]);
}

function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}
