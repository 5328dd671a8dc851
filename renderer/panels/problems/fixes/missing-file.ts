import { findObject, ownerOf, setFields } from '../../../../core/authoring.ts';
import { pathOf } from '../../../files/level-files.ts';
import { openLevel } from '../../../files/open-level.ts';
import { currentLevel, edit } from '../../../state/document.ts';
import { chooseSourceLike } from '../../relink.ts';
import type { Fix } from '../fix.ts';

/** Every object that used the lost file follows, and keeps its settings. */
async function relink(lost: unknown): Promise<void> {
  const source = await chooseSourceLike(String(lost));
  if (!source) return;
  edit('Relink', (level) => {
    const users = level.objects.filter((object) => object.source === lost).map(({ id }) => id);
    return setFields(level, users, { source });
  });
}

export const fixMissingFile: Fix = ({ code, object = '' }) => {
  const owner = code === 'missing-file' ? ownerOf(currentLevel(), object) : undefined;
  if (!owner) return [];
  if (findObject(currentLevel(), object)) return [{ title: 'Relink…', run: () => relink(owner.source) }];
  return [{ title: 'Open its prefab', run: () => openLevel(pathOf(String(owner.source))) }];
};
