import { basename, dirname } from 'pathe';
import { expandInstances, extensionOf, InputError, sourcesOfLevel } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import type { FileChoice, FileVersion } from '../host/host.ts';
import { plainSpelling } from '../host/resolve-path.ts';
import { currentLevel } from '../state/document.ts';
import { ask } from '../ui/dialog.tsx';
import { bakedFileVersions } from '../workers/bake-client.ts';
import { levelFiles, type FileVersions } from './level-files.ts';

/** Prefabs and models are looked up afresh, as the bake may be behind the level. Only it knows the models' own files. */
async function filesInUse(): Promise<FileVersions> {
  const used: FileVersions = new Map([...bakedFileVersions()].filter(([path]) => extensionOf(path) !== 'spall'));
  const files = levelFiles(used);
  const { level } = await expandInstances(currentLevel(), files);
  for (const source of new Set(sourcesOfLevel(level))) await files.stat(source);
  return used;
}

/** One file can have many paths, as through a linked folder or in another letter case, but only one name and version. */
export async function refuseFilesInUse(files: readonly FileVersion[]): Promise<void> {
  const identity = (path: string, version = '') => `${basename(plainSpelling(path))}/${version}`;
  const used = new Set([...(await filesInUse())].map(([path, version]) => identity(path, version)));
  const file = files.find(({ path, version }) => used.has(identity(path, version)));
  if (file) throw new InputError(`${basename(file.path)}: is a file that this level uses. Choose another name.`);
}

/** Every save dialog goes through here. Undefined where the user cancels. */
export async function chooseSavePath(choice: FileChoice): Promise<string | undefined> {
  const chosen = await host.chooseSavePath(choice);
  const earlier = chosen && (await host.stat(chosen.path));
  if (!earlier) return chosen?.path;
  const file = { path: chosen.path, version: earlier.version };
  await refuseFilesInUse([file]);
  if (chosen.hasWarned) return file.path;
  if (!(await mayReplace(file.path))) return undefined;
  await host.agreeToReplace(file);
  return file.path;
}

export async function mayReplace(path: string): Promise<boolean> {
  const message = `${basename(dirname(path))} already has a file of that name. What it holds now will be lost.`;
  return (await ask(`Replace ${basename(path)}?`, message, ['Replace', 'Cancel'])) === 'Replace';
}
