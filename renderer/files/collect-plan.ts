import { dirname, join, parse, relative } from 'pathe';

/** A model or prefab, and every file that it needs, itself included. All absolute. */
export interface SourceFiles {
  readonly path: string;
  readonly files: readonly string[];
  /** The folder that it goes under if it must move, where that is not `models`. */
  readonly home?: string;
}

export interface CollectPlan {
  /** From each source's present path to its place in the new folder. */
  readonly sources: ReadonlyMap<string, string>;
  /** From each place in the new folder to the file that goes there. */
  readonly copies: ReadonlyMap<string, string>;
}

function holds(folder: string, path: string): boolean {
  return path.startsWith(join(folder, '/'));
}

function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0]);
  while (folder !== dirname(folder) && !paths.every((path) => holds(folder, path))) folder = dirname(folder);
  return folder;
}

/**
 * What lies in the level's folder keeps its place. The rest goes under `models/`, where the files of one source keep
 * their positions to each other, since they name each other by relative paths. Nothing goes to an `occupied` place.
 */
export function planCollection(
  all: readonly SourceFiles[],
  levelFolder: string | undefined,
  occupied: readonly string[] = [],
): CollectPlan {
  const sources = new Map<string, string>();
  const copies = new Map<string, string>();
  /** By lower-case place, as the folder may be on a disk that ignores case. */
  const taken = new Map(occupied.map((place) => [place.toLowerCase(), '']));
  const place = ({ path, files }: SourceFiles, placeOf: (file: string) => string): boolean => {
    if (files.some((file) => (taken.get(placeOf(file).toLowerCase()) ?? file) !== file)) return false;
    for (const file of files) {
      copies.set(placeOf(file), file);
      taken.set(placeOf(file).toLowerCase(), file);
    }
    sources.set(path, placeOf(path));
    return true;
  };

  const outside = all.filter(
    (source) =>
      !levelFolder ||
      !source.files.every((file) => holds(levelFolder, file)) ||
      !place(source, (file) => relative(levelFolder, file)),
  );
  for (const source of outside) {
    const root = commonFolder(source.files);
    const { name } = parse(source.path);
    const { home = 'models' } = source;
    let folder = source.files.length === 1 ? home : `${home}/${name}`;
    for (let copy = 2; !place(source, (file) => join(folder, relative(root, file))); copy++) {
      folder = `${home}/${name}-${copy}`;
    }
  }
  return { sources, copies };
}
