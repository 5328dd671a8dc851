import type { Stats } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, normalize, relative } from 'pathe';
import { plainSpelling, resolvePath } from '../../renderer/host/resolve-path.ts';
import { InputError } from '../../core/input-error.ts';
import { LIMITS } from '../../core/limits.ts';
import { extensionOf, MODEL_EXTENSIONS, TEXTURE_EXTENSIONS } from '../../core/models/extensions.ts';
import { GuardedStore } from '../../renderer/host/guarded-store.ts';
import type { Disk, FileVersion, FolderEntry } from '../../renderer/host/host.ts';
import { diskStore, versionOf } from './disk-store.ts';
import { COMPANIONS, mentionsInModel, sourcesInLevel } from './references.ts';

const SOURCES: readonly string[] = [...MODEL_EXTENSIONS, ...TEXTURE_EXTENSIONS, 'spall'];
const WITH_COMPANIONS = ['gltf', 'glb', 'obj', 'fbx', 'mtl'];

/** The part of the disk that the page may reach: what the user opened, and the models, buffers and images it refers to. */
export class OpenedFiles implements Disk {
  readonly #store = new GuardedStore(diskStore);
  readonly #chosen = new Set<string>();
  readonly #writable = new Set<string>();
  readonly #folders = new Set<string>();
  /** In plain spelling, as a level may name its models in another letter case. */
  readonly #sources = new Set<string>();
  readonly #mentions = new Map<string, readonly string[]>();
  /** The page must not widen its reach by saving a level and reading it back. */
  readonly #writtenVersions = new Map<string, string | undefined>();

  /** The user chose this file. A level may be saved over; a model may not. */
  open(path: string): string {
    this.#writtenVersions.delete(normalize(path));
    return this.openAgain(path);
  }

  /** The same for a file that the user chose earlier, at the page's request. */
  openAgain(path: string): string {
    const file = normalize(path);
    this.#chosen.add(file);
    if (extensionOf(file) === 'spall') this.#writable.add(file);
    return file;
  }

  openForWriting(path: string): string {
    const file = this.open(path);
    this.#writable.add(file);
    return file;
  }

  agreeToReplace(path: string, version?: string): Promise<void> {
    return this.#store.noteAgreement(path, version);
  }

  openFolder(path: string): string {
    this.#folders.add(normalize(path));
    return normalize(path);
  }

  /** A level in `folder` names this model, prefab or height map. */
  openSource(folder: string, source: string): void {
    const path = resolvePath(folder, source);
    if (SOURCES.includes(extensionOf(path)) && !leavesMachine(folder, path)) this.#sources.add(plainSpelling(path));
  }

  canWrite(path: string): boolean {
    return this.#writable.has(path);
  }

  canRead(path: string): boolean {
    if (!isAbsolute(path) || path !== normalize(path)) return false;
    if (this.#chosen.has(path) || this.#sources.has(plainSpelling(path))) return true;
    return COMPANIONS.includes(extensionOf(path)) && this.#isMentioned(path);
  }

  async stat(path: string): ReturnType<Disk['stat']> {
    const facts = await this.#factsOf(path);
    return facts && { size: facts.size, version: versionOf(facts) };
  }

  async read(path: string): Promise<Uint8Array> {
    const file = await this.stat(path);
    if (!file) throw new InputError(`${path}: cannot find this file. It may have been moved or deleted.`);
    const extension = extensionOf(path);
    const limit = extension === 'spall' ? LIMITS.levelBytes : LIMITS.modelBytes;
    if (file.size > limit)
      throw new InputError(`${path}: is larger than the limit of ${limit / 2 ** 20} MB. Split it.`);
    const bytes = await readFile(path);
    if (WITH_COMPANIONS.includes(extension)) this.#mentions.set(path, await mentionsInModel(path));
    if (extension === 'spall' && this.#writtenVersions.get(path) !== file.version) {
      for (const source of sourcesInLevel(bytes.toString())) this.openSource(dirname(path), source);
    }
    return bytes;
  }

  async list(folder: string): Promise<string[]> {
    const isChosen = this.#folders.has(folder);
    if (!isChosen && !this.#leadsToFile(folder)) return [];
    const names = await readdir(folder).catch(() => []);
    return names.filter(
      (name) => isChosen || this.canRead(join(folder, name)) || this.#leadsToFile(join(folder, name)),
    );
  }

  async writeFile(path: string, bytes: Uint8Array, replaces?: string): Promise<string> {
    if (!this.canWrite(path)) throw new InputError(`${path}: was not chosen for saving. Use Save As.`);
    const version = await this.#store.writeOne({ path, bytes }, replaces);
    this.#writtenVersions.set(path, version);
    return version;
  }

  async writeFolder(
    folder: string,
    entries: readonly FolderEntry[],
    agreed?: readonly FileVersion[],
  ): Promise<FileVersion[]> {
    const files = entries.map(({ path, bytes }) => ({ path: resolvePath(folder, path), bytes }));
    if (!this.#folders.has(folder) || !files.every(({ path }) => isInside(folder, path))) {
      throw new InputError(`${folder}: only the folder that you chose can be written to.`);
    }
    const inTheWay = await this.#store.writeAll(files, agreed);
    if (inTheWay.length > 0) return inTheWay;
    for (const { path } of files) this.#writtenVersions.set(path, (await this.stat(this.open(path)))?.version);
    return [];
  }

  /** Devices and pipes are no files, and a link named like a model must not lead to something else. */
  async #factsOf(path: string): Promise<Stats | undefined> {
    if (!this.canRead(path)) return undefined;
    const facts = await stat(path).catch(() => undefined);
    if (!facts?.isFile()) return undefined;
    const isHonest = this.#chosen.has(path) || extensionOf(await realpath(path)) === extensionOf(path);
    return isHonest ? facts : undefined;
  }

  /** By its path, or by its name alone near the model: exporters often write the folders of the artist's machine. */
  #isMentioned(path: string): boolean {
    return [...this.#mentions].some(([model, mentions]) => {
      const folder = dirname(model);
      if (leavesMachine(folder, path)) return false;
      const isNear = isInside(plainSpelling(dirname(folder)), plainSpelling(path));
      const ending = plainSpelling(isNear ? basename(path) : relative(folder, path));
      return mentions.some((mention) => mention.endsWith(ending) || mention.endsWith(plainSpelling(path)));
    });
  }

  #leadsToFile(folder: string): boolean {
    const plain = plainSpelling(folder);
    if ([...this.#chosen, ...this.#sources].some((path) => isInside(plain, plainSpelling(path)))) return true;
    const name = basename(plain);
    return [...this.#mentions].some(
      ([model, mentions]) =>
        isInside(plainSpelling(dirname(dirname(model))), plain) &&
        (/^(textures?|.*\.fbm)$/.test(name) || mentions.some((mention) => mention.includes(`${name}/`))),
    );
  }
}

function isInside(folder: string, path: string): boolean {
  return path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** On Windows, merely looking at `//server/share` is a network request. */
function leavesMachine(folder: string, path: string): boolean {
  const shareOf = (text: string) => /^\/\/[^/]+/.exec(text.replaceAll('\\', '/').toLowerCase())?.[0];
  return shareOf(path) !== undefined && shareOf(path) !== shareOf(folder);
}
