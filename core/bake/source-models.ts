import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { Bounds } from '../geometry/bounds.ts';
import type { FileSource } from '../models/file-source.ts';
import { drawnBounds } from '../models/fit-model.ts';
import type { ImportChoices } from '../models/import-choices.ts';
import { importModel, type ImportedModel } from '../models/import-model.ts';
import type { Shelf } from './bake-cache.ts';

export interface SourceModel extends Omit<ImportedModel, 'needs'> {
  /** Of what is drawn. */
  readonly bounds: Bounds;
  /** Of the choices and the content of every file read, so it stays the same when they move. */
  readonly digest: string;
  /** Every file looked for, with its version; none where it was missing. */
  readonly versions: ReadonlyMap<string, string | undefined>;
}

/** Imports a model, or takes it from the shelf if none of its files has changed, gone or turned up. */
export async function loadSourceModel(
  path: string,
  choices: ImportChoices,
  files: FileSource,
  shelf: Shelf<SourceModel>,
): Promise<SourceModel> {
  const key = JSON.stringify([path, choices]);
  const known = shelf.get(key);
  if (known && (await isCurrent(known, files))) return known;

  const versions = new Map<string, string | undefined>();
  const digests: string[] = [];
  const watched: FileSource = {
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
  };
  const { model, origin, warnings, notes } = await importModel(path, watched, choices);
  const digest = JSON.stringify([digests.sort(), choices]);
  return shelf.set(key, { model, origin, warnings, notes, bounds: drawnBounds(model), digest, versions });
}

async function isCurrent({ versions }: SourceModel, files: FileSource): Promise<boolean> {
  const same = await Promise.all(
    [...versions].map(async ([file, version]) => (await files.stat(file))?.version === version),
  );
  return same.every(Boolean);
}
