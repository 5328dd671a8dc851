import { Paintbrush } from 'lucide-react';
import type { ReactNode } from 'react';
import { addBlobs, addScaled, findObject, worldAffine, type Level } from '../../../core/authoring.ts';
import { currentLevel, edit, updateGesture } from '../../state/document.ts';
import { notify } from '../../state/notices.ts';
import { select } from '../../state/selection.ts';
import type { Pointer, Tool } from '../../tools/tool.ts';
import { ToolSetting } from '../../tools/tool-setting.tsx';
import { Segments } from '../../ui/segments.tsx';
import { COLORS } from '../../viewport/colors.ts';
import { solidsAlong } from '../../viewport/picking.ts';
import { circleOf } from '../../viewport/sketch.ts';
import { BLOB_SHAPES, useBlobSettings } from './blob-settings.ts';
import { extendStroke, strokeBlobs, type Dab } from './blob-strokes.ts';
import { blobOfHit, findBuilding, type Building } from './buildings.ts';

function BlobOptions(): ReactNode {
  const { shape, size } = useBlobSettings();
  const set = (changes: { shape?: string; size?: number }): void => void useBlobSettings.setState(changes);
  return (
    <>
      <Segments label="Blob shape" options={BLOB_SHAPES} value={shape} onChange={(next) => set({ shape: next })} />
      <ToolSetting label="Blob size" caption="Size" value={size} step={0.1} onChange={(next) => set({ size: next })} />
    </>
  );
}

/** A prefab's models take blobs in the prefab, not here. */
function surfaceUnder({ ray }: Pointer): (Dab & { readonly building: Building }) | undefined {
  const [hit] = solidsAlong(ray);
  const building = hit && !hit.shape.locked && findObject(currentLevel(), hit.shape.id) && findBuilding(hit.shape.id);
  return building ? { building, point: hit.point, normal: hit.normal } : undefined;
}

export const blobTool: Tool = {
  id: 'blob',
  title: 'Paint blobs',
  icon: Paintbrush,
  shortcut: 'P',
  section: 'draw',
  hints: [
    ['Click a destructible model', 'add a blob'],
    ['Drag', 'paint a row, or one hull'],
    ['Shift+click', "select a chunk's blob"],
  ],
  Options: BlobOptions,
  press(pointer) {
    const first = surfaceUnder(pointer);
    if (!first) {
      const isOtherModel = solidsAlong(pointer.ray)[0]?.shape.kind === 'model';
      if (isOtherModel)
        notify('info', 'Blobs go on a destructible model of this level. Select it and press "Make destructible".');
      return undefined;
    }
    const { id, automaticCount } = first.building;
    if (pointer.shift) {
      select([blobOfHit(solidsAlong(pointer.ray)[0]) ?? id]);
      return undefined;
    }
    const { shape, size } = useBlobSettings.getState();
    let stroke: readonly Dab[] = [first];
    const paint = (level: Level) =>
      addBlobs(level, id, strokeBlobs(stroke, shape, size, worldAffine(level, id)), automaticCount);
    return {
      label: 'Paint blobs',
      click: () => pointer.doubled || edit('Add blob', paint),
      move(next) {
        const dab = surfaceUnder(next);
        if (dab?.building.id === id) stroke = extendStroke(stroke, dab, shape, size);
        updateGesture(paint);
      },
    };
  },
  draw(sketch, pointer) {
    const dab = pointer && surfaceUnder(pointer);
    if (!dab) return;
    const radius = useBlobSettings.getState().size / 2;
    sketch.path(circleOf(dab.point, dab.normal, radius), { color: COLORS.blob, fill: 0.2 });
    sketch.path([dab.point, addScaled(dab.point, dab.normal, radius)], { color: COLORS.blob });
  },
};
