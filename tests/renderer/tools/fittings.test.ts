import { expect, test } from 'vitest';
import { FITTING_ITEMS } from '../../../renderer/panels/library/fitting-items.ts';
import { currentLevel, undo } from '../../../renderer/state/document.ts';
import { useNotices } from '../../../renderer/state/notices.ts';
import { select, selectedIds } from '../../../renderer/state/selection.ts';
import { setTool, startPlacing } from '../../../renderer/state/tool.ts';
import { bake, block, click, drag, history, object, open, press, pull } from './workbench.ts';

const take = (title) => startPlacing(FITTING_ITEMS.find((item) => item.title === title)!);
const places = (id = 'wall') => (object(id)!.openings ?? []).map(({ x, y }) => [x, y]);
const WALL = block('wall', [0, 0, 0], [6, 3, 0.2]);

test('each click puts a window at the sill height, beside the others and inside the wall', async () => {
  await open([WALL]);
  take('Window');
  for (const x of [-2.9, -2, 2]) click([x, 2, 0.1]);
  expect(places()).toEqual([
    [-2.3, 0.9],
    [-1, 0.9],
    [2, 0.9],
  ]);
  undo();
  expect([places().length, currentLevel().objects.length]).toEqual([2, 7]);
});

test('a window that is dropped on an empty opening fills it', async () => {
  await open([{ ...WALL, openings: [{ x: 1, y: 0.5, width: 2, height: 1.5 }] }]);
  take('Window');
  click([1.5, 1, 0.1]);
  expect([places(), object('frame-1')!.size]).toEqual([[[1, 0.5]], [2, 1.5, 0.12]]);
});

test('a door stands on the floor behind its wall, and a turn flips it', async () => {
  await open([WALL, block('floor', [0, 0, -1.1], [6, 0.3, 2])]);
  take('Door');
  press(']');
  click([1, 2.5, 0.1]);
  expect(object('door-1')).toMatchObject({ parent: 'wall', position: [1, 0.3, 0], rotation: [0, 180, 0] });
});

test('a window is picked whole, resized by its handles, and dragged along its wall and onto another', async () => {
  await open([WALL, block('side', [-4, 0, 2], [0.2, 3, 4])]);
  take('Window');
  click([0, 1.5, 0.1]);
  await bake();
  setTool('resize');
  select([]);
  click([0, 1.5, 0]);
  pull('opening 0 corner 2', [0.4, 0.2, 0]);
  expect([selectedIds(), object('frame-1')!.size]).toEqual([['window-1'], [1.6, 1.4, 0.12]]);
  await bake();
  setTool('move');
  drag([-0.3, 2.1, 0.1], [1.2, 2.2, 0.1]);
  expect(places()).toEqual([[1.7, 0.9]]);
  await bake();
  drag([1.2, 2.1, 0.1], [-3.9, 2.1, 2]);
  expect([places(), places('side'), object('window-1')!.parent]).toEqual([[], [[0, 0.9]], 'side']);
  expect(history()).toEqual(['Place Window', 'Resize opening', 'Move', 'Move']);
  expect((await bake()).problems).toEqual([]);
});

test('a roof or a round wall takes no window, and says so', async () => {
  await open([
    { id: 'roof', kind: 'roof', size: [3, 1, 2] },
    block('silo', [-4, 0, 0], [2, 3, 2], { shape: 'cylinder' }),
  ]);
  take('Window');
  click([0, 0.5, 0.5]);
  click([-3.3, 1.5, 0.7]);
  expect(history()).toEqual([]);
  expect(useNotices.getState().notices.map(({ message }) => message)).toEqual([
    expect.stringContaining('not in a roof'),
    expect.stringContaining('flat, upright wall. Click a wall'),
  ]);
  click([3, 0, 4]);
  expect(history()).toEqual(['Place Window']);
});
