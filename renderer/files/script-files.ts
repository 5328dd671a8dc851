import { basename, join } from 'pathe';
import { parseScript, stringifyScript } from '../../core/authoring.ts';
import type { Script } from '../../core/index.ts';
import { host } from '../host/current-host.ts';
import { notify } from '../state/notices.ts';
import { levelName } from './file-state.ts';
import { levelFolder } from './level-files.ts';

const SCRIPT_FILES = { description: 'Spall scripts', extensions: ['json'] } as const;

export async function chooseScript(): Promise<{ name: string; script: Script } | undefined> {
  const [path] = await host.chooseFiles({ ...SCRIPT_FILES, title: 'Open script', suggestion: levelFolder() });
  return path ? { name: basename(path), script: parseScript(await host.read(path), basename(path)) } : undefined;
}

export async function saveScript(script: Script): Promise<void> {
  const suggestion = join(levelFolder() ?? '', `${levelName()}-take.json`);
  const path = await host.chooseSavePath({ ...SCRIPT_FILES, title: 'Save take as script', suggestion });
  if (!path) return;
  await host.writeFile(path, new TextEncoder().encode(stringifyScript(script)));
  notify('info', `Saved ${basename(path)}.`);
}
