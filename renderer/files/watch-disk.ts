import { basename } from 'pathe';
import { useDocument } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { dismissNotice, notify, useNotices, type Notice } from '../state/notices.ts';
import { bakedFileVersions, rebake } from '../workers/bake-client.ts';
import { useFile, whileOpen } from './file-state.ts';
import { diskOf } from './level-files.ts';
import { reloadLevel } from './open-level.ts';
import { lookAtFile, saveLevel } from './save-level.ts';

/** Polled, because change events miss network drives and files that are replaced rather than rewritten. */
const POLL_MS = 1500;

const RELOAD: Notice['action'] = { title: 'Reload', run: reloadLevel };
const SAVE: Notice['action'] = { title: 'Save', run: saveLevel };

/** The version of the level's file that the user was last told of, and how to take back what was done about it. */
let reported: { readonly version?: string; readonly undo?: () => void } | undefined;

export function watchDisk(): void {
  useDocument.subscribe(
    (now, before) => (now.opened !== before.opened || now.path !== before.path) && withdrawReport(),
  );
  useFile.subscribe((now, before) => now.diskVersion !== before.diskVersion && withdrawReport());
  const poll = () => setTimeout(() => void Promise.allSettled([checkLevel(), checkModels()]).then(poll), POLL_MS);
  poll();
}

function withdrawReport(): void {
  reported = undefined;
  for (const notice of useNotices.getState().notices) {
    if (notice.action === RELOAD || notice.action === SAVE) dismissNotice(notice);
  }
}

async function checkLevel(): Promise<void> {
  const isStillOpen = whileOpen();
  const { path, version, hasChanged } = await lookAtFile();
  if (!path || !isStillOpen() || (reported && reported.version === version)) return;
  reported?.undo?.();
  withdrawReport();
  if (hasChanged) {
    reported = { version };
    notify('warning', `${basename(path)} has changed on disk.`, RELOAD);
  } else if (version === undefined) {
    // The window now holds the only copy, so it counts as unsaved until the file is back.
    const { savedLevel } = useDocument.getState();
    reported = { undo: () => useDocument.setState({ savedLevel }) };
    useDocument.setState({ savedLevel: undefined });
    notify('warning', `${basename(path)} has been moved or deleted.`, SAVE);
  }
}

async function checkModels(): Promise<void> {
  if (useMode.getState().mode !== 'edit') return;
  const versions = bakedFileVersions();
  const changed: string[] = [];
  for (const [path, baked] of versions) {
    const version = (await diskOf(path).stat(path))?.version;
    if (version === baked) continue;
    versions.set(path, version);
    changed.push(basename(path));
  }
  if (changed.length === 0 || versions !== bakedFileVersions()) return;
  rebake();
  notify('info', `Reloading ${changed.join(', ')}, changed on disk.`);
}
