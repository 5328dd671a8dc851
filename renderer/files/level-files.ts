import { dirname, relative } from 'pathe';
import { resolvePath } from '../host/resolve-path.ts';
import type { FileSource } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import type { Disk } from '../host/host.ts';
import { useDocument } from '../state/document.ts';
import { isSampleFile, sampleDisk } from './samples.ts';

/** By absolute path; undefined for a file that is missing. */
export type FileVersions = Map<string, string | undefined>;

/** Undefined until the level is saved. Until then its sources are absolute. */
export function levelFolder(): string | undefined {
  const { path } = useDocument.getState();
  return path && dirname(path);
}

/** How the open level names a file. */
export function sourceFor(path: string): string {
  const folder = levelFolder();
  return folder ? relative(folder, path) : path;
}

export function pathOf(source: string, folder = levelFolder()): string {
  return resolvePath(folder ?? '/', source);
}

export function diskOf(path: string): Disk {
  return isSampleFile(path) ? sampleDisk : host;
}

/** The files as the open level reaches them. What it looks for is noted in `seen`. */
export function levelFiles(seen?: FileVersions): FileSource {
  const folder = levelFolder() ?? '/';
  const at = <Result>(source: string, use: (disk: Disk, path: string) => Result): Result => {
    const path = pathOf(source, folder);
    return use(diskOf(path), path);
  };
  return {
    read: (source) => at(source, (disk, path) => disk.read(path)),
    list: (source) => at(source, (disk, path) => disk.list(path)),
    stat: (source) =>
      at(source, async (disk, path) => {
        const file = await disk.stat(path);
        seen?.set(path, file?.version);
        return file;
      }),
  };
}
