import { basename, dirname, join } from 'pathe';
import { rebasePaths, sourcesOfLevel, type Level } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { commitGesture, currentLevel, useDocument } from '../state/document.ts';
import { ask } from '../ui/dialog.tsx';
import { LEVEL_FILES } from './chosen-files.ts';
import { collectUnderNewName } from './collect-files.ts';
import { inTurn, levelName, noteSaved, useFile, whileOpen } from './file-state.ts';
import { chooseSavePath } from './files-in-use.ts';
import { levelFolder } from './level-files.ts';
import { isSampleFile } from './samples.ts';
import { writeLevelFile } from './write-level.ts';

/** These two tell whether the level was written. */
export async function saveLevel(): Promise<boolean> {
  const isStillOpen = whileOpen();
  const { path, version, hasChanged } = await lookAtFile();
  if (!isStillOpen()) return false;
  if (!path) return saveLevelAs();
  if (hasChanged) {
    const message = 'Another program or window changed it after you opened it. Saving replaces those changes.';
    const choice = await ask(`${basename(path)} has changed on disk`, message, ['Overwrite', 'Cancel', 'Save as…']);
    if (choice !== 'Overwrite') return choice === 'Save as…' && saveLevelAs();
  }
  return writeOpenLevel(path, isStillOpen, () => (hasChanged ? version : useFile.getState().diskVersion));
}

export async function saveLevelAs(): Promise<boolean> {
  if (sourcesOfLevel(currentLevel()).some(isSampleFile)) {
    const message = 'This level uses models that come with Spall, so they are saved in a folder with it.';
    return collectUnderNewName('Save as a folder', message);
  }
  const isStillOpen = whileOpen();
  const suggestion = join(levelFolder() ?? '', `${levelName()}.spall`);
  const path = await chooseSavePath({ ...LEVEL_FILES, title: 'Save level as', suggestion });
  return path !== undefined && writeOpenLevel(path, isStillOpen);
}

/** The open level's file as it is now. It has no version if it is gone. */
export function lookAtFile(): Promise<{ path?: string; version?: string; hasChanged: boolean }> {
  return inTurn(async () => {
    const { path } = useDocument.getState();
    const { diskVersion } = useFile.getState();
    const version = path && (await host.stat(path))?.version;
    return { path, version, hasChanged: version !== undefined && version !== diskVersion };
  });
}

/** `replaces` is asked when its turn comes, as a save just before gives the file a new version. */
function writeOpenLevel(
  path: string,
  isStillOpen: () => boolean,
  replaces?: () => string | undefined,
): Promise<boolean> {
  return inTurn(async () => {
    if (!isStillOpen()) return false;
    commitGesture();
    const [from, to] = [levelFolder(), dirname(path)];
    const level = currentLevel();
    const move = from === to ? undefined : (step: Level) => rebasePaths(step, from, to);
    const version = await writeLevelFile(move?.(level) ?? level, path, replaces?.());
    if (isStillOpen()) await noteSaved(level, path, version, move);
    return true;
  });
}
