import { InputError } from '../input-error.ts';
import type { FileSource } from '../models/file-source.ts';
import type { SourceFile } from '../models/source-file.ts';
import type { Shelf } from './bake-cache.ts';

export function refuseLargerThan(mostBytes: number, { path, size }: SourceFile): void {
  if (size <= mostBytes) return;
  throw new InputError(`${path}: it is larger than the limit of ${mostBytes / 2 ** 20} MB. Scale it down.`);
}

/** What `decode` makes of a file, from the shelf while that is unchanged. `use` tells two decodings of one file apart. */
export async function decodeFile<Value>(
  { path, version }: SourceFile,
  files: FileSource,
  shelf: Shelf<Value>,
  decode: (bytes: Uint8Array) => Value,
  use?: unknown,
): Promise<Value> {
  const key = JSON.stringify([path, version, use]);
  const known = shelf.get(key);
  if (known) return known;
  const bytes = await files.read(path);
  try {
    return shelf.set(key, decode(bytes));
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${path}: ${cause.message}`, { cause }) : cause;
  }
}
