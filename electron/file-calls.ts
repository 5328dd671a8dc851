import type { BrowserWindow } from 'electron';
import { askForFiles, askForFolder, askForSavePath } from './dialogs.ts';
import type { OpenedFiles } from './files/opened-files.ts';
import { RememberedLevels, type Profile } from './files/remembered-levels.ts';
import type { HostCalls } from './messages.ts';

type WindowCall = 'copyText' | 'copiedText' | 'setMenus' | 'showDocument' | 'ready' | 'openWindow' | 'close';

/** The part of a window's host that deals with files. */
export function fileCalls(window: BrowserWindow, files: OpenedFiles, profile: Profile): Omit<HostCalls, WindowCall> {
  const remembered = new RememberedLevels(profile, files);
  return {
    stat: (path) => files.stat(path),
    read: (path) => files.read(path),
    list: (folder) => files.list(folder),
    writeFile: (path, bytes, replaces) => files.writeFile(path, bytes, replaces),
    writeFolder: (path, entries, agreed) => files.writeFolder(path, entries, agreed),
    acceptDrop: async (paths) => paths.map((path) => files.open(path)),
    chooseFiles: async (choice) => (await askForFiles(window, choice)).map((path) => files.open(path)),
    async chooseSavePath(choice) {
      const chosen = await askForSavePath(window, choice);
      if (!chosen) return undefined;
      const path = files.openForWriting(chosen.path);
      if (chosen.hasWarned) await files.agreeToReplace(path);
      return { ...chosen, path };
    },
    agreeToReplace: ({ path, version }) => files.agreeToReplace(path, version),
    chooseFolder: (choice) => askForFolder(window, choice).then((path) => path && files.openFolder(path)),
    recentLevels: () => remembered.recentLevels(),
    addRecentLevel: (path) => remembered.addRecentLevel(path),
    keepRecovery: (recovery) => remembered.keepRecovery(recovery),
    loadRecovery: () => remembered.loadRecovery(),
    leaveRecovery: () => remembered.leaveRecovery(),
  };
}
