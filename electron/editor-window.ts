import { app, BrowserWindow, clipboard } from 'electron';
import { join } from 'pathe';
import type { HostEvent, Menu } from '../renderer/host/host.ts';
import { looksLikeLevel } from '../renderer/host/level-text.ts';
import { APP_ADDRESS } from './app-scheme.ts';
import { fileCalls } from './file-calls.ts';
import { OpenedFiles } from './files/opened-files.ts';
import type { Profile } from './files/remembered-levels.ts';
import { showMenus } from './menus.ts';
import { answer, type HostCalls } from './messages.ts';

/** A page that dies again this soon would die at every reload. */
const LEAST_MS_BETWEEN_RELOADS = 5000;

/** What a window has to do with the others. */
interface Among {
  readonly profile: Profile;
  isInFront(): boolean;
  openWindow(): void;
  onFocus(): void;
  onClosed(): void;
}

/** A window, and the host that its page talks to. */
export class EditorWindow {
  readonly #among: Among;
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
  #menus: readonly Menu[] = [];
  #path?: string;
  #dirty = false;
  #reloadedAt = 0;

  constructor(among: Among) {
    this.#among = among;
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
    this.#window.on('focus', among.onFocus);
    this.#window.on('closed', () => {
      void calls.leaveRecovery();
      among.onClosed();
    });
    page.ipc.handle('host-call', (event, name, values) =>
      event.senderFrame === page.mainFrame && page.mainFrame.url.startsWith(APP_ADDRESS)
        ? answer(calls, name, values)
        : { error: 'Only the editor may call the host.' },
    );
    void this.#window.loadURL(`${APP_ADDRESS}index.html`);
  }

  shows(path: string): boolean {
    return path === this.#path || !!this.#waiting?.includes(path);
  }

  /** The app has one menu bar, which belongs to the window in front. */
  showMenus(): void {
    showMenus(this.#window, this.#menus, (id) => this.#send({ type: 'menu', id }));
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

  /** The new page offers the unsaved work, or else opens the same level. */
  #revive(): void {
    this.#dirty = false;
    this.#waiting ??= this.#path ? [this.#path] : [];
    if (this.#window.isDestroyed() || Date.now() - this.#reloadedAt < LEAST_MS_BETWEEN_RELOADS) return;
    this.#reloadedAt = Date.now();
    this.#window.reload();
  }

  #calls(): HostCalls {
    const window = this.#window;
    return {
      ...fileCalls(window, this.#files, this.#among.profile),
      copyText: async (text) => clipboard.writeText(text),
      copiedText: async () => [await clipboard.readText()].find(looksLikeLevel) ?? '',
      setMenus: async (menus) => {
        this.#menus = menus;
        if (this.#among.isInFront()) this.showMenus();
      },
      showDocument: async (title, dirty, path) => {
        this.#dirty = dirty;
        this.#path = path && this.#files.canWrite(path) ? path : undefined;
        window.setTitle(title);
        window.setDocumentEdited(dirty);
      },
      openWindow: async () => this.#among.openWindow(),
      ready: async () => {
        const waiting = this.#waiting ?? [];
        this.#waiting = undefined;
        return waiting;
      },
      close: async () => window.destroy(),
    };
  }
}
