import { basename, dirname, join } from 'pathe';
import { rebasePaths, stringifyLevel, type Level } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { commitGesture, currentLevel, markSaved, rewriteHistory, useDocument } from '../state/document.ts';
import { ask } from '../ui/dialog.tsx';
import { collectFiles } from './collect-files.ts';
import { LEVEL_FILES, levelName, rememberLevel, useFile } from './file-state.ts';
import { levelFolder } from './level-files.ts';
import { isSampleFile } from './samples.ts';

/** These two tell whether the level was written. */
export async function saveLevel(): Promise<boolean> {
  const { path } = useDocument.getState();
  if (!path) return saveLevelAs();
  if (await hasChangedOnDisk(path)) {
    const message = 'Another program changed it after you opened it. Saving replaces those changes.';
    const choice = await ask(`${basename(path)} has changed on disk`, message, ['Overwrite', 'Cancel', 'Save as…']);
    if (choice !== 'Overwrite') return choice === 'Save as…' && saveLevelAs();
  }
  await writeLevel(path);
  return true;
}

export async function saveLevelAs(): Promise<boolean> {
  if (currentLevel().objects.some(({ source }) => typeof source === 'string' && isSampleFile(source))) {
    const message = 'This level uses models that come with Spall. Choose a folder, and they are saved there with it.';
    return (
      (await ask('Save as a folder', message, ['Cancel', 'Choose folder…'])) === 'Choose folder…' && collectFiles()
    );
  }
  const suggestion = join(levelFolder() ?? '', `${levelName()}.spall`);
  const path = await host.chooseSavePath({ ...LEVEL_FILES, title: 'Save level as', suggestion });
  if (path) await writeLevel(path);
  return path !== undefined;
}

export async function hasChangedOnDisk(path: string): Promise<boolean> {
  const known = useFile.getState().diskVersion;
  const file = await host.stat(path);
  return known !== undefined && known === useFile.getState().diskVersion && !!file && file.version !== known;
}

async function writeLevel(path: string): Promise<void> {
  commitGesture();
  const [from, to] = [levelFolder(), dirname(path)];
  const level = currentLevel();
  const moved = from === to ? level : rebasePaths(level, from, to);
  const { diskVersion } = useFile.getState();
  useFile.setState({ diskVersion: undefined });
  try {
    await host.writeFile(path, new TextEncoder().encode(stringifyLevel(moved)));
  } catch (error) {
    useFile.setState({ diskVersion });
    throw error;
  }
  if (from !== to) rewriteHistory((step: Level) => (step === level ? moved : rebasePaths(step, from, to)));
  markSaved(moved, path);
  useFile.setState({ diskVersion: (await host.stat(path))?.version });
  await rememberLevel(path);
}
