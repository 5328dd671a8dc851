import {
  addFitting,
  addRoom,
  addStairs,
  addStorey,
  climbAt,
  DOOR,
  emptyLevel,
  putRoof,
  rectangle,
  roomOf,
  runOf,
  WINDOW,
  type Fitting,
  type Vec3,
} from '../../../core/authoring.ts';
import type { LibraryItem } from './items.ts';

/** By storey, then by wall: the front, the right, the back and the left. Each is a place along its wall. */
const WINDOWS = [
  [[-2.4, 2.4], [-0.5], [], [0.5]],
  [[-2.4, 0, 2.4], [0], [-2.4], [0.5]],
];

function buildHouse(): LibraryItem {
  const room = addRoom(emptyLevel(), rectangle([-4, 0, -3], [4, 0, 3]));
  const [id] = room.ids;
  let { level } = putRoof(addStorey(room.level, id).level, id, 'hip');
  const foot: Vec3 = [-2.5, 0.2, -2.2];
  const climb = climbAt(level, foot);
  level = addStairs(level, climb, { foot, heading: [1, 0, 0], run: runOf(climb), width: 1 }, 'wood').level;
  const { storeys } = roomOf(level, id)!;
  const fit = (fitting: Fitting, storey: number, side: number, x: number): void => {
    level = addFitting(level, storeys[storey].walls[side]!.object.id, fitting, { x }).level;
  };
  fit(DOOR, 0, 0, 0);
  WINDOWS.forEach((walls, storey) =>
    walls.forEach((places, side) => places.forEach((x) => fit(WINDOW, storey, side, x))),
  );
  const [{ outline }, ...inside] = level.objects;
  return {
    title: 'House',
    description: 'Two storeys of brick, with stairs and a hip roof. Draw room reshapes it.',
    kind: 'group',
    fields: { outline },
    members: inside.map(({ parent, ...member }) => (parent === id ? member : { ...member, parent })),
    solid: true,
  };
}

export const HOUSE = buildHouse();
