import { extensionOf, InputError } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { attempt } from '../state/notices.ts';
import { IMAGE_FILES, LEVEL_FILES, MODEL_FILES, withChosen } from './chosen-files.ts';
import { dropImages } from './dropped-images.ts';
import { importModels } from './import-models.ts';
import { openChosenLevel } from './open-level.ts';

const DROPPED_FILES = {
  noun: 'a level or a model',
  extensions: [...LEVEL_FILES.extensions, ...MODEL_FILES.extensions],
};

/** A level dropped on the window opens, a model is imported where it fell, and images become a material. */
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
    const onCanvas = event.target instanceof HTMLCanvasElement ? event : undefined;
    void attempt(() => takeDropped([...event.dataTransfer!.files], onCanvas));
  });
}

export async function takeDropped(files: readonly File[], onCanvas?: DragEvent): Promise<void> {
  const dropped = await host.acceptDrop(files);
  if (dropped.length === 0) {
    throw new InputError(`${files[0]?.name ?? 'That'}: is not a file on this computer. Save it first, then drop it.`);
  }
  const has = (extensions: readonly string[]) => dropped.some((path) => extensions.includes(extensionOf(path)));
  if (has(IMAGE_FILES.extensions) && !has(DROPPED_FILES.extensions))
    return withChosen(dropped, IMAGE_FILES, (chosen) => dropImages(chosen, onCanvas));
  await withChosen(dropped, DROPPED_FILES, (chosen) => {
    const paths = chosen.paths.filter((path) => extensionOf(path) === 'spall');
    return paths.length > 0 ? openChosenLevel({ ...chosen, paths }) : importModels(chosen, onCanvas);
  });
}
