import {
  boundsSize,
  deleteObjects,
  grow,
  moveObjects,
  overlaps,
  ownerOf,
  withDescendants,
  type Bounds,
  type Level,
} from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import { floorUnder } from '../../../tools/floor.ts';
import { eachAxis, onAxis } from '../../../viewport/box.ts';
import { boundsOfShapes, currentShapes, isSolid, shapesUnder } from '../../../viewport/shapes.ts';
import type { Fix } from '../fix.ts';

const GAP = 0.1;

/** How far the box must slide one way along an axis to the first place that is free. */
function distanceToRoom(bounds: Bounds, axis: number, side: 1 | -1, own: ReadonlySet<string>): number {
  const endless = (corner: Bounds['min']): Bounds['min'] =>
    eachAxis((each) => (each === axis ? side * Infinity : corner[each]));
  const lane = grow(
    side > 0 ? { ...bounds, max: endless(bounds.max) } : { ...bounds, min: endless(bounds.min) },
    -0.002,
  );
  const spanOf = ({ min, max }: Bounds): number[] => (side > 0 ? [min[axis], max[axis]] : [-max[axis], -min[axis]]);
  const ahead = [...currentShapes().values()]
    .filter((shape) => isSolid(shape) && !own.has(shape.owner) && overlaps(lane, shape.worldBounds))
    .map(({ worldBounds }) => spanOf(worldBounds))
    .sort((a, b) => a[0] - b[0]);
  const [back, front] = spanOf(bounds);
  let distance = 0;
  for (const [near, far] of ahead) if (near < front + distance) distance = Math.max(distance, far + GAP - back);
  return distance;
}

/** Slides it out of the way, and stands it on whatever is under it there. */
function moveClear(level: Level, id: string, isNarrowWay: boolean, side: 1 | -1): Level {
  const own = withDescendants(level, [id]);
  const bounds = boundsOfShapes(shapesUnder([id]));
  if (!bounds) return level;
  const [width, , depth] = boundsSize(bounds);
  const axis = width <= depth === isNarrowWay ? 0 : 2;
  const slide = onAxis(axis, side * distanceToRoom(bounds, axis, side, own));
  const [min, max] = [bounds.min, bounds.max].map((corner) => eachAxis((each) => corner[each] + slide[each]));
  const floor = floorUnder({ min, max }, own) ?? min[1];
  return moveObjects(level, [id], [slide[0], floor - min[1], slide[2]]);
}

export const fixOverlapping: Fix = ({ code, object = '' }) => {
  const id = code === 'overlapping' ? ownerOf(currentLevel(), object)?.id : undefined;
  if (id === undefined) return [];
  const moves = [true, false].flatMap((isNarrowWay) =>
    ([1, -1] as const).map((side) => ({
      title: 'Move clear',
      change: (level: Level) => moveClear(level, id, isNarrowWay, side),
    })),
  );
  return [
    ...moves,
    { title: id === object ? 'Delete' : 'Delete its instance', change: (level) => deleteObjects(level, [id]) },
  ];
};
