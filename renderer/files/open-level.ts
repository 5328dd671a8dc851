import { dirname, join, parse } from 'pathe';
import { emptyLevel, parseLevel, rebasePaths, type Level } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { closeDialog } from '../state/dialog.ts';
import { isDirty, openDocument, useDocument } from '../state/document.ts';
import { ask } from '../ui/dialog.tsx';
import { chooseFiles, LEVEL_FILES, type Chosen } from './chosen-files.ts';
import { mainLevel, readLevel } from './chosen-level.ts';
import { levelName, rememberLevel, UNTITLED, useFile } from './file-state.ts';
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
  await chooseFiles({ ...LEVEL_FILES, title: 'Open level', suggestion: levelFolder() }, openChosenLevel);
}

export async function openChosenLevel({ paths, keep }: Chosen): Promise<void> {
  const path = await mainLevel(paths);
  if (path) await openChecked(path, async () => (await mayLeaveLevel()) && keep().then(() => true));
}

export function openLevel(path: string): Promise<void> {
  return openChecked(path, mayLeaveLevel);
}

/** Takes the open level from its file again. Saving first would undo the change that the user wants to see. */
export function reloadLevel(): Promise<void> {
  const message = 'The changes that you have not saved will be lost.';
  const mayLose = async () => (await ask(`Reload ${levelName()}?`, message, ['Reload', 'Cancel'])) === 'Reload';
  return openChecked(useDocument.getState().path!, async () => !isDirty() || mayLose());
}

/** The file is read before the user is asked anything, and one that cannot be read leaves the open level as it is. */
async function openChecked(path: string, agree: () => Promise<boolean>): Promise<void> {
  const versionNow = async () => (await host.stat(path))?.version;
  const checkedVersion = await versionNow();
  const checked = await readLevel(path);
  if (!(await agree())) return;
  // The user may have just saved over it.
  const diskVersion = await versionNow();
  const level = diskVersion === checkedVersion ? checked : await readLevel(path);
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
