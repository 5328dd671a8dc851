import { InputError } from '../input-error.ts';
import { extensionOf } from './extensions.ts';
import type { FileSource } from './file-source.ts';
import { findFile, isRemote } from './find-file.ts';

/** A file that a level names: a model, a prefab, a height map or an image. */
export interface SourceFile {
  /** As the disk spells it. */
  readonly path: string;
  readonly size: number;
  readonly version: string;
}

export class MissingFile extends InputError {}

/** `otherwise` follows the name of a file with another extension, and says what is wrong with it and what to use. */
export async function findSource(
  source: string,
  files: FileSource,
  extensions: readonly string[],
  otherwise: string,
): Promise<SourceFile> {
  if (isRemote(source))
    throw new InputError(`${source} is a network address, and Spall fetches nothing. Copy it beside the level.`);
  if (!extensions.includes(extensionOf(source))) throw new InputError(`${source} ${otherwise}`);
  const path = await findFile(source, files);
  const found = path !== undefined && (await files.stat(path));
  if (!found) throw new MissingFile(`cannot find ${source}. Move the file back or use Relink.`);
  return { ...found, path };
}
