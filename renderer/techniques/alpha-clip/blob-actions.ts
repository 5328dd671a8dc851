import { Grid2x2, Palette, Shapes, Trash2 } from 'lucide-react';
import { blobsOf, deleteObjects, editableBlobs, placeAutomaticBlobs, setFields } from '../../../core/authoring.ts';
import type { EditorAction } from '../../actions/action.ts';
import { useBake } from '../../state/bake.ts';
import { currentLevel, edit } from '../../state/document.ts';
import { showDockTab } from '../../state/layout.ts';
import { useBlobSettings } from './blob-settings.ts';
import { selectedBuilding } from './buildings.ts';

const IN_MENU = { menu: 'Object', submenu: 'Blobs', section: 'technique', mode: 'edit' } as const;

function placedBlobIds(): string[] {
  const building = selectedBuilding();
  return building ? blobsOf(currentLevel(), building.id).map(({ id }) => id) : [];
}

export const BLOB_ACTIONS: readonly EditorAction[] = [
  {
    ...IN_MENU,
    id: 'blobs.editable',
    title: 'Make blobs editable',
    icon: Shapes,
    // The blobs come from the bake, so it must be that of the level as it is now.
    enabled: () => useBake.getState().level === currentLevel() && Boolean(selectedBuilding()?.automaticCount),
    run() {
      const { id, data } = selectedBuilding()!;
      edit('Make blobs editable', (level) => placeAutomaticBlobs(level, id, editableBlobs(data)));
    },
  },
  {
    ...IN_MENU,
    id: 'blobs.clear',
    title: 'Delete placed blobs',
    icon: Trash2,
    enabled: () => placedBlobIds().length > 0,
    run() {
      const ids = [selectedBuilding()!.id];
      edit('Delete placed blobs', (level) => {
        const cleared = deleteObjects(level, placedBlobIds());
        // With no blobs of either sort, nothing of it could break.
        return { level: setFields(cleared, ids, ({ pieces }) => ({ pieces: pieces || undefined })), ids };
      });
    },
  },
  {
    ...IN_MENU,
    id: 'blobs.tint',
    title: 'Tint chunks',
    icon: Palette,
    checked: () => useBlobSettings.getState().tinted,
    run: () => useBlobSettings.setState(({ tinted }) => ({ tinted: !tinted })),
  },
  { ...IN_MENU, id: 'blobs.atlas', title: 'Show atlas', icon: Grid2x2, run: () => showDockTab('atlas') },
];
