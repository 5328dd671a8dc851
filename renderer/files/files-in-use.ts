import { basename } from 'pathe';
import { expandInstances, extensionOf, InputError, sourcesOf } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import type { FileChoice, FileVersion } from '../host/host.ts';
import { plainSpelling } from '../host/resolve-path.ts';
import { currentLevel } from '../state/document.ts';
import { bakedFileVersions } from '../workers/bake-client.ts';
import { levelFiles, type FileVersions } from './level-files.ts';

/** Prefabs and models are looked up afresh, as the bake may be behind the level. Only it knows the models' own files. */
async function filesInUse(): Promise<FileVersions> {
  const used: FileVersions = new Map([...bakedFileVersions()].filter(([path]) => extensionOf(path) !== 'spall'));
  const files = levelFiles(used);
  const { level } = await expandInstances(currentLevel(), files);
  for (const source of new Set(level.objects.flatMap(sourcesOf))) await files.stat(source);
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
  const path = await host.chooseSavePath(choice);
  const earlier = path && (await host.stat(path));
  if (earlier) await refuseFilesInUse([{ path, version: earlier.version }]);
  return path;
}
