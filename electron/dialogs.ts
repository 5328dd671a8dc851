import { existsSync } from 'node:fs';
import { normalize } from 'node:path';
import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { extensionOf } from '../core/models/extensions.ts';
import type { FileChoice, FolderChoice } from '../renderer/host/host.ts';

/** The page's paths have forward slashes, which the dialogs of Windows do not take. */
function systemPath(path: string | undefined): string | undefined {
  return path && normalize(path);
}

function optionsFor({ title, suggestion, description, extensions }: FileChoice): Omit<OpenDialogOptions, 'properties'> {
  // Filters on Linux mind the letter case.
  const spellings = extensions.flatMap((extension) => [extension, extension.toUpperCase()]);
  const filter = { name: description, extensions: process.platform === 'linux' ? spellings : [...extensions] };
  return { title, defaultPath: systemPath(suggestion), filters: [filter] };
}

export async function askForFiles(window: BrowserWindow, choice: FileChoice): Promise<string[]> {
  const properties: OpenDialogOptions['properties'] = choice.many ? ['openFile', 'multiSelections'] : ['openFile'];
  return (await dialog.showOpenDialog(window, { ...optionsFor(choice), properties })).filePaths;
}

export async function askForSavePath(window: BrowserWindow, choice: FileChoice): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    ...optionsFor(choice),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return undefined;
  if (choice.extensions.includes(extensionOf(filePath))) return filePath;
  // The dialog has not warned about a file that only the added extension leads to.
  const completed = `${filePath}.${choice.extensions[0]}`;
  return existsSync(completed) ? askForSavePath(window, { ...choice, suggestion: completed }) : completed;
}

export async function askForFolder(window: BrowserWindow, choice: FolderChoice): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: choice.title,
    defaultPath: systemPath(choice.suggestion),
    properties: ['openDirectory', 'createDirectory', 'promptToCreate'],
  });
  return filePaths[0];
}
