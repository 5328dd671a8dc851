import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Host, HostEvent } from '../renderer/host/host.ts';
import type { HostCalls, Reply } from './messages.ts';

function forward<Name extends keyof HostCalls>(name: Name): HostCalls[Name] {
  const call = async (...values: unknown[]) => {
    const reply: Reply = await ipcRenderer.invoke('host-call', name, values);
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  };
  return call as HostCalls[Name];
}

const host: Host = {
  nativeMenus: true,
  stat: forward('stat'),
  read: forward('read'),
  list: forward('list'),
  chooseFiles: forward('chooseFiles'),
  chooseSavePath: forward('chooseSavePath'),
  chooseFolder: forward('chooseFolder'),
  agreeToReplace: forward('agreeToReplace'),
  writeFile: forward('writeFile'),
  writeFolder: forward('writeFolder'),
  recentLevels: forward('recentLevels'),
  addRecentLevel: forward('addRecentLevel'),
  keepRecovery: forward('keepRecovery'),
  loadRecovery: forward('loadRecovery'),
  leaveRecovery: forward('leaveRecovery'),
  copyText: forward('copyText'),
  copiedText: forward('copiedText'),
  showDocument: forward('showDocument'),
  setMenus: forward('setMenus'),
  ready: forward('ready'),
  openWindow: forward('openWindow'),
  close: forward('close'),
  // A file that the page made up has no path, so it cannot name its way to the disk.
  acceptDrop: (files) => forward('acceptDrop')(files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  listen(listener) {
    const relay = (_: unknown, event: HostEvent) => listener(event);
    ipcRenderer.on('host-event', relay);
    return () => void ipcRenderer.off('host-event', relay);
  },
};

contextBridge.exposeInMainWorld('desktopHost', host);
