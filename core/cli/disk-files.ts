import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../input-error.ts';
import { extensionOf } from '../models/extensions.ts';
import type { FileSource } from '../models/file-source.ts';

const require = createRequire(import.meta.url);

export const VERSION: string = require('spall/package.json').version;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file. Check the path',
  ENOTDIR: 'there is no such file. Check the path',
  EISDIR: 'is a folder. Name a file in it',
  EACCES: 'you may not read it. Change its permissions',
};

/** Turns a failure to read `name` into a fault of the input. */
export async function reading<Result>(name: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new InputError(`${name}: ${CAUSES[code] ?? `cannot be read: ${message}`}.`, { cause: error });
  }
}

/**
 * The files of a level in `folder`. A device or a pipe counts as missing, as reading one might never end; and so does
 * a link that is named like a model and leads to a file of another sort.
 */
export function diskFiles(folder: string): FileSource {
  return {
    stat: async (path) => {
      const found = await stat(resolve(folder, path)).catch(() => undefined);
      if (!found?.isFile() || extensionOf(await realpath(resolve(folder, path))) !== extensionOf(path))
        return undefined;
      return { size: found.size, version: `${found.size} ${found.mtimeMs}` };
    },
    read: (path) => reading(path, readFile(resolve(folder, path))),
    list: (path) => readdir(resolve(folder, path)).catch(() => []),
  };
}

/** The web game's Rapier builds are copies of the dependencies' own files, so the package leaves them out. */
function resourceFile(path: string): string {
  const build = /^web-game\/built\/rapier(-\w+)\.js$/.exec(path)?.[1].replace('-standard', '');
  return build === undefined
    ? join(dirname(require.resolve('spall/package.json')), 'resources', path)
    : join(dirname(require.resolve(`@dimforge/rapier3d${build}-compat`)), 'rapier.mjs');
}

export function readResource(path: string): Promise<Uint8Array> {
  const file = resourceFile(path);
  return readFile(file).catch(() => {
    throw new InputError(`${file}: is missing from Spall's own files. In a checkout, run "npm run build".`);
  });
}
