import { normalize } from 'node:path';
import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { extensionOf } from '../core/models/extensions.ts';
import type { FileChoice, FolderChoice, SavePath } from '../renderer/host/host.ts';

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

export async function askForSavePath(window: BrowserWindow, choice: FileChoice): Promise<SavePath | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    ...optionsFor(choice),
    properties: ['createDirectory'],
  });
  if (canceled) return undefined;
  if (!choice.extensions.includes(extensionOf(filePath)))
    return { path: `${filePath}.${choice.extensions[0]}`, hasWarned: false };
  // On Linux without a desktop portal, Electron's dialog replaces silently even with `showOverwriteConfirmation`.
  return { path: filePath, hasWarned: process.platform !== 'linux' };
}

export async function askForFolder(window: BrowserWindow, choice: FolderChoice): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: choice.title,
    defaultPath: systemPath(choice.suggestion),
    properties: ['openDirectory', 'createDirectory', 'promptToCreate'],
  });
  return filePaths[0];
}
