import { basename } from 'pathe';
import { extensionOf, MODEL_EXTENSIONS } from '../../core/authoring.ts';
import { pathOf, sourceFor } from '../files/level-files.ts';
import { host } from '../host/current-host.ts';

export const PREFAB_FILES = { description: 'Spall prefabs', extensions: ['spall'] };

/** Asks for a file to take the place of `source`: a prefab for a prefab, and otherwise a model. */
export async function chooseSourceLike(source: string): Promise<string | undefined> {
  const sort = extensionOf(source) === 'spall' ? PREFAB_FILES : { description: 'Models', extensions: MODEL_EXTENSIONS };
  const [path] = await host.chooseFiles({ ...sort, title: `Find ${basename(source)}`, suggestion: pathOf(source) });
  return path && sourceFor(path);
}
