import { basename, dirname, join, normalize } from 'pathe';
import type { FileSource } from './file-source.ts';
import { foldName } from './names.ts';

/** A URL or a network share. A drive letter is not one. */
export function isRemote(reference: string): boolean {
  return /^\s*([a-z][a-z\d+.-]+:|[\\/]{2})/i.test(reference);
}

/** The path as the disk spells it, which may differ from `path` in slashes, letter case and the encoding of accents. */
export async function findFile(path: string, files: FileSource): Promise<string | undefined> {
  const exact = normalize(path);
  if (await files.stat(exact)) return exact;
  const respelt = await respell(exact, files);
  return respelt !== undefined && (await files.stat(respelt)) ? respelt : undefined;
}

async function respell(path: string, files: FileSource): Promise<string | undefined> {
  const name = basename(path);
  let folder: string | undefined = dirname(path);
  if (folder === path || name === '..' || name === '') return path;
  let names = await files.list(folder);
  if (names.length === 0) {
    folder = await respell(folder, files);
    if (folder === undefined) return undefined;
    names = await files.list(folder);
  }
  const match = names.includes(name) ? name : names.toSorted().find((other) => foldName(other) === foldName(name));
  return match === undefined ? undefined : join(folder, match);
}
