import { expect, test } from 'vitest';
import { Designer } from './harness/designer.ts';

test('shapes: placed from the library, reshaped by hand, and delivered', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  await editor.place('Round tower', [0, 0, 0]);
  await designer.type('Position X', -5, 0, -6);
  await editor.place('Prism', [0, 0, 0]);
  await editor.press('T');
  await editor.drag([2, 0.25, 0], [3, 0.25, 0.5]);
  await editor.drag([-1, 0.25, 2], [-1, 0.25, 3]);
  await designer.click('Add to Holes');
  const { outline, holes } = (await designer.objects('block')).at(-1)!;
  expect(outline).toEqual([[-2, -2], [2, -2], [3, 0.5], [0, 0], [0, 2], [-1, 3], [-2, 2]]); // prettier-ignore
  expect(holes).toHaveLength(1);
  await editor.baked();
  await designer.picture('prism');
  expect(await designer.deliver()).toContain('prism-1');
});
