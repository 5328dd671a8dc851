import { basename, join, relative } from 'pathe';
import { changePaths, InputError, type Level } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import type { FileVersion } from '../host/host.ts';
import { commitGesture, currentLevel, useDocument } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { ask } from '../ui/dialog.tsx';
import { counted } from '../ui/number-text.ts';
import { askLevelName } from './file-dialogs.tsx';
import { levelName, noteSaved, whileOpen } from './file-state.ts';
import { mayReplace, refuseFilesInUse } from './files-in-use.ts';
import { levelFolder, pathOf } from './level-files.ts';
import { bundleLevel, findSources, type Bundle, type Sources } from './level-sources.ts';

const MOST_NAMES_SHOWN = 4;

/** Copies the level and all that it needs into one folder, and goes on editing that copy. */
export function collectFiles(): Promise<boolean> {
  if (useDocument.getState().path) return collectAs(levelName());
  return collectUnderNewName('Collect files', 'The level and the files that it uses are saved in one folder.');
}

export async function collectUnderNewName(title: string, message: string): Promise<boolean> {
  const button = host.download ? 'Save' : 'Choose folder…';
  const name = await askLevelName({ title, message, suggestion: levelName(), button });
  return name !== undefined && collectAs(name);
}

async function collectAs(name: string): Promise<boolean> {
  const isStillOpen = whileOpen();
  const folder = await host.chooseFolder({ title: 'Collect files into', suggestion: name });
  if (!folder || !isStillOpen()) return false;
  commitGesture();
  const level = currentLevel();
  const sources = await findSources(level, levelFolder());
  const [missing] = sources.missing;
  if (missing) throw new InputError(`Cannot collect "${missing.id}": ${missing.message}`);

  const path = join(folder, `${name}.spall`);
  const bundle = await writeBundle(level, path, folder, sources);
  if (!bundle) return false;
  const version = (await host.stat(path))?.version;
  if (!isStillOpen()) return true;
  // Earlier steps of the history may name files that were not collected.
  const follow = (source: string) => bundle.placeOf(source) ?? relative(folder, pathOf(source, sources.folder ?? '/'));
  await noteSaved(level, path, version, (step) => changePaths(step, follow));
  notify('info', `Collected ${counted(bundle.entries.length, 'file')}. You are now editing ${path}.`);
  return true;
}

/** A model of the same name may be another level's, so it stays, and the copy goes elsewhere, unless the user says. */
async function writeBundle(level: Level, path: string, folder: string, sources: Sources): Promise<Bundle | undefined> {
  const agreed: FileVersion[] = [];
  const occupied: string[] = [];
  for (;;) {
    const bundle = await bundleLevel(level, basename(path), sources, occupied);
    const inTheWay = await host.writeFolder(folder, bundle.entries, agreed);
    if (inTheWay.length === 0) return bundle;

    const earlier = inTheWay.find((file) => file.path === path);
    if (earlier) {
      await refuseFilesInUse([earlier]);
      if (!(await mayReplace(path))) return undefined;
      agreed.push(earlier);
      continue;
    }
    const places = inTheWay.map((file) => relative(folder, file.path));
    const choice = occupied.length > 0 ? 'Keep both' : await askAboutNamesakes(folder, places);
    if (choice === 'Keep both') occupied.push(...places);
    else if (choice === 'Replace') agreed.push(...inTheWay);
    else return undefined;
  }
}

function askAboutNamesakes(folder: string, places: readonly string[]): Promise<string | undefined> {
  const more = places.length > MOST_NAMES_SHOWN ? ` and ${places.length - MOST_NAMES_SHOWN} more` : '';
  const names = places.slice(0, MOST_NAMES_SHOWN).join(', ') + more;
  const message = `${basename(folder)} already has ${names}, with other content. Replacing a file changes every level that uses it.`;
  return ask('Keep both?', message, ['Replace', 'Cancel', 'Keep both']);
}
