import { blobsOf, DEFAULT_PIECES, deleteObjects, findObject, LIMITS, setFields } from '../../../core/authoring.ts';
import type { Fix } from '../../panels/problems/fix.ts';
import { currentLevel, type Change } from '../../state/document.ts';
import { findBuilding } from './buildings.ts';

export const fixBlobs: Fix = ({ code, object }) => {
  const found = findObject(currentLevel(), object);
  if (!found) return [];
  const offer = (title: string, change: Change) => [{ title, change }];
  if (code === 'empty-blob' && found.kind === 'blob')
    return offer('Delete the blob', (level) => deleteObjects(level, [found.id]));
  if (code === 'stray-blob')
    return offer('Delete its blobs', (level) =>
      deleteObjects(
        level,
        blobsOf(level, found.id).map(({ id }) => id),
      ),
    );
  if (code === 'no-chunks')
    return offer('Use automatic blobs', (level) => setFields(level, [found.id], { pieces: DEFAULT_PIECES }));
  if (code !== 'small-chunk' && code !== 'crowded-atlas') return [];
  const building = findBuilding(found.kind === 'blob' ? found.parent! : found.id);
  if (!building) return [];
  const sides = [2, 4].map((times) => times * building.data.atlas.size).filter((side) => side <= LIMITS.atlasSide);
  return sides.flatMap((atlasSize) =>
    offer('Enlarge the atlas', (level) => setFields(level, [building.id], { atlasSize })),
  );
};
