import { expect, test } from 'vitest';
import { Designer } from './harness/designer.ts';

test('windows and doors: placed on a wall, changed in the inspector, copied and deleted', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  const openings = async () => (await designer.objects('block'))[0].openings;

  await editor.place('Brick wall', [0, 0, 0]);
  await designer.type('Size X', 10);
  await editor.baked();
  await editor.press('Shift+F');
  await editor.place('Door', [-3.5, 1.5, 0.11]);
  await editor.place('Arched door', [-1.8, 1.5, 0.11]);
  await editor.place('Arched window', [1.5, 1.5, 0.11]);

  const card = editor.page
    .getByRole('region', { name: 'Library' })
    .getByRole('button', { name: 'Window', exact: true });
  await card.hover();
  await editor.page.mouse.down();
  const { x, y } = await editor.toScreen([3, 2, 0.11]);
  await editor.page.mouse.move(x, y, { steps: 4 });
  await designer.picture('ghost');
  await editor.page.mouse.up();
  await editor.until('the dragged window', async () => (await openings()).length === 5);
  await designer.type('Width', 0.8);
  await editor.until('its opening to follow', async () => (await openings())[4].width === 0.8);
  await editor.page.locator('.viewport').focus();
  await editor.press('ControlOrMeta+D');
  await editor.until('the copy', async () => (await openings()).length === 6);
  expect((await openings()).map((opening) => opening.y)).toEqual([0.9, 0, 0, 0.9, 0.9, 0.9]);
  await editor.baked();
  await editor.press('T');
  await designer.picture('fitted');
  expect(await editor.problems()).toEqual([]);
  await editor.press('Delete');
  await editor.until('its opening to close', async () => (await openings()).length === 5);
  expect(editor.errors).toEqual([]);
});
