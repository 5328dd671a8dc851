import { basename, dirname, join, parse } from 'pathe';
import { emptyLevel, parseLevel, rebasePaths, type Level } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { closeDialog } from '../state/dialog.ts';
import { isDirty, openDocument } from '../state/document.ts';
import { ask } from '../ui/dialog.tsx';
import { LEVEL_FILES, levelName, rememberLevel, UNTITLED, useFile } from './file-state.ts';
import { levelFolder } from './level-files.ts';
import { sampleDisk, SAMPLES_FOLDER, type Sample } from './samples.ts';
import { saveLevel } from './save-level.ts';

/** Offers to save. False where the user would rather stay. */
export async function mayLeaveLevel(): Promise<boolean> {
  closeDialog();
  if (!isDirty()) return true;
  const question = `Save the changes to ${levelName()}?`;
  const choice = await ask(question, 'They will be lost if you do not.', ["Don't save", 'Cancel', 'Save']);
  return choice === 'Save' ? saveLevel() : choice === "Don't save";
}

function openDraft(level: Level, draftName: string): void {
  useFile.setState({ draftName, diskVersion: undefined });
  openDocument(level);
}

export async function newLevel(): Promise<void> {
  if (await mayLeaveLevel()) openDraft(emptyLevel(), UNTITLED);
}

export async function chooseAndOpenLevel(): Promise<void> {
  const [path] = await host.chooseFiles({ ...LEVEL_FILES, title: 'Open level', suggestion: levelFolder() });
  if (path) await openLevel(path);
}

/** A file that cannot be read leaves the open level as it is. */
export async function openLevel(path: string): Promise<void> {
  if (!(await mayLeaveLevel())) return;
  const diskVersion = (await host.stat(path))?.version;
  const level = parseLevel(await host.read(path), basename(path));
  useFile.setState({ diskVersion });
  openDocument(level, path);
  await rememberLevel(path);
}

/** A sample opens as a level with no file, so that saving never changes it. */
export async function openSample({ file }: Sample): Promise<void> {
  if (!(await mayLeaveLevel())) return;
  const path = join(SAMPLES_FOLDER, file);
  openDraft(rebasePaths(parseLevel(await sampleDisk.read(path), file), dirname(path), undefined), parse(file).name);
}
