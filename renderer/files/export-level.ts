import { join } from 'pathe';
import { InputError, type ExportTarget } from '../../core/authoring.ts';
import type { Script } from '../../core/index.ts';
import { host } from '../host/current-host.ts';
import type { FolderEntry } from '../host/host.ts';
import { currentLevel } from '../state/document.ts';
import { levelBaker } from '../workers/bake-client.ts';
import { levelName } from './file-state.ts';
import { chooseSavePath, refuseFilesInUse } from './files-in-use.ts';
import { levelFiles, levelFolder } from './level-files.ts';

export function chooseDestination({ name, title, output }: ExportTarget): Promise<string | undefined> {
  const stem = join(levelFolder() ?? '', name === 'scene' ? levelName() : `${levelName()}-${name}`);
  const choice = { title: `Export: ${title}`, description: 'glTF binary', extensions: ['glb'] };
  return output === 'file'
    ? chooseSavePath({ ...choice, suggestion: `${stem}.glb` })
    : host.chooseFolder({ title: choice.title, suggestion: stem });
}

/** Gives the target's report. Nothing is written until all of the export is made. */
export async function exportLevel(
  target: ExportTarget,
  destination: string,
  script: Script | undefined,
  onProgress: (share: number) => void,
): Promise<readonly string[]> {
  const job = { level: currentLevel(), files: levelFiles(), onProgress };
  const { files, report } = await levelBaker.exportTo(job, { target: target.name, name: levelName(), script });
  const entries = [...files].map(([path, bytes]) => ({ path, bytes }));
  if (target.output === 'file') await host.writeFile(destination, entries[0].bytes);
  else await writeOverEarlierExport(destination, entries);
  return report;
}

/** The folder is an earlier export, or one that the user has agreed to write into. */
async function writeOverEarlierExport(folder: string, entries: readonly FolderEntry[]): Promise<void> {
  let inTheWay = await host.writeFolder(folder, entries);
  if (inTheWay.length === 0) return;
  await refuseFilesInUse(inTheWay);
  inTheWay = await host.writeFolder(folder, entries, inTheWay);
  if (inTheWay.length > 0) throw new InputError(`${inTheWay[0].path}: another program is changing it. Export again.`);
}
