import { basename, join } from 'pathe';
import { InputError, type ExportTarget } from '../../core/authoring.ts';
import type { Script } from '../../core/index.ts';
import { host } from '../host/current-host.ts';
import { currentLevel } from '../state/document.ts';
import { bakedFileVersions, levelBaker } from '../workers/bake-client.ts';
import { levelName } from './file-state.ts';
import { levelFiles, levelFolder } from './level-files.ts';

export function chooseDestination({ name, title, output }: ExportTarget): Promise<string | undefined> {
  const stem = join(levelFolder() ?? '', name === 'scene' ? levelName() : `${levelName()}-${name}`);
  const choice = { title: `Export: ${title}`, description: 'glTF binary', extensions: ['glb'] };
  return output === 'file'
    ? host.chooseSavePath({ ...choice, suggestion: `${stem}.glb` })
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
  const isFile = target.output === 'file';
  refuseOverwritingInputs(isFile ? [destination] : entries.map(({ path }) => join(destination, path)));
  await (isFile ? host.writeFile(destination, entries[0].bytes) : host.writeFolder(destination, entries));
  return report;
}

function refuseOverwritingInputs(outputs: readonly string[]): void {
  const found = [...bakedFileVersions()].filter(([, version]) => version !== undefined);
  const inputs = new Set(found.map(([path]) => path.toLowerCase()));
  const clash = outputs.find((path) => inputs.has(path.toLowerCase()));
  if (clash) throw new InputError(`${basename(clash)}: is a file that this level uses. Export under another name.`);
}
