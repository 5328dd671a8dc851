import {
  boundsSize,
  deleteObjects,
  grow,
  moveObjects,
  overlaps,
  ownerOf,
  withDescendants,
} from '../../../../core/authoring.ts';
import { currentLevel, edit } from '../../../state/document.ts';
import { boundsOfShapes, currentShapes, isSolid, shapesUnder } from '../../../viewport/shapes.ts';
import type { Fix } from '../fix.ts';

const GAP = 0.1;

/** Slides it along its narrower side to the first place that is free. */
function moveClear(id: string): void {
  const own = withDescendants(currentLevel(), [id]);
  const bounds = boundsOfShapes(shapesUnder([id]))!;
  const size = boundsSize(bounds);
  const axis = size[0] <= size[2] ? 0 : 2;
  const lane = grow(
    {
      min: bounds.min,
      max: axis === 0 ? [Infinity, bounds.max[1], bounds.max[2]] : [bounds.max[0], bounds.max[1], Infinity],
    },
    -0.002,
  );
  const ahead = [...currentShapes().values()]
    .filter((shape) => isSolid(shape) && !own.has(shape.owner) && overlaps(lane, shape.worldBounds))
    .map(({ worldBounds }) => worldBounds)
    .sort((a, b) => a.min[axis] - b.min[axis]);
  let start = bounds.min[axis];
  for (const { min, max } of ahead) if (min[axis] < start + size[axis]) start = Math.max(start, max[axis] + GAP);
  const distance = start - bounds.min[axis];
  edit('Move clear', (level) => moveObjects(level, [id], axis === 0 ? [distance, 0, 0] : [0, 0, distance]));
}

export const fixOverlapping: Fix = ({ code, object = '' }) => {
  const id = code === 'overlapping' ? ownerOf(currentLevel(), object)?.id : undefined;
  if (id === undefined) return [];
  return [
    { title: 'Move clear', run: () => moveClear(id) },
    {
      title: id === object ? 'Delete' : 'Delete its instance',
      run: () => edit('Delete', (level) => deleteObjects(level, [id])),
    },
  ];
};
