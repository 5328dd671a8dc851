import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyAffine, roomOf, worldAffine } from '../../core/authoring.ts';
import { createWorld, loadScene } from '../../core/index.ts';
import { Designer } from './harness/designer.ts';

test('a house: two storeys on a hill in under 40 gestures, which stands and can be walked through', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  // The window counts them itself: each click, drag, turn of the wheel and key, with or without a modifier.
  await editor.page.evaluate(() => {
    window.gestures = 0;
    const count = (event) => /^(Shift|Alt|Control|Meta)$/.test(event.key) || window.gestures++;
    for (const type of ['pointerdown', 'keydown', 'wheel']) addEventListener(type, count, { capture: true });
  });
  const room = async () => roomOf(await editor.level(), 'room-1');
  /** On the front wall, or in the room behind it: a share of the way along, a height, and metres back. */
  const at = async (share, height, back = 0) => {
    const { plan, world } = await room();
    const [left, , front] = plan[0];
    return applyAffine(world, [left + share * (plan[1][0] - left), height, front - back]);
  };
  const click = async (...place) => {
    await editor.clickAt(await at(...place));
    await editor.baked();
  };

  await editor.place('Hill', [0, 0, 0]);
  await editor.press('Shift+F');
  await designer.click('Draw room');
  await editor.drag([-4, 3.8, -3], [4, 3.8, 3]);
  await editor.baked();
  await designer.click('Add storey');
  await click(0.5, 1.5);
  await designer.click('Put on a roof');
  await designer.click('hip', 'radio');
  await click(0.2, 1.5);
  await editor.press('F');
  await designer.click('Draw stairs');
  await editor.drag(await at(0.2, 3.2, 3), await at(0.7, 3.2, 3));
  await editor.baked();

  const library = editor.page.getByRole('region', { name: 'Library' });
  await library.getByRole('button', { name: 'Door', exact: true }).click();
  await click(0.5, 1.2);
  await library.getByRole('button', { name: 'Window', exact: true }).click();
  for (const share of [0.2, 0.8]) await click(share, 1.7);
  for (const share of [0.2, 0.5, 0.8]) await click(share, 4.7);
  for (const height of [1.7, 4.7]) await click(1, height, 3);

  const door = async () => worldAffine(await editor.level(), 'door-1').offset;
  const [before, corner] = [await door(), await at(1, 0)];
  await editor.press('Shift+B');
  await editor.drag(corner, [corner[0] + 1, corner[1], corner[2] + 0.5]);
  expect(await door()).toEqual([before[0], before[1], before[2] + 0.5].map((metres) => expect.closeTo(metres, 3)));
  expect(await editor.problems()).toEqual([]);
  const gestures = await editor.page.evaluate(() => window.gestures);
  expect(gestures).toBeGreaterThan(20);
  expect(gestures).toBeLessThan(40);
  await designer.picture('built');

  const level = await editor.level();
  expect(await designer.objects('roof')).toMatchObject([{ style: 'hip' }]);
  expect(level.objects.filter(({ material }) => material === 'glass')).toHaveLength(7);
  const exported = join(designer.folder, 'house.glb');
  await editor.exportTo(exported);
  expect(editor.errors).toEqual([]);
  const { world: place } = await room();
  await editor.kill();

  const world = await createWorld(await loadScene(readFileSync(exported)));
  const [x, floor, z] = worldAffine(level, 'door-1').offset;
  const walker = world.createWalker([x, floor, z + 1.5]);
  const walkTo = ([toX, , toZ]) => {
    for (let frame = 0; frame < 600; frame++) {
      const [dx, dz] = [toX - walker.position[0], toZ - walker.position[2]];
      const left = Math.hypot(dx, dz);
      if (left < 0.1) return walker.position[1] - place.offset[1];
      walker.move({ velocity: [(2 * dx) / left, 0, (2 * dz) / left] }, 1 / 60);
      if (walker.push) world.act(walker.push);
      world.advance(1 / 60);
    }
    throw new Error(`The walker is stuck at ${walker.position}`);
  };
  const stairs = worldAffine(level, 'stairs-1');
  const half = level.objects.find(({ id }) => id === 'stairs-1').size[0] / 2;
  const byStairs = (along, across) => applyAffine(stairs, [along, 0, across]);
  expect(walkTo([x, 0, z - 1.1])).toBeCloseTo(0.2, 1);
  for (const across of [0.9, 0]) walkTo(byStairs(-half - 0.6, across));
  expect(walkTo(byStairs(half + 0.6, 0))).toBeCloseTo(3.2, 1);
  walkTo(byStairs(half + 0.6, -1.5));
  expect(walkTo(byStairs(0, -1.5))).toBeCloseTo(3.2, 1);
  const fixed = level.objects.filter(({ id, kind }) => /block|roof/.test(kind) && !id.startsWith('leaf'));
  expect(fixed.filter(({ id }) => world.report(id).standing < world.report(id).parts)).toEqual([]);
  walker.dispose();
  world.dispose();
});
