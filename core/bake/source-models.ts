import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { FileSource } from '../models/file-source.ts';
import { importModel } from '../models/import-model.ts';
import type { Model } from '../models/model.ts';
import type { Shelf } from './bake-cache.ts';

export interface SourceModel {
  readonly model: Model;
  readonly warnings: readonly string[];
  /** Of the content of every file read, so it stays the same when they move. */
  readonly digest: string;
  /** Every file looked for, with its version; none where it was missing. */
  readonly versions: ReadonlyMap<string, string | undefined>;
}

/** Imports a model, or takes it from the shelf if none of its files has changed, gone or turned up. */
export async function loadSourceModel(
  path: string,
  files: FileSource,
  shelf: Shelf<SourceModel>,
): Promise<SourceModel> {
  const known = shelf.get(path);
  if (known && (await isCurrent(known, files))) return known;

  const versions = new Map<string, string | undefined>();
  const digests: string[] = [];
  const { model, warnings } = await importModel(path, {
    list: (folder) => files.list(folder),
    async stat(file) {
      const found = await files.stat(file);
      versions.set(file, found?.version);
      return found;
    },
    async read(file) {
      const bytes = await files.read(file);
      digests.push(bytesToHex(sha256(bytes)));
      return bytes;
    },
  });
  return shelf.set(path, { model, warnings, digest: digests.sort().join(), versions });
}

async function isCurrent({ versions }: SourceModel, files: FileSource): Promise<boolean> {
  const same = await Promise.all(
    [...versions].map(async ([file, version]) => (await files.stat(file))?.version === version),
  );
  return same.every(Boolean);
}
