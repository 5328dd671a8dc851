import { join } from 'pathe';
import {
  changePaths,
  emptyLevel,
  extensionOf,
  InputError,
  sourcesOf,
  stringifyLevel,
  type Level,
} from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import type { FolderEntry } from '../host/host.ts';
import { currentLevel, openDocument } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { bakeAside } from '../workers/bake-client.ts';
import { planCollection, type SourceFiles } from './collect-plan.ts';
import { levelName, rememberLevel, useFile } from './file-state.ts';
import { mayWriteInto } from './foreign-folder.ts';
import { diskOf, levelFolder, pathOf } from './level-files.ts';

/** Copies the level and all that it needs into one folder, and goes on editing that copy. */
export async function collectFiles(): Promise<boolean> {
  const level = currentLevel();
  const found = await findSources(level);
  const folder = await host.chooseFolder({ title: 'Collect files into', suggestion: levelName() });
  if (!folder || !(await mayWriteInto(folder))) return false;

  const plan = planCollection([...found.values()], levelFolder());
  const collected = changePaths(level, (source) => plan.sources.get(found.get(source)?.path ?? '') ?? source);
  const file = `${levelName()}.spall`;
  const entries: FolderEntry[] = [{ path: file, bytes: new TextEncoder().encode(stringifyLevel(collected)) }];
  for (const [path, from] of plan.copies) entries.push({ path, bytes: await diskOf(from).read(from) });
  await host.writeFolder(folder, entries);

  const path = join(folder, file);
  useFile.setState({ diskVersion: (await host.stat(path))?.version });
  openDocument(collected, path);
  await rememberLevel(path);
  notify(
    'info',
    `Collected ${entries.length} ${entries.length === 1 ? 'file' : 'files'}. You are now editing ${path}.`,
  );
  return true;
}

/** A source names its own buffers, textures and models, so each is loaded alone to see what it reads. */
async function findSources(level: Level): Promise<Map<string, SourceFiles>> {
  const found = new Map<string, SourceFiles>();
  const users = level.objects.filter(({ kind }) => kind === 'model' || kind === 'instance');
  for (const [id, source] of users.flatMap((object) => sourcesOf(object).map((each) => [object.id, each]))) {
    if (found.has(source)) continue;
    const kind = extensionOf(source) === 'spall' ? 'instance' : 'model';
    const { inputs, problems } = await bakeAside({ ...emptyLevel(), objects: [{ id, kind, source }] });
    const missing = problems.find(({ code, severity }) => code === 'missing-file' && severity === 'error');
    if (missing) throw new InputError(`Cannot collect "${id}": ${missing.message}`);
    const files = inputs.map((input) => pathOf(input));
    const path = files.find((file) => file.toLowerCase() === pathOf(source).toLowerCase());
    if (path) found.set(source, { path, files });
  }
  return found;
}
