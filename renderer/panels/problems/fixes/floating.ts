import { addObjects, boundsCenter, boundsSize, tidy, type Bounds } from '../../../../core/authoring.ts';
import { edit } from '../../../state/document.ts';
import { select } from '../../../state/selection.ts';
import { ARRANGE_ACTIONS } from '../../../tools/arrange-actions.ts';
import { currentShapes } from '../../../viewport/shapes.ts';
import type { Fix } from '../fix.ts';

/** Metres that the anchor reaches into the object's foot, and out from it. */
const GRIP = 0.05;

function anchorFoot(bounds: Bounds): void {
  const [x, , z] = boundsCenter(bounds);
  const [width, , depth] = boundsSize(bounds);
  const position = [x, bounds.min[1] - GRIP, z].map(tidy);
  const size = [width + 2 * GRIP, 2 * GRIP, depth + 2 * GRIP].map(tidy);
  edit('Anchor', (level) => addObjects(level, [{ kind: 'anchor', position, size }]));
}

function drop(id: string): void {
  select([id]);
  ARRANGE_ACTIONS.find((action) => action.id === 'object.drop')!.run();
}

export const fixFloating: Fix = ({ code, object }) => {
  const shape = code === 'floating' ? currentShapes().get(object ?? '') : undefined;
  if (!shape) return [];
  return [
    { title: 'Drop to floor', run: () => drop(shape.owner) },
    { title: 'Anchor', run: () => anchorFoot(currentShapes().get(shape.id)!.worldBounds) },
  ];
};
