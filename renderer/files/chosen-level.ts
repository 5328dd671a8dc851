import { basename } from 'pathe';
import { parseLevel, sourcesOf, type Level } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { plainSpelling } from '../host/resolve-path.ts';
import { chooseFiles, PREFAB_FILES } from './chosen-files.ts';
import { askWhichLevel } from './file-dialogs.tsx';

export async function readLevel(path: string): Promise<Level> {
  return parseLevel(await host.read(path), basename(path));
}

/** Of levels that came together, the one that is no other's prefab. The user picks where several are not. */
export async function mainLevel(paths: readonly string[]): Promise<string | undefined> {
  if (paths.length === 1) return paths[0];
  // By name alone, as files that were picked in a browser have lost their folders.
  const nameOf = (path: string) => basename(plainSpelling(path));
  const prefabs = new Set<string>();
  for (const path of paths) {
    // A damaged one is reported if it is opened or used.
    const level = await readLevel(path).catch(() => undefined);
    const named = new Set(level?.objects.flatMap(sourcesOf).map(nameOf));
    for (const other of paths) if (other !== path && named.has(nameOf(other))) prefabs.add(other);
  }
  const free = paths.filter((path) => !prefabs.has(path));
  return free.length === 1 ? free[0] : askWhichLevel(free.length > 0 ? free : paths);
}

/** Gives the path of a prefab that can be read. */
export function choosePrefab(title: string, suggestion?: string): Promise<string | undefined> {
  return chooseFiles({ ...PREFAB_FILES, title, suggestion }, async ({ paths, keep }) => {
    const path = await mainLevel(paths);
    if (!path) return undefined;
    await readLevel(path);
    await keep();
    return path;
  });
}
