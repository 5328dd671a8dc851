import { expect, test } from 'vitest';
import { currentLevel } from '../../../renderer/state/document.ts';
import { select } from '../../../renderer/state/selection.ts';
import { startPlacing } from '../../../renderer/state/tool.ts';
import { bake, block, click, history, object, open, press } from './workbench.ts';

/** It is 2 m high at x = 0, and rises by 0.25 in each metre of x. */
const SLOPE = { id: 'land', kind: 'terrain', size: [16, 4, 16], heights: Array(2).fill([0, 1]) };

test.each([
  ['a fixed block sinks until its downhill side stands', [1, 3, 1], {}, 1.875],
  ['a slab sinks by a third of its height at most', [4, 0.3, 4], {}, 1.9],
  ['a prop lies on its uphill edge', [1, 1, 1], { fixed: false }, 2.125],
])('placed or dropped on a slope, %s', async (_, size, fields, height) => {
  for (const from of [9, 0]) {
    await open([SLOPE, block('b', [0, from, 0], size, fields)]);
    select(['b']);
    press('End');
    expect(object('b').position[1]).toBeCloseTo(height, 4);
  }
  await open([SLOPE]);
  startPlacing({ title: 'Block', kind: 'block', fields: { size, ...fields } });
  click([0, 2, 0], { free: true });
  expect(currentLevel().objects[1].position[1]).toBeCloseTo(height, 3);
});

test('a click of a brush is one step, Shift turns it round, and a locked terrain stays as it is', async () => {
  await open([SLOPE], 'sculpt');
  click([0, 2, 0]);
  await bake();
  click([2, 2.5, 2], { shift: true });
  expect(history()).toEqual(['Raise terrain', 'Lower terrain']);
  await open([{ ...SLOPE, locked: true }], 'sculpt');
  click([0, 2, 0]);
  expect(history()).toEqual([]);
});
