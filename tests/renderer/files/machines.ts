import { resolveObjectURL } from 'node:buffer';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'pathe';
import { onTestFinished, vi } from 'vitest';
import { fileCalls } from '../../../electron/file-calls.ts';
import { OpenedFiles } from '../../../electron/files/opened-files.ts';
import { Profile } from '../../../electron/files/remembered-levels.ts';
import { answer } from '../../../electron/messages.ts';
import { createBrowserHost } from '../../../renderer/host/browser-host.ts';
import type { Host } from '../../../renderer/host/host.ts';

// Both hosts run here as they ship. Only what lies beneath them is stood in for: dialogs, IndexedDB and Web Locks.
const beneath = vi.hoisted(() => ({ dialog: {} as any, files: new Map(), values: new Map() }));
vi.mock('electron', () => ({ dialog: beneath.dialog }));
vi.mock('idb-keyval', () => ({
  createStore: () => 'files',
  get: async (key, store = 'values') => beneath[store].get(key),
  keys: async (store = 'values') => [...beneath[store].keys()].sort(),
  set: async (key, value) => void beneath.values.set(key, value),
  setMany: async (entries, store) => entries.forEach(([key, value]) => beneath[store].set(key, value)),
  update: async (key, change) => void beneath.values.set(key, change(beneath.values.get(key))),
  del: async (key) => void beneath.values.delete(key),
}));

export type Files = Record<string, string | Uint8Array>;

/** Answers the system's dialogs. Undefined and false cancel. */
export interface SystemUser {
  picks(): Files | undefined;
  names(): string | undefined;
  replaces(name: string): boolean;
  picksFolder(): string | undefined;
}

/** A computer with one of the hosts. */
export interface Machine {
  openWindow(): Host;
  /** With no chance to tidy up. */
  kill(window: Host): Promise<void>;
  /** As a file manager would hand them over. */
  dropped(files: Files): File[];
  /** All that the editor has stored, apart from its lists and unsaved work. */
  stored(): Promise<Record<string, string>>;
  /** A window of its own that has been given this level. */
  reader(path: string): Promise<Host>;
  readonly downloads: { name: string; content: Blob }[];
}

export function desktop(user: SystemUser): Machine {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'spall é ')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [work, profile] = [join(root, 'work'), new Profile(join(root, 'profile'))];
  mkdirSync(work);
  let picks = 0;
  const onDisk = (files: Files) => {
    const folder = join(root, `given-${++picks}`);
    return Object.entries(files).map(([name, content]) => {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    });
  };
  beneath.dialog.showOpenDialog = async (_, { properties }) => {
    if (!properties.includes('openDirectory')) return { filePaths: onDisk(user.picks() ?? {}) };
    const name = user.picksFolder();
    return { filePaths: name ? [join(work, name)] : [] };
  };
  beneath.dialog.showSaveDialog = async () => {
    const name = user.names();
    const filePath = join(work, name ?? '');
    const asks = process.platform !== 'linux' && existsSync(filePath);
    return { canceled: !name || (asks && !user.replaces(name)), filePath };
  };
  const openWindow = () => {
    const calls: any = fileCalls({} as any, new OpenedFiles(), profile);
    const carried =
      (name) =>
      async (...values) => {
        const reply: any = await answer(calls, name, structuredClone(values));
        if (reply.error) throw new Error(reply.error);
        return reply.value;
      };
    return Object.fromEntries(Object.keys(calls).map((name) => [name, carried(name)])) as unknown as Host;
  };
  return {
    openWindow,
    kill: (window) => window.leaveRecovery(),
    dropped: (files) => onDisk(files) as any,
    async stored() {
      const paths = readdirSync(work, { recursive: true }).map((name) => join(work, name));
      const files = paths.filter((path) => statSync(path).isFile());
      return Object.fromEntries(files.map((path) => [path, readFileSync(path, 'utf8')]));
    },
    async reader(path) {
      const window = openWindow();
      await window.acceptDrop([path as any]);
      return window;
    },
    downloads: [],
  };
}

export function browser(user: SystemUser, kept: { files?: object; values?: object } = {}): Machine {
  beneath.files = new Map(Object.entries(kept.files ?? {}));
  beneath.values = new Map(Object.entries(kept.values ?? {}));
  const downloads: Machine['downloads'] = [];
  const dropped = (files: Files) => Object.entries(files).map(([name, content]) => new File([content], basename(name)));

  const locks = new Map<string, Promise<unknown>>();
  /** The tab that last asked for its unsaved work to be kept or loaded: those are the locks that are held for long. */
  let tab: Host;
  const holders = new Map<string, Host>();
  async function request(name, ...rest) {
    const work = rest.at(-1);
    if (rest[0].ifAvailable && locks.has(name)) return work(null);
    while (locks.has(name)) await locks.get(name);
    const { promise, resolve } = withResolvers();
    locks.set(name, promise);
    if (rest[0].ifAvailable) holders.set(name, tab);
    try {
      return await work({ name });
    } finally {
      locks.delete(name);
      holders.delete(name);
      resolve();
    }
  }
  vi.stubGlobal('navigator', { locks: { request }, platform: 'Linux' });
  vi.stubGlobal('prompt', () => user.names() ?? null);
  vi.stubGlobal('confirm', (question) => user.replaces(question));
  vi.stubGlobal('document', {
    createElement: (tag) =>
      Object.assign(new EventTarget(), {
        click(this: any) {
          if (tag === 'a')
            return void downloads.push({ name: this.download, content: resolveObjectURL(this.href) as any });
          this.files = dropped(user.picks() ?? {});
          this.dispatchEvent(new Event(this.files.length > 0 ? 'change' : 'cancel'));
        },
      }),
  });
  const openWindow = () => {
    const inner = createBrowserHost();
    const window: Host = {
      ...inner,
      keepRecovery: (recovery) => ((tab = window), inner.keepRecovery(recovery)),
      loadRecovery: () => ((tab = window), inner.loadRecovery()),
    };
    return window;
  };
  return {
    openWindow,
    async kill(window) {
      for (const [name, holder] of holders) if (holder === window) locks.delete(name);
    },
    dropped,
    async stored() {
      const texts = [...beneath.files].map(async ([path, { content }]) => [path, await content.text()]);
      return Object.fromEntries(await Promise.all(texts));
    },
    reader: async () => openWindow(),
    downloads,
  };
}

function withResolvers() {
  let resolve!: () => void;
  return { promise: new Promise<void>((done) => (resolve = done)), resolve };
}

export const MACHINES = [
  { name: 'the desktop app', make: desktop },
  { name: 'a browser', make: browser },
];
