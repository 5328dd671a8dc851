import { basename, dirname, isAbsolute, join, normalize } from 'pathe';
import { InputError } from '../input-error.ts';
import { COMPANION_EXTENSIONS, extensionOf } from './extensions.ts';
import type { FileSource } from './file-source.ts';
import { findFile, isRemote } from './find-file.ts';
import { refusePastByteLimit } from './refusals.ts';
import type { ImportChoices, ImportNote } from './import-choices.ts';
import type { ModelImage } from './model.ts';
import { plainPng } from './plain-png.ts';
import { hasSignature, imageTypeOf, isLfsPointer } from './signatures.ts';
import { asUtf8 } from './text.ts';

type Role = keyof typeof COMPANION_EXTENSIONS;

/** Nobody reads more, and a file may have thousands of materials. */
const MOST_NOTES = 100;

/** A reader's only way to other files, and the record of what it read and what it had to leave out. */
export class ModelFiles {
  readonly needs: string[] = [];
  readonly warnings: string[] = [];
  readonly notes: ImportNote[] = [];
  readonly path: string;
  readonly choices: ImportChoices;
  private readonly source: FileSource;
  private readonly contents = new Map<string, Uint8Array>();
  private readonly images = new Map<string, ModelImage | undefined>();
  private bytesRead = 0;

  constructor(path: string, source: FileSource, choices: ImportChoices) {
    this.path = path;
    this.choices = choices;
    this.source = source;
  }

  /** For what is missing or broken. */
  warn(cause: string): void {
    const warning = `${this.path}: ${cause}`;
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }

  /** For what is sound, but is left out or guessed at. */
  note(cause: string, nodes?: readonly string[]): void {
    const message = `${this.path}: ${cause}`;
    if (this.notes.length < MOST_NOTES && !this.notes.some((note) => note.message === message)) {
      this.notes.push({ message, ...(nodes && { nodes }) });
    }
  }

  /** Notes those of a scene's contents that it has, by their plural names. */
  noteUnread(contents: Readonly<Record<string, unknown>>): void {
    const names = Object.keys(contents).filter((name) => contents[name]);
    if (names.length > 0) this.note(`only its meshes are read, as they stand. Left out: ${names.join(', ')}.`);
  }

  async readModel(): Promise<Uint8Array> {
    return asUtf8(await this.read(this.path));
  }

  /** The file that `reference` names, seen from the file `from`; undefined if it is missing. */
  async companion(
    role: Role,
    reference: string,
    from = this.path,
  ): Promise<{ path: string; bytes: Uint8Array } | undefined> {
    refuseUrl(reference);
    if (!hasRole(role, reference)) {
      const endings = COMPANION_EXTENSIONS[role].map((extension) => `.${extension}`).join(', ');
      throw new InputError(`"${reference}" is not a ${role} file, so it is not read. Use a file ending in ${endings}.`);
    }
    for (const candidate of this.placesToLook(role, reference, from)) {
      const path = await findFile(candidate, this.source);
      if (path !== undefined) return { path, bytes: await this.read(path) };
    }
    return undefined;
  }

  /** Undefined, with a warning, for an image that is missing or cannot be shown. */
  async image(reference: string, from = this.path): Promise<ModelImage | undefined> {
    const key = `${dirname(from)}\n${reference}`;
    if (!this.images.has(key)) this.images.set(key, await this.findImage(reference, from));
    return this.images.get(key);
  }

  async embeddedImage(name: string, bytes: Uint8Array): Promise<ModelImage | undefined> {
    const mimeType = imageTypeOf(bytes);
    // A copy, so that the image does not keep the whole model file alive.
    if (mimeType) return { name, mimeType, bytes: mimeType === 'image/png' ? plainPng(bytes) : new Uint8Array(bytes) };
    // A TGA file has no signature.
    const converted = extensionOf(name) === 'tga' && (await import('./tga.ts')).pngFromTga(bytes);
    if (converted) return { name, mimeType: 'image/png', bytes: converted };
    this.warn(
      isLfsPointer(bytes)
        ? `the texture "${name}" is a Git LFS pointer, so it is left out. Run "git lfs pull".`
        : `the texture "${name}" is ${hasSignature(bytes, 'KTX', 1) ? 'KTX2, and ' : ''}not a PNG, JPEG or WebP image, so it is left out. Convert it to one of those.`,
    );
    return undefined;
  }

  private async findImage(reference: string, from: string): Promise<ModelImage | undefined> {
    refuseUrl(reference);
    const readable = hasRole('image', reference);
    const asPng = `${reference.replace(/\.[^./\\]*$/, '')}.png`;
    // A PNG beside a TGA file saves converting it.
    const wanted = readable && extensionOf(reference) !== 'tga' ? reference : asPng;
    let file = await this.companion('image', wanted, from);
    if (file && wanted !== reference) this.note(`"${basename(file.path)}" is used in place of "${reference}".`);
    if (readable && wanted !== reference) file ??= await this.companion('image', reference, from);
    if (file) return this.embeddedImage(basename(file.path), file.bytes);
    this.warn(
      readable
        ? `cannot find the texture "${reference}". Put it beside the model.`
        : `the texture "${reference}" is not a PNG, JPEG or WebP file, so it is left out. Save it beside the model as ${basename(wanted)}.`,
    );
    return undefined;
  }

  /** Exporters often write a path that was only true on the author's machine. */
  private placesToLook(role: Role, reference: string, from: string): string[] {
    const folder = dirname(from);
    const written = normalize(reference);
    const name = basename(written);
    const byName = [join(folder, name)];
    if (role === 'image') {
      byName.push(join(folder, 'textures', name), join(this.path.replace(/\.[^.]*$/, '.fbm'), name));
    }
    if (isRemote(reference)) return byName;
    return isAbsolute(written) ? [...byName, written] : [join(folder, written), ...byName];
  }

  private async read(path: string): Promise<Uint8Array> {
    const known = this.contents.get(path);
    if (known) return known;
    this.bytesRead += (await this.source.stat(path))?.size ?? 0;
    refusePastByteLimit(this.bytesRead);
    const bytes = await this.source.read(path);
    if (!hasRole('image', path) && isLfsPointer(bytes)) {
      throw new InputError(`${basename(path)} is a Git LFS pointer, not the file itself. Run "git lfs pull".`);
    }
    this.needs.push(path);
    this.contents.set(path, bytes);
    return bytes;
  }
}

function hasRole(role: Role, path: string): boolean {
  return (COMPANION_EXTENSIONS[role] as readonly string[]).includes(extensionOf(path));
}

/** A path to a network share is not refused: its file is looked for by name, beside the model. */
function refuseUrl(reference: string): void {
  if (isRemote(reference) && !reference.startsWith('\\\\')) {
    throw new InputError(
      `it refers to the URL "${reference.slice(0, 200)}", and Spall fetches nothing. Put that file beside the model and refer to it by name.`,
    );
  }
}
