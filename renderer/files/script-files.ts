import { basename, join } from 'pathe';
import { parseScript, stringifyScript } from '../../core/authoring.ts';
import type { Script } from '../../core/index.ts';
import { host } from '../host/current-host.ts';
import { notify } from '../state/notices.ts';
import { chooseFiles, SCRIPT_FILES } from './chosen-files.ts';
import { levelName } from './file-state.ts';
import { chooseSavePath } from './files-in-use.ts';
import { levelFolder } from './level-files.ts';

export function chooseScript(): Promise<{ name: string; script: Script } | undefined> {
  return chooseFiles(
    { ...SCRIPT_FILES, title: 'Open script', suggestion: levelFolder() },
    async ({ paths: [path] }) => ({
      name: basename(path),
      script: parseScript(await host.read(path), basename(path)),
    }),
  );
}

export async function saveScript(script: Script): Promise<void> {
  const suggestion = join(levelFolder() ?? '', `${levelName()}-take.json`);
  const path = await chooseSavePath({ ...SCRIPT_FILES, title: 'Save take as script', suggestion });
  if (!path) return;
  await host.writeFile(path, new TextEncoder().encode(stringifyScript(script)));
  notify('info', `Saved ${basename(path)}.`);
}
