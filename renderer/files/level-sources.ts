import {
  changePaths,
  emptyLevel,
  extensionOf,
  findFile,
  imagesOf,
  parseLevel,
  sourcesOf,
  stringifyLevel,
  type Level,
} from '../../core/authoring.ts';
import type { FolderEntry } from '../host/host.ts';
import { plainSpelling } from '../host/resolve-path.ts';
import { bakeAside } from '../workers/bake-client.ts';
import { planCollection, type SourceFiles } from './collect-plan.ts';
import { diskOf, levelFiles, levelFolder, pathOf, sourceFor } from './level-files.ts';

const KIND_BY_EXTENSION = new Map([
  ['spall', 'instance'],
  ['png', 'terrain'],
]);

/** The files that a level reads. */
export interface Sources {
  /** The level's. Undefined where it has no file. */
  readonly folder: string | undefined;
  /** By the absolute path that the level gives. */
  readonly found: ReadonlyMap<string, SourceFiles>;
  readonly missing: readonly { id: string; message: string }[];
}

/** A level and its files, laid out for a folder of their own. */
export interface Bundle {
  /** The level comes first. */
  readonly entries: readonly FolderEntry[];
  /** Where a source of the level lies in that folder. */
  placeOf(source: string): string | undefined;
}

/** What could not be opened again, such as a level past a limit, must not take the place of what can. */
export function checkedBytes(level: Level, fileName: string): Uint8Array {
  const bytes = new TextEncoder().encode(stringifyLevel(level));
  parseLevel(bytes, fileName);
  return bytes;
}

/** A source names its own buffers, textures and models, so each is loaded alone to see what it reads. */
export async function findSources(level: Level, folder: string | undefined): Promise<Sources> {
  const users = level.objects.filter(({ kind }) => kind === 'model' || kind === 'instance' || kind === 'terrain');
  const named = new Map(
    users.flatMap((object) => sourcesOf(object).map((each) => [pathOf(each, folder ?? '/'), object.id])),
  );
  const found = new Map<string, SourceFiles>();
  const missing: { id: string; message: string }[] = [];
  for (const [wanted, id] of named) {
    const kind = KIND_BY_EXTENSION.get(extensionOf(wanted)) ?? 'model';
    // The bake reads from the open level's folder, and takes an absolute path on a share for a network address.
    const [base, source] = [levelFolder() ?? '/', sourceFor(wanted)];
    const { inputs, problems } = await bakeAside({ ...emptyLevel(), objects: [{ id, kind, source }] });
    const problem = problems.find(({ code, severity }) => code === 'missing-file' && severity === 'error');
    if (problem) missing.push({ id, message: problem.message });
    const files = inputs.map((input) => pathOf(input, base));
    const path = files.find((file) => plainSpelling(file) === plainSpelling(wanted));
    if (path) found.set(wanted, { path, files });
  }
  // A missing image is only a warning, so the level is collected without it.
  for (const wanted of imagesOf(level.materials).map((image) => pathOf(image, folder ?? '/'))) {
    const source = await findFile(sourceFor(wanted), levelFiles());
    if (source !== undefined) found.set(wanted, { path: pathOf(source), files: [pathOf(source)], home: 'textures' });
  }
  return { folder, found, missing };
}

/** `occupied` are places in the folder that must be left as they are. */
export async function bundleLevel(
  level: Level,
  fileName: string,
  { folder, found }: Sources,
  occupied: readonly string[] = [],
): Promise<Bundle> {
  const plan = planCollection([...found.values()], folder, [fileName, ...occupied]);
  const placeOf = (source: string) => plan.sources.get(found.get(pathOf(source, folder ?? '/'))?.path ?? '');
  const moved = changePaths(level, (source) => placeOf(source) ?? source);
  const entries = [{ path: fileName, bytes: checkedBytes(moved, fileName) }];
  for (const [path, from] of plan.copies) entries.push({ path, bytes: await diskOf(from).read(from) });
  return { entries, placeOf };
}
