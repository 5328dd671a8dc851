import { expect, test } from 'vitest';
import { applyAffine, turning, worldAffine } from '../../../core/authoring.ts';
import { cancelGesture, currentLevel } from '../../../renderer/state/document.ts';
import { useSnapping } from '../../../renderer/state/preferences.ts';
import { select } from '../../../renderer/state/selection.ts';
import { currentShapes } from '../../../renderer/viewport/shapes.ts';
import { at, bake, block, drag, driver, handle, history, hold, object, open, press, pull } from './workbench.ts';

async function holding(objects, tool = 'move') {
  await open(objects, tool);
  select([objects[0].id]);
}

test('an arrow moves along its axis, to the grid, in one undo step', async () => {
  await holding([block('a', [0, 0, 0.03])]);
  const [, tip] = handle('x');
  hold(tip, [tip[0] + 1, 0, 0.03]);
  driver.move(at([tip[0] + 2.03, 0, 0.03]));
  driver.release();
  expect(object('a').position).toEqual([2, 0, 0.03]);
  expect(history()).toEqual(['Move']);
});

test('with Ctrl nothing snaps', async () => {
  await holding([block('a', [0, 0, 0])]);
  pull('x', [1.234, 0, 0], { free: true });
  expect(object('a').position).toEqual([1.234, 0, 0]);
});

test('the object shows in its new place before the bake returns, and Escape puts it back', async () => {
  await holding([block('a', [0, 0, 0])]);
  const first = currentLevel();
  const [, tip] = handle('y');
  hold(tip, [0, tip[1] + 2, 0]);
  expect(currentShapes().get('a').motion.offset).toEqual([0, 2, 0]);
  cancelGesture();
  driver.move(at([0, tip[1] + 3, 0]));
  driver.release();
  expect(currentLevel()).toBe(first);
  expect(history()).toEqual([]);
});

test.each([0, 30])('a face snaps flush to a neighbour off the grid, turned %d°, and a weld forms', async (degrees) => {
  const turn = (point) => applyAffine(turning([0, 0, 0], [0, 1, 0], degrees), point);
  const turned = { rotation: [0, degrees, 0] };
  await holding([block('a', [0, 0, 0], [1, 1, 1], turned), block('b', turn([3.137, 0, 0]), [1, 1, 1], turned)]);
  useSnapping.setState({ space: 'local' });
  pull('x', turn([2.07, 0, 0]));
  object('a').position.forEach((value, axis) => expect(value).toBeCloseTo(turn([2.137, 0, 0])[axis], 5));
  const { outerBonds } = (await bake()).scene;
  expect([...outerBonds.areas].filter((_, bond) => outerBonds.b[bond] >= 0)).toEqual([expect.closeTo(1, 3)]);
});

test('the centre handle puts an object on the surface under the pointer', async () => {
  await holding([block('a', [-3, 0, 0]), block('table', [2, 0, 0], [3, 1.25, 3])]);
  drag([-3, 0, 0], [2.52, 1.25, 0.48]);
  expect(object('a').position).toEqual([2.5, 1.25, 0.5]);
});

test('dragging the body of the selection slides it level', async () => {
  await holding([block('a', [0, 1, 0], [2, 3, 1])]);
  drag([-0.7, 3.5, 0.5], [1.3, 3.5, -0.5]);
  expect(object('a').position).toEqual([2, 1, -1]);
});

test('a ring turns by whole angle steps', async () => {
  await holding([block('a', [0, 0, 0])], 'rotate');
  const grip = handle('y')[12];
  drag(grip, applyAffine(turning([0, 0, 0], [0, 1, 0], 47), grip));
  expect(object('a').rotation).toEqual([0, 45, 0]);
});

test("scaling follows the object's own axes", async () => {
  await holding([block('a', [0, 0, 0], [1, 1, 1], { rotation: [0, 90, 0] })], 'scale');
  const [, tip] = handle('z');
  drag(tip, [2 * tip[0], 0, 0]);
  expect(object('a')).toMatchObject({ scale: [1, 1, 2], rotation: [0, 90, 0] });
});

test('a face handle resizes up to a neighbour, and leaves the far face', async () => {
  await holding([block('a', [0, 0, 0]), block('b', [3.033, 0, 0])], 'resize');
  pull('+x', [2, 0, 0]);
  expect(object('a')).toMatchObject({ size: [3.033, 1, 1], position: [1.0165, 0, 0] });
});

test('handles move and resize an opening, inside its wall', async () => {
  await holding([block('a', [0, 0, 0], [4, 3, 0.3], { openings: [{}] })], 'resize');
  pull('opening 0', [-4, 0.5, 0]);
  expect(object('a').openings).toEqual([{ x: -1.5, y: 1.5, width: 1, height: 1 }]);
  pull('opening 0 corner 1', [1, -0.5, 0]);
  expect(object('a').openings).toEqual([{ x: -1, y: 1, width: 2, height: 1.5 }]);
});

test('keys nudge as the camera sees it, turn, and drop onto a thin column', async () => {
  await holding([block('slab', [0, 5, 0], [4, 0.2, 4]), block('column', [1.7, 0, 0.6], [0.2, 2.5, 0.2])]);
  for (const key of ['Shift+ArrowRight', 'ArrowUp', '{', 'End']) press(key);
  expect(object('slab')).toMatchObject({ position: [1, 2.5, -0.1], rotation: [0, 90, 0] });
});

test('a locked object stays', async () => {
  await holding([block('a', [1, 0, 0], [1, 1, 1], { locked: true })]);
  press('ArrowLeft');
  expect(worldAffine(currentLevel(), 'a').offset).toEqual([1, 0, 0]);
});
