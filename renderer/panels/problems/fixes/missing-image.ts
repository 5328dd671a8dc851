import { changePaths, imagesOf } from '../../../../core/authoring.ts';
import { currentLevel, edit } from '../../../state/document.ts';
import { chooseImageLike } from '../../relink.ts';
import type { Fix } from '../fix.ts';

/** Every material that used the lost file follows. */
async function relink(lost: string): Promise<void> {
  const found = await chooseImageLike(lost);
  if (found) edit('Relink', (level) => changePaths(level, (path) => (path === lost ? found : path)));
}

/** An image that a prefab names is relinked in that prefab. */
export const fixMissingImage: Fix = ({ image }) =>
  image && imagesOf(currentLevel().materials).includes(image) ? [{ title: 'Relink…', run: () => relink(image) }] : [];
