import type { Bounds } from '../geometry/bounds.ts';
import type { FileSource } from '../models/file-source.ts';
import { findFile } from '../models/find-file.ts';
import { drawnBounds } from '../models/fit-model.ts';
import type { ImportChoices } from '../models/import-choices.ts';
import { importModel, type ImportedModel } from '../models/import-model.ts';
import type { Shelf } from './bake-cache.ts';
import { digestOf } from './digest.ts';

export interface SourceModel extends ImportedModel {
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
      digests.push(digestOf(bytes));
      return bytes;
    },
  };
  const imported = await importModel(path, watched, choices);
  const digest = JSON.stringify([digests.sort(), choices]);
  return shelf.set(key, { ...imported, bounds: drawnBounds(imported.model), digest, versions });
}

async function isCurrent({ versions }: SourceModel, files: FileSource): Promise<boolean> {
  const isSame = async ([file, version]: [string, string | undefined]): Promise<boolean> => {
    if (version !== undefined) return (await files.stat(file))?.version === version;
    // It may turn up in another letter case, unless that is how it was found before.
    const found = await findFile(file, files);
    return found === undefined || versions.get(found) !== undefined;
  };
  return (await Promise.all([...versions].map(isSame))).every(Boolean);
}
