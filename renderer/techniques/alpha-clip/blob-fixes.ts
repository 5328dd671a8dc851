import { DEFAULT_PIECES, deleteObjects, findObject, LIMITS, setFields } from '../../../core/authoring.ts';
import type { Fix } from '../../panels/problems/fix.ts';
import { currentLevel, edit } from '../../state/document.ts';
import { findBuilding } from './buildings.ts';

export const fixBlobs: Fix = ({ code, object }) => {
  const found = findObject(currentLevel(), object);
  if (!found) return [];
  const offer = (title: string, change: Parameters<typeof edit>[1]) => [{ title, run: () => edit(title, change) }];
  if (code === 'empty-blob' && found.kind === 'blob')
    return offer('Delete the blob', (level) => deleteObjects(level, [found.id]));
  if (code === 'no-chunks')
    return offer('Use automatic blobs', (level) => setFields(level, [found.id], { pieces: DEFAULT_PIECES }));
  if (code !== 'small-chunk' && code !== 'crowded-atlas') return [];
  const building = findBuilding(found.kind === 'blob' ? found.parent! : found.id);
  if (!building || 2 * building.data.atlas.size > LIMITS.atlasSide) return [];
  return offer('Double the atlas', (level) =>
    setFields(level, [building.id], { atlasSize: 2 * building.data.atlas.size }),
  );
};
