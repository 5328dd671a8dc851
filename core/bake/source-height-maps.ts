import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { HeightGrid } from '../geometry/height-grid.ts';
import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { extensionOf } from '../models/extensions.ts';
import type { FileSource } from '../models/file-source.ts';
import { findFile, isRemote } from '../models/find-file.ts';
import { readHeightMap } from '../models/height-map.ts';
import type { Shelf } from './bake-cache.ts';

export interface SourceHeightMap {
  readonly grid: HeightGrid;
  /** Of the file's content. */
  readonly digest: string;
}

/** Reads a terrain's PNG, or takes it from the shelf if it is unchanged. `found` gets the path as the disk spells it. */
export async function loadHeightMap(
  source: string,
  files: FileSource,
  shelf: Shelf<SourceHeightMap>,
  found: Set<string>,
): Promise<SourceHeightMap> {
  if (isRemote(source))
    throw new InputError(`${source} is a network address, and Spall fetches nothing. Copy the image beside the level.`);
  if (extensionOf(source) !== 'png') throw new InputError(`${source} is not a height map. Use a grey PNG image.`);
  const path = await findFile(source, files);
  const file = path !== undefined && (await files.stat(path));
  if (!file) throw new InputError(`cannot find ${source}. Move the file back or use Relink.`);
  found.add(path);
  if (file.size > LIMITS.heightMapBytes)
    throw new InputError(
      `${path}: it is larger than the limit of ${LIMITS.heightMapBytes / 2 ** 20} MB. Scale it down.`,
    );

  const key = JSON.stringify([path, file.version]);
  const known = shelf.get(key);
  if (known) return known;
  const bytes = await files.read(path);
  try {
    return shelf.set(key, { grid: readHeightMap(bytes), digest: bytesToHex(sha256(bytes)) });
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${path}: ${cause.message}`, { cause }) : cause;
  }
}
