import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { access, chmod, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../input-error.ts';

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full. Free some space or choose another disk',
  EDQUOT: 'your share of the disk is full. Free some space or choose another disk',
  EFBIG: 'the disk has no room for a file of this size. Choose another disk',
  EACCES: 'it or its folder is read-only. Change that or choose another place',
  EPERM: 'it or its folder is read-only or in use. Change that or choose another place',
  EROFS: 'the disk is read-only. Choose another place',
  EBUSY: 'another program is using it. Close that program and try again',
  ENOTDIR: 'a file has the name of its folder. Choose another place',
  EEXIST: 'a file has the name of its folder. Choose another place',
};

/**
 * Writes each file beside its place, and moves them in only when all are on the disk, so that a full disk or a kill
 * leaves the earlier files whole. write-file-atomic does not serve: it takes a short write for a complete one.
 */
export async function writeWhole(files: readonly { path: string; bytes: Uint8Array | string }[]): Promise<void> {
  const drafts: { draft: string; path: string }[] = [];
  let current = '';
  try {
    for (const file of files) {
      current = file.path;
      const earlier = await stat(file.path).catch(() => undefined);
      // Found only at the move, a folder would leave half of the files replaced, and a device would itself be replaced.
      if (earlier && !earlier.isFile())
        throw new Error(
          `${earlier.isDirectory() ? 'a folder' : 'a device or a pipe'} has that name. Choose another name`,
        );
      if (earlier) await access(file.path, constants.W_OK);
      const path = earlier ? await realpath(file.path) : file.path;
      const draft = join(dirname(path), `.spall-${randomUUID()}.tmp`);
      drafts.push({ draft, path });
      await mkdir(dirname(path), { recursive: true });
      await writeFile(draft, file.bytes, { flush: true });
      if (earlier) await chmod(draft, earlier.mode);
    }
    for (const { draft, path } of drafts) await rename(draft, (current = path));
  } catch (error) {
    await Promise.allSettled(drafts.map(({ draft }) => rm(draft)));
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new InputError(`${current}: cannot be written: ${CAUSES[code] ?? message}.`, { cause: error });
  }
}
