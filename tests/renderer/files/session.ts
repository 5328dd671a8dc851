import { readFileSync } from 'node:fs';
import { dirname } from 'pathe';
import { vi } from 'vitest';
import { addObjects, emptyLevel, loadLevel, parseLevel } from '../../../core/authoring.ts';
import type { Files, Machine, SystemUser } from './machines.ts';
import { UNTITLED, useFile } from '../../../renderer/files/file-state.ts';
import { levelFiles } from '../../../renderer/files/level-files.ts';
import { offerRecovery, startAutosave } from '../../../renderer/files/recovery.ts';
import type { Host } from '../../../renderer/host/host.ts';
import { resolvePath } from '../../../renderer/host/resolve-path.ts';
import { edit, openDocument } from '../../../renderer/state/document.ts';
import { useNotices } from '../../../renderer/state/notices.ts';

// The editor's file commands as they ship, with the page's dialogs answered by a script and the bake in this thread.
const page = vi.hoisted(() => ({ host: undefined as any, ask: undefined as any, bake: undefined as any }));
vi.mock('../../../renderer/host/current-host.ts', () => ({
  host: new Proxy({}, { get: (_, name) => page.host[name] }),
}));
vi.mock('../../../renderer/ui/dialog.tsx', () => ({ ask: async (title, _, choices) => page.ask(title, choices) }));
vi.mock('../../../renderer/files/file-dialogs.tsx', () => ({
  askLevelName: async () => page.ask('Level name'),
  askWhichLevel: async (paths) => page.ask('Which level?', paths),
}));
vi.mock('../../../renderer/panels/import/import-dialog.tsx', () => ({
  askImportOptions: async () => ((await page.ask('Import', ['Cancel', 'Import'])) === 'Import' ? {} : undefined),
}));
vi.mock('../../../renderer/workers/bake-client.ts', () => ({
  bakeAside: (level) => page.bake(level),
  bakedFileVersions: () => new Map(),
}));
vi.mock('../../../renderer/host/resources.ts', () => ({
  fetchResource: async (path) => readFileSync(`resources/${path}`),
}));

const window = new EventTarget();
vi.stubGlobal('addEventListener', window.addEventListener.bind(window));
startAutosave();

/** Gets the question's title and its choices, if it has any. Undefined cancels. */
export type Answerer = (question: string, choices?: readonly string[]) => any;

/** A pyramid, whose height tells it from every other. */
export function model(height: number): string {
  return `v 0 0 0\nv 1 0 0\nv 0 ${height} 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n`;
}

export function levelText(...objects: object[]): string {
  return JSON.stringify({ spall: 1, objects });
}

export const marker = (id: string) => ({ id, kind: 'marker' });

/** One window of the editor on a machine, and the person who answers its questions. */
export class Session {
  readonly machine: Machine;
  /** What was asked since `willAnswer`. */
  asked: string[] = [];
  answerer: Answerer = () => undefined;

  constructor(make: (user: SystemUser) => Machine) {
    page.ask = (question, choices) => (this.asked.push(question), this.answerer(question, choices));
    page.bake = (level) => loadLevel(level, { files: levelFiles(), checks: false });
    this.machine = make({
      picks: (): Files => page.ask('Pick files'),
      names: () => page.ask('File name'),
      replaces: () => page.ask('Replace?', ['Cancel', 'Replace']) === 'Replace',
      picksFolder: () => page.ask('Folder'),
    });
    this.#startPage();
  }

  get host(): Host {
    return page.host;
  }

  /** By how the question starts. Any other is cancelled. */
  willAnswer(answers: Record<string, unknown>): void {
    this.asked = [];
    this.answerer = (question) => {
      const given = Object.entries(answers).find(([start]) => question.startsWith(start))?.[1];
      return typeof given === 'function' ? given() : given;
    };
  }

  add(id: string): void {
    edit('Add', (level) => addObjects(level, [marker(id)]));
  }

  /** The page goes with no chance to save, and a new one starts. Tells whether that recovered anything. */
  async reload(): Promise<boolean> {
    window.dispatchEvent(new Event('beforeunload'));
    await new Promise(setImmediate);
    await this.machine.kill(this.host);
    this.#startPage();
    return offerRecovery();
  }

  /** What a new window finds in a stored level: its ids, the height of each model in it, and its errors. */
  async contentOf(path: string) {
    const host = await this.machine.reader(path);
    const at = (source) => resolvePath(dirname(path), source);
    const files = { stat: (s) => host.stat(at(s)), read: (s) => host.read(at(s)), list: (s) => host.list(at(s)) };
    const level = parseLevel(await host.read(path), path);
    const { scene, problems } = await loadLevel(level, { files, checks: false });
    const heights = Object.fromEntries(
      scene.objects.map(({ id, bounds }) => [id, Math.round(bounds.max[1] - bounds.min[1])]),
    );
    return {
      ids: level.objects.map(({ id }) => id),
      heights,
      errors: problems.filter(({ severity }) => severity === 'error'),
    };
  }

  #startPage(): void {
    page.host = { keepRecovery: async () => {} };
    openDocument(emptyLevel());
    useFile.setState({ draftName: UNTITLED, diskVersion: undefined });
    useNotices.setState({ notices: [] });
    page.host = this.machine.openWindow();
  }
}
