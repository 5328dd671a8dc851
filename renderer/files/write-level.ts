import { basename, dirname, parse } from 'pathe';
import type { Level } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { attempt, notify } from '../state/notices.ts';
import { bundleLevel, checkedBytes, findSources } from './level-sources.ts';

/** Writes a level or a prefab, and gives the file's new version. `replaces` is as in `Host.writeFile`. */
export async function writeLevelFile(level: Level, path: string, replaces?: string): Promise<string | undefined> {
  const bytes = checkedBytes(level, basename(path));
  try {
    return await host.writeFile(path, bytes, replaces);
  } finally {
    // Also where the browser could not store it: the download is then the only copy.
    if (host.download) void attempt(() => downloadLevel(level, path, bytes));
  }
}

/** The level's paths lead into the browser's storage, so on the disk it is whole only with those files beside it. */
async function downloadLevel(level: Level, path: string, bytes: Uint8Array): Promise<void> {
  const sources = await findSources(level, dirname(path));
  if (sources.found.size === 0) return host.download!(basename(path), bytes);
  const zip = `${parse(path).name}.zip`;
  host.download!(zip, (await bundleLevel(level, basename(path), sources)).entries);
  notify('info', `Downloaded ${zip}, which holds ${basename(path)} and the files that it uses.`);
}
