import { basename } from 'pathe';
import { useDocument } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { notify } from '../state/notices.ts';
import { host } from '../host/current-host.ts';
import { bakedFileVersions, rebake } from '../workers/bake-client.ts';
import { diskOf } from './level-files.ts';
import { openLevel } from './open-level.ts';
import { hasChangedOnDisk } from './save-level.ts';

/** Polled, because change events miss network drives and files that are replaced rather than rewritten. */
const POLL_MS = 1500;

let reportedVersion: string | undefined;

export function watchDisk(): void {
  setTimeout(() => void Promise.allSettled([checkLevel(), checkModels()]).then(watchDisk), POLL_MS);
}

async function checkLevel(): Promise<void> {
  const { path } = useDocument.getState();
  if (!path || !(await hasChangedOnDisk(path))) return;
  const version = (await host.stat(path))?.version;
  if (version === reportedVersion) return;
  reportedVersion = version;
  notify('warning', `${basename(path)} has changed on disk.`, { title: 'Reload', run: () => openLevel(path) });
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
