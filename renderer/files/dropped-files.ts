import { basename } from 'pathe';
import { extensionOf, InputError, MODEL_EXTENSIONS } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { attempt } from '../state/notices.ts';
import { importModels } from './import-models.ts';
import { openLevel } from './open-level.ts';

/** A level dropped on the window opens, and a model is imported where it fell. */
export function acceptDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.dataTransfer!.dropEffect = 'copy';
  });
  addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    void attempt(async () => takeDropped(await host.acceptDrop([...event.dataTransfer!.files]), event));
  });
}

async function takeDropped(paths: readonly string[], event: DragEvent): Promise<void> {
  const level = paths.find((path) => extensionOf(path) === 'spall');
  if (level) return openLevel(level);
  const models = paths.filter((path) => MODEL_EXTENSIONS.some((extension) => extension === extensionOf(path)));
  if (models.length > 0) return importModels(models, event.target instanceof HTMLCanvasElement ? event : undefined);
  const names = paths.map((path) => basename(path)).join(', ') || 'That';
  throw new InputError(`${names}: is neither a level nor a model. Drop a .spall, glTF, GLB, OBJ, FBX or STL file.`);
}
