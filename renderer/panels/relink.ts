import { basename } from 'pathe';
import { extensionOf } from '../../core/authoring.ts';
import { chooseFiles, HEIGHT_MAP_FILES, IMAGE_FILES, MODEL_FILES } from '../files/chosen-files.ts';
import { choosePrefab } from '../files/chosen-level.ts';
import { pathOf, sourceFor } from '../files/level-files.ts';

/** Asks for a file to take the place of `source`: a prefab for a prefab, a height map for one, and otherwise a model. */
export async function chooseSourceLike(
  source: string,
  isHeightMap = extensionOf(source) === 'png',
): Promise<string | undefined> {
  const [title, suggestion] = [source ? `Find ${basename(source)}` : 'Choose a file', pathOf(source)];
  const path = await (extensionOf(source) === 'spall'
    ? choosePrefab(title, suggestion)
    : chooseFiles({ ...(isHeightMap ? HEIGHT_MAP_FILES : MODEL_FILES), title, suggestion }, ({ paths, keep }) =>
        keep().then(() => paths[0]),
      ));
  return path && sourceFor(path);
}

/** The same for an image of a material. */
export async function chooseImageLike(source: string): Promise<string | undefined> {
  const [title, suggestion] = [source ? `Find ${basename(source)}` : 'Choose an image', pathOf(source)];
  return chooseFiles({ ...IMAGE_FILES, title, suggestion }, ({ paths, keep }) =>
    keep().then(() => sourceFor(paths[0])),
  );
}
