import { expect, test } from 'vitest';
import { applyAffine, invertAffine, resolveLevel, roomOf, worldAffine } from '../../../core/authoring.ts';
import { heightAt } from '../../../core/geometry/height-grid.ts';
import { terrainOf } from '../../../core/level/edits/terrain.ts';
import { bindObjects } from '../../../renderer/panels/inspector/object-bindings.ts';
import { HOUSE } from '../../../renderer/panels/library/house.ts';
import { cancelGesture, currentLevel, undo } from '../../../renderer/state/document.ts';
import { useNotices } from '../../../renderer/state/notices.ts';
import { setTool, startPlacing } from '../../../renderer/state/tool.ts';
import { findTool } from '../../../renderer/tools/list.ts';
import { at, bake, click, drag, driver, history, hold, object, open, press, pull } from './workbench.ts';

function outline() {
  const { plan, world } = roomOf(currentLevel(), 'room-1');
  return plan
    .map((corner) => applyAffine(world, corner))
    .map(([x, , z]) => `${Number(x.toFixed(3))},${Number(z.toFixed(3))}`)
    .sort();
}

const lastNotice = () => useNotices.getState().notices.at(-1).message;

test('corners that are clicked roughly make a square L, in one step', async () => {
  await open([], 'room');
  // prettier-ignore
  for (const [x, z] of [[-3, 2], [3.02, 2.1], [2.9, 0.02], [0.01, 0.1], [0.05, -2], [-2.93, -2.1], [-3, 2]]) click([x, 0, z]);
  expect(outline()).toEqual(['-3,2', '3,2', '3,0', '0,0', '0,-2', '-3,-2'].sort());
  expect(history()).toEqual(['Draw room']);
});

test('an outline that crosses itself is refused, and can be put right', async () => {
  await open([], 'room');
  // prettier-ignore
  for (const [x, z] of [[-2, 2], [2, 2], [-2, -2], [2, -2]]) click([x, 0, z], { free: true });
  press('Enter');
  await Promise.resolve();
  expect([lastNotice(), history()]).toEqual([expect.stringContaining('crosses itself at x 0, z 0'), []]);
  press('Shift+Backspace');
  press('Enter');
  expect(outline()).toHaveLength(3);
});

test('handles reshape a room, each drag in one step that Escape cancels', async () => {
  await open([], 'room');
  drag([-3, 0, -2], [3, 0, 2]);
  drag([3, 0, 2], [4, 0, 3]);
  const shaped = ['-3,-2', '-3,3', '4,-2', '4,3'];
  expect(outline()).toEqual(shaped);
  hold([4, 0, 3], [2, 0, 1]);
  cancelGesture();
  driver.release();
  expect(outline()).toEqual(shaped);

  // The drag goes on through a place where the walls would not fit.
  hold([4, 0, 3], [-2.8, 0, 3]);
  driver.move(at([2, 0, 3], { shift: true }));
  driver.release();
  expect(outline()).toEqual(['-3,-2', '-3,3', '2,3', '4,-2']);
  undo();
  click([1, 0, 3], { shift: true });
  drag([2.5, 0, 3], [2.5, 0, 5]);
  expect(outline()).toEqual(['-3,-2', '-3,3', '1,3', '1,5', '4,-2', '4,5']);
  expect(history()).toEqual(['Draw room', 'Move corner', 'Add corner', 'Move wall']);
});

test('stairs are drawn through the roof and flush with a wall, and their well follows the move tool', async () => {
  await open([], 'room');
  drag([-3.5, 0, -2], [3.5, 0, 2]);
  for (const tool of ['storey', 'roof']) {
    await bake();
    setTool(tool);
    click([0, 1, 2]);
  }
  await bake();
  setTool('stairs');
  drag([-2, 3.2, -1.4], [2, 3.2, -1.5]);
  expect(worldAffine(currentLevel(), 'stairs-1').offset).toEqual([0, 0.2, -1.2].map((each) => expect.closeTo(each, 5)));
  setTool('move');
  pull('z', [0, 0, 1.2]);
  expect(object('floor-2').openings).toMatchObject([{ through: 'y', z: 0, depth: 1 }]);
  expect(history()).toEqual(['Draw room', 'Add storey', 'Put on a roof', 'Draw stairs', 'Move']);
});

test('the house of the library levels its plot, and is a room that Resize reshapes', async () => {
  const heights = [
    [0, 1],
    [0, 1],
  ];
  await open([{ id: 'slope', kind: 'terrain', size: [40, 4, 40], heights }]);
  startPlacing(HOUSE);
  click([0, 2, 0]);
  const ground = () => terrainOf(currentLevel(), 'slope');
  const expectLevel = () => {
    const { plan, world } = roomOf(currentLevel(), 'house-1');
    for (const corner of plan) {
      const foot = applyAffine(world, corner);
      const [x, y, z] = applyAffine(invertAffine(ground().world), foot);
      expect(heightAt(ground(), x, z)).toBeCloseTo(y, 4);
    }
  };
  expectLevel();
  setTool('resize');
  pull('corner 2', [3, 0, 0]);
  expectLevel();
  const { plan, storeys, roofs } = roomOf(currentLevel(), 'house-1');
  expect([plan[1], storeys.length, roofs[0].fields.size[0]]).toEqual([[7, 0, 3], 2, 11.7]);
  expect(resolveLevel(currentLevel()).problems).toEqual([]);
});

test('walls follow a corner that is typed, and a bad one changes nothing', async () => {
  await open([], 'room');
  drag([-3, 0, -2], [3, 0, 2]);
  const type = (corner) => bindObjects([object('room-1')], 'outline').change((corners) => corners.with(1, corner));
  type([4, 2]);
  expect(object('wall-1').size[0]).toBe(7);
  type([-4, -1]);
  expect([lastNotice(), history().length]).toEqual([expect.stringContaining('crosses itself'), 2]);
});

test('two quick clicks add two storeys, though the first is not yet baked', async () => {
  await open([], 'room');
  drag([-2, 0, -2], [2, 0, 2]);
  setTool('storey');
  for (const doubled of [false, true]) findTool().press({ ...at([0, 1, 2]), doubled });
  expect(roomOf(currentLevel(), 'room-1').storeys).toHaveLength(3);
});
