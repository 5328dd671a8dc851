import { parse } from 'pathe';
import { addObjects, MODEL_EXTENSIONS } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { edit } from '../state/document.ts';
import { levelFolder, sourceFor } from './level-files.ts';

const MODEL_FILES = { description: 'Models', extensions: MODEL_EXTENSIONS } as const;

/** The source of a model that the user picks. */
export async function chooseModel(): Promise<string | undefined> {
  const [path] = await host.chooseFiles({ ...MODEL_FILES, title: 'Choose a model', suggestion: levelFolder() });
  return path && sourceFor(path);
}

export async function chooseAndImportModels(): Promise<void> {
  await importModels(
    await host.chooseFiles({ ...MODEL_FILES, title: 'Import models', suggestion: levelFolder(), many: true }),
  );
}

export async function importModels(paths: readonly string[], _at?: DragEvent): Promise<void> {
  const drafts = paths.map((path) => ({ kind: 'model', id: parse(path).name, source: sourceFor(path) }));
  edit('Import model', (level) => addObjects(level, drafts));
}
