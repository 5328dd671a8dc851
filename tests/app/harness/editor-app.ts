import { mkdirSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { _electron, type ElectronApplication, type Page } from 'playwright-core';
import { APP_FOLDER } from '../../../electron/build/build-app.ts';
import { findElectron, SANDBOX_SWITCHES } from '../../../electron/build/electron-runtime.ts';
import { EditorPage, SOFTWARE_RENDERING } from './editor-page.ts';

export interface LaunchOptions {
  /** Given as the app's argument. */
  level?: string;
  /** A packaged build's program, in place of the app built from source. */
  program?: string;
  /** Holds preferences, recent levels and unsaved work. By default a new, empty one. */
  profile?: string;
  size?: readonly [width: number, height: number];
  switches?: readonly string[];
  /** Without a GPU a frame costs by the pixel, so a window has a quarter of them unless its picture matters. */
  sharp?: boolean;
  /** The library draws them when the page is idle. Without a GPU that slows every step of a test, so it is put off. */
  thumbnails?: boolean;
  /** Leaves the system's file dialogs in place, so that `answerDialog` does nothing. */
  systemDialogs?: boolean;
}

const scratch: string[] = [];
process.once('exit', () => scratch.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** With a space and an accent, as users' folders have. */
export function scratchFolder(): string {
  scratch.push(realpathSync(mkdtempSync(join(tmpdir(), 'spall é '))));
  return scratch.at(-1)!;
}

export function launchCommand({ level, program, profile, sharp, switches = [] }: LaunchOptions): [string, string[]] {
  const executable = program ?? findElectron();
  if (!executable)
    throw new Error('Electron is not installed. Set ELECTRON_OVERRIDE_DIST_PATH to a folder that has it.');
  const flags = [...SANDBOX_SWITCHES, ...SOFTWARE_RENDERING, `--user-data-dir=${profile}`, ...switches];
  if (!sharp) flags.push('--force-device-scale-factor=0.5');
  return [executable, [...flags, ...(program ? [] : [APP_FOLDER]), ...(level ? [resolve(level)] : [])]];
}

/** Starts the app, and returns when its page is up. */
export async function startEditor(options: LaunchOptions = {}): Promise<EditorApp> {
  const { profile = scratchFolder(), size = [1280, 720] } = options;
  const [executablePath, args] = launchCommand({ ...options, profile });
  const app = await _electron.launch({ executablePath, args });
  const editor = new EditorApp(app, await app.firstWindow(), profile);
  await editor.inMain(
    ({ BrowserWindow, dialog }, [width, height, systemDialogs]) => {
      const [window] = BrowserWindow.getAllWindows();
      window.setMenuBarVisibility(false);
      window.setBounds({ x: 0, y: 0, width, height });
      const answers: string[][] = ((globalThis as any).dialogAnswers = []);
      if (systemDialogs) return;
      dialog.showOpenDialog = async () => {
        const filePaths = answers.shift() ?? [];
        return { canceled: filePaths.length === 0, filePaths };
      };
      dialog.showSaveDialog = async () => {
        const [filePath = ''] = answers.shift() ?? [];
        return { canceled: !filePath, filePath };
      };
    },
    [...size, options.systemDialogs],
  );
  if (!options.thumbnails) await editor.postponeIdleWork();
  return editor;
}

/** Starts the app, and returns when its first level is open and baked. */
export async function launchEditor(options: LaunchOptions = {}): Promise<EditorApp> {
  const editor = await startEditor(options);
  try {
    await editor.started();
  } catch (error) {
    await editor.kill();
    throw error;
  }
  return editor;
}

/** Elsewhere that question is the system dialog's. */
function asksToReplace(path: string): boolean {
  return process.platform === 'linux' && !!statSync(path, { throwIfNoEntry: false })?.isFile();
}

/** The real window. Only the system's own dialogs and menu bar, which lie outside it, are stood in for. */
export class EditorApp extends EditorPage {
  readonly app: ElectronApplication;
  readonly profile: string;
  #isClosed = false;

  constructor(app: ElectronApplication, page: Page, profile: string) {
    super(page);
    this.app = app;
    this.profile = profile;
    app.on('close', () => (this.#isClosed = true));
  }

  /** Runs in Electron's main process, in a turn of its loop: the debugger can lose an answer that is ready at once. */
  inMain<Result>(work: (electron: any, argument: any) => Result, argument?: unknown): Promise<Awaited<Result>> {
    return this.app.evaluate(
      async (electron, [source, given]) => {
        await new Promise((resume) => setImmediate(resume));
        return new Function(`return ${source}`)()(electron, given);
      },
      [String(work), argument],
    );
  }

  /** What the next file dialog answers. With no paths, or with no answer waiting, it is cancelled. */
  async answerDialog(...paths: string[]): Promise<void> {
    const absolute = paths.map((path) => resolve(path));
    await this.inMain((_, answer) => (globalThis as any).dialogAnswers.push(answer), absolute);
  }

  /** Such as `menu('File', 'Collect files…')`. Waits for the item to be enabled. */
  async menu(...labels: string[]): Promise<void> {
    await this.until(`the menu item ${labels.join(' > ')}`, () =>
      this.inMain(({ Menu }, path) => {
        let item: any = { submenu: Menu.getApplicationMenu() };
        for (const label of path) item = item?.submenu?.items.find((each: any) => each.label === label);
        if (item?.enabled) item.click({});
        return item?.enabled;
      }, labels),
    );
  }

  /** Ctrl+Shift+S, and waits for the file. */
  async saveAs(path: string): Promise<void> {
    mkdirSync(dirname(path), { recursive: true });
    const asks = asksToReplace(path);
    await this.answerDialog(path);
    await this.page.keyboard.press('ControlOrMeta+Shift+S');
    if (asks) await this.choose('Replace');
    await this.waitFor((spall, wanted) => {
      const state = spall.useDocument.getState();
      return state.path === wanted && state.savedLevel === state.level;
    }, resolve(path));
  }

  /** Ctrl+O, and waits for the bake. */
  async open(path: string): Promise<void> {
    const opened = await this.read((spall) => spall.useDocument.getState().opened);
    await this.answerDialog(path);
    await this.page.keyboard.press('ControlOrMeta+O');
    await this.waitFor((spall, before) => spall.useDocument.getState().opened > before, opened);
    await this.baked();
  }

  /** Through the Export dialog. `target` is a part of its title; by default the first. */
  async exportTo(path: string, target?: string | RegExp): Promise<void> {
    const asks = asksToReplace(path);
    await this.answerDialog(path);
    await this.page.keyboard.press('ControlOrMeta+E');
    await this.page.getByRole('radio', { name: target }).first().check();
    await this.page.getByRole('button', { name: 'Export…' }).last().click();
    if (asks) await this.choose('Replace');
    await this.notice(`Exported ${resolve(path)}`);
    await this.page.getByRole('dialog', { name: 'Exporting' }).waitFor({ state: 'hidden' });
    const done = this.page.getByRole('button', { name: 'Done' });
    if (await done.isVisible()) await done.click();
  }

  /** As the window's close button does. */
  async requestClose(): Promise<void> {
    await this.inMain(({ BrowserWindow }) => void setImmediate(() => BrowserWindow.getAllWindows()[0].close()));
  }

  /** Ends the app with no chance to ask or to save. */
  async kill(): Promise<void> {
    if (this.#isClosed) return;
    const closed = this.app.waitForEvent('close');
    process.kill(-this.app.process().pid!, 'SIGKILL');
    await closed;
  }
}
