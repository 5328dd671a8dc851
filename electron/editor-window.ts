import { app, BrowserWindow, clipboard, ipcMain } from 'electron';
import { join } from 'pathe';
import type { HostEvent } from '../renderer/host/host.ts';
import { looksLikeLevel } from '../renderer/host/level-text.ts';
import { APP_ADDRESS } from './app-scheme.ts';
import { askForFiles, askForFolder, askForSavePath } from './dialogs.ts';
import { OpenedFiles } from './files/opened-files.ts';
import { RememberedLevels } from './files/remembered-levels.ts';
import { showMenus } from './menus.ts';
import { answer, type HostCalls } from './messages.ts';

/** A page that dies again this soon would die at every reload. */
const LEAST_MS_BETWEEN_RELOADS = 5000;

/** The one window, and the host that its page talks to. */
export class EditorWindow {
  readonly #files = new OpenedFiles();
  readonly #window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    title: 'Spall',
    backgroundColor: '#17181b',
    icon: join(app.getAppPath(), 'renderer/icons/icon.png'),
    webPreferences: {
      preload: join(app.getAppPath(), 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  /** Levels that wait for the page; undefined while it listens. */
  #waiting: string[] | undefined = [];
  #dirty = false;
  #reloadedAt = 0;

  constructor() {
    const page = this.#window.webContents;
    const calls = this.#calls();
    page.setWindowOpenHandler(() => ({ action: 'deny' }));
    page.on('will-navigate', (event) => event.preventDefault());
    // Reloading from inside the event would bring down the main process too.
    page.on('render-process-gone', () => setTimeout(() => this.#revive()));
    this.#window.on('close', (event) => {
      if (!this.#dirty) return;
      event.preventDefault();
      this.#send({ type: 'close' });
    });
    ipcMain.handle('host-call', (event, name, values) =>
      event.senderFrame === page.mainFrame && page.mainFrame.url.startsWith(APP_ADDRESS)
        ? answer(calls, name, values)
        : { error: 'Only the editor may call the host.' },
    );
    void this.#window.loadURL(`${APP_ADDRESS}index.html`);
  }

  openLevel(chosen: string): void {
    const path = this.#files.open(chosen);
    if (this.#waiting) this.#waiting.push(path);
    else this.#send({ type: 'open', path });
  }

  focus(): void {
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.focus();
  }

  #send(event: HostEvent): void {
    this.#window.webContents.send('host-event', event);
  }

  /** The new page finds the unsaved work and offers it. */
  #revive(): void {
    this.#dirty = false;
    this.#waiting ??= [];
    if (this.#window.isDestroyed() || Date.now() - this.#reloadedAt < LEAST_MS_BETWEEN_RELOADS) return;
    this.#reloadedAt = Date.now();
    this.#window.reload();
  }

  #calls(): HostCalls {
    const files = this.#files;
    const window = this.#window;
    const remembered = new RememberedLevels(app.getPath('userData'), files);
    return {
      stat: (path) => files.stat(path),
      read: (path) => files.read(path),
      list: (folder) => files.list(folder),
      writeFile: (path, bytes) => files.writeFile(path, bytes),
      writeFolder: (path, entries) => files.writeFolder(path, entries),
      acceptDrop: async (paths) => paths.map((path) => files.open(path)),
      chooseFiles: async (choice) => (await askForFiles(window, choice)).map((path) => files.open(path)),
      chooseSavePath: (choice) => askForSavePath(window, choice).then((path) => path && files.openForWriting(path)),
      chooseFolder: (choice) => askForFolder(window, choice).then((path) => path && files.openFolder(path)),
      recentLevels: () => remembered.recentLevels(),
      addRecentLevel: (path) => remembered.addRecentLevel(path),
      keepRecovery: (recovery) => remembered.keepRecovery(recovery),
      loadRecovery: () => remembered.loadRecovery(),
      copyText: async (text) => clipboard.writeText(text),
      copiedText: async () => [await clipboard.readText()].find(looksLikeLevel) ?? '',
      setMenus: async (menus) => showMenus(window, menus, (id) => this.#send({ type: 'menu', id })),
      showDocument: async (title, dirty) => {
        this.#dirty = dirty;
        window.setTitle(title);
        window.setDocumentEdited(dirty);
      },
      ready: async () => {
        const waiting = this.#waiting ?? [];
        this.#waiting = undefined;
        return waiting;
      },
      close: async () => window.destroy(),
    };
  }
}
