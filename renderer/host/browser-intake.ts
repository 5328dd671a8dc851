import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { unzipSync, type Unzipped } from 'fflate';
import { basename, dirname, join, parse } from 'pathe';
import {
  COMPANION_EXTENSIONS,
  extensionOf,
  InputError,
  LIMITS,
  MODEL_EXTENSIONS,
  parseLevel,
  sourcesOfLevel,
} from '../../core/authoring.ts';
import type { BrowserDisk } from './browser-disk.ts';
import type { NewFile } from './guarded-store.ts';
import { plainSpelling, resolvePath } from './resolve-path.ts';

export const HOME = '/browser';

const MAIN_FILES: readonly string[] = ['spall', 'zip', ...MODEL_EXTENSIONS];
/** What may be picked along with a level or a model, as the page cannot fetch it from beside the file. */
export const ALONGSIDE = [...MAIN_FILES, ...Object.values(COMPANION_EXTENSIONS).flat()];

/** Files that were picked or dropped together, at their places in the browser. */
export interface Arrival {
  readonly files: readonly NewFile[];
  /** For the user, where a level had to take another name. */
  readonly note?: string;
}

/** Finds the files a place where they change nothing that a stored level reads. Nothing is stored yet. */
export async function receive(picked: readonly File[], disk: BrowserDisk): Promise<Arrival> {
  const files = (await Promise.all(picked.map(unpack))).flat();
  const main = picked.find(({ name }) => MAIN_FILES.includes(extensionOf(name)));
  const { name } = parse((main ?? picked[0])?.name ?? '');
  const hasLevel = picked.some((file) => extensionOf(file.name) === 'spall');
  const inFolder = (folder: string) => files.map(({ path, bytes }) => ({ path: join(HOME, folder, path), bytes }));
  const fits = async (placed: readonly NewFile[], exactly = false): Promise<boolean> => {
    for (const file of placed) if (await disk.wouldHide(file, exactly)) return false;
    return true;
  };

  // Models often bring a `scene.bin` or a `colormap.png`, so each gets a folder; levels share one.
  const usual = inFolder(main && !hasLevel ? name : '');
  const named = files.length > 1 ? asLevelsNameThem(usual) : [];
  if (await fits([...usual, ...named])) return { files: usual };

  // A level that comes alone stays in the shared folder, where its paths lead to the models that were given before.
  if (hasLevel && files.length === 1) {
    // A damaged one is refused under the name that the user knows.
    parseLevel(files[0].bytes, picked[0].name);
    for (let copy = 2; ; copy++) {
      const renamed = [{ path: join(HOME, `${name}-${copy}.spall`), bytes: files[0].bytes }];
      const note = `This browser has a different ${picked[0].name}, so this one is kept as ${name}-${copy}.spall.`;
      if (await fits(renamed)) return { files: renamed, note };
    }
  }

  // A stored level may name a folder such as `tower-2` and find its file further up. None names one like this.
  const mark = bytesToHex(files.reduce((hash, { bytes }) => hash.update(bytes), sha256.create()).digest()).slice(0, 6);
  for (let copy = 1; ; copy++) {
    const apart = inFolder(copy === 1 ? `${name}-${mark}` : `${name}-${mark}-${copy}`);
    if (!(await fits(apart, true))) continue;
    // A path that climbs out of that folder, such as `../art/a.glb`, can still end at another level's file.
    for (const file of files.length > 1 ? asLevelsNameThem(apart) : []) {
      if (file.path.startsWith(`${HOME}/${name}-${mark}`) || !(await disk.wouldHide(file, false))) continue;
      throw new InputError(
        `${basename(file.path)}: this browser has another file of that name where the level looks for it. Open the level and its folders as one zip.`,
      );
    }
    return { files: apart };
  }
}

/** Picked files have lost their folders. Where a level names `models/a.glb`, no stored file may stand in for its own `a.glb`. */
function asLevelsNameThem(files: readonly NewFile[]): NewFile[] {
  const paths = new Set(files.map(({ path }) => plainSpelling(path)));
  const byName = new Map(files.map(({ path, bytes }) => [basename(plainSpelling(path)), bytes]));
  return files
    .flatMap(sourcesIn)
    .filter((path) => !paths.has(plainSpelling(path)))
    .flatMap((path) => {
      const bytes = byName.get(basename(plainSpelling(path)));
      return bytes ? [{ path, bytes }] : [];
    });
}

function sourcesIn({ path, bytes }: NewFile): string[] {
  if (extensionOf(path) !== 'spall') return [];
  try {
    const sources = new Set(sourcesOfLevel(parseLevel(bytes, path)));
    return [...sources].map((source) => resolvePath(dirname(path), source));
  } catch {
    // Whoever opens it says what is wrong with it.
    return [];
  }
}

/** Paths start with a slash, and cannot climb above it. */
async function unpack(file: File): Promise<NewFile[]> {
  refusePastLimit(file.name, file.size);
  const buffer = await file.arrayBuffer().catch(() => Promise.reject(unreadable(file.name)));
  const bytes = new Uint8Array(buffer);
  if (extensionOf(file.name) !== 'zip') return [{ path: join('/', file.name), bytes }];
  const files = Object.entries(unzip(file.name, bytes)).map(([name, entry]) => ({
    path: join('/', name),
    bytes: entry,
  }));
  if (files.length === 0) {
    throw new InputError(`${file.name}: holds no level and no model. Zip a .spall, glTF, GLB, OBJ, FBX or STL file.`);
  }
  return files;
}

function unzip(zipName: string, bytes: Uint8Array): Unzipped {
  let size = 0;
  try {
    return unzipSync(bytes, {
      filter({ name, originalSize }) {
        refusePastLimit(zipName, (size += originalSize));
        return ALONGSIDE.includes(extensionOf(name)) && !name.startsWith('__MACOSX');
      },
    });
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`${zipName}: is damaged, or locked with a password. Unpack it and pick its files.`, { cause });
  }
}

function refusePastLimit(name: string, size: number): void {
  if (size > LIMITS.modelBytes) throw new InputError(`${name}: holds more than 1 GB. Pick smaller files.`);
}

/** A dropped folder comes as a file that cannot be read. */
function unreadable(name: string): InputError {
  return new InputError(`${name}: cannot be read. If it is a folder, drop the files in it, or a zip of it.`);
}
