import { expect, test } from 'vitest';
import { select } from '../../../renderer/state/selection.ts';
import { currentShapes } from '../../../renderer/viewport/shapes.ts';
import { bake, block, click, drag, handle, history, object, open, pull } from './workbench.ts';

// prettier-ignore
const OUTLINE = [[1, 0], [4, 0], [4, 2], [1, 2]];

async function holdingPrism(fields = {}) {
  await open([block('p', [-2, 0, 0], [1, 0.5, 1], { shape: 'prism', outline: OUTLINE, ...fields })], 'resize');
  select(['p']);
}

test('the corners of a prism are dragged, added and removed, each in one step', async () => {
  await holdingPrism();
  pull('outline 3 corner', [0.52, 0, 0.98]);
  expect(object('p').outline[2]).toEqual([4.5, 3]);
  pull('outline 1 edge', [0, 0, -1]);
  expect(object('p').outline[1]).toEqual([2.5, -1]);
  click(handle('outline 1 corner')[0], { shift: true });
  expect(object('p').outline).toEqual([[2.5, -1], [4, 0], [4.5, 3], [1, 2]]); // prettier-ignore
  expect(history()).toEqual(['Move corner', 'Add corner', 'Remove corner']);
  expect((await bake()).problems).toEqual([]);
});

test('a corner is not dragged across the outline, nor a hole out of it', async () => {
  const holes = [[[1.5, 0.5], [2.2, 0.5], [1.5, 1.5]]]; // prettier-ignore
  await holdingPrism({ holes });
  pull('outline 1 corner', [4, 0, 1]);
  pull('hole 1 2 corner', [0, 0, -2]);
  expect(object('p')).toMatchObject({ outline: OUTLINE, holes });
});

test('a prism has the box of its outline, and a face of it stretches the outline from the far side', async () => {
  await holdingPrism();
  expect(currentShapes().get('p').worldBounds).toEqual({ min: [-1, 0, 0], max: [2, 0.5, 2] });
  pull('+x', [3, 0, 0]);
  expect(object('p')).toMatchObject({ position: [-2, 0, 0], outline: OUTLINE.map(([x, z]) => [2 * x - 1, z]) });
  const { linear, offset } = currentShapes().get('p').motion;
  expect(linear[0][0] * -1 + offset[0]).toBeCloseTo(-1, 9);
});

test('a drag on a floor cuts a hole, which its handles then move', async () => {
  await open([block('a', [0, 0, 0], [4, 0.2, 4])], 'opening');
  drag([0, 0.2, -1], [1, 0.2, 1.5]);
  expect(object('a').openings).toEqual([{ through: 'y', x: 0.5, z: 0.25, width: 1, depth: 2.5 }]);
  await open([object('a')], 'resize');
  select(['a']);
  pull('opening 0', [-1, 0, -0.5]);
  expect(object('a').openings).toEqual([{ through: 'y', x: -0.5, z: -0.25, width: 1, depth: 2.5 }]);
});

test.each([
  [
    { shape: 'cylinder', wall: 0.3 },
    { z: 1, depth: 2 },
  ],
  [
    {
      shape: 'prism',
      holes: [
        [
          [-1.5, -1.5],
          [1.5, -1.5],
          [1.5, 1.5],
          [-1.5, 1.5],
        ],
      ],
    },
    { z: 1.75, depth: 1 },
  ],
])('a drag on a hollow block cuts its near side alone (%#)', async (fields, side) => {
  await open([block('a', [0, 0, 0], [4, 3, 4], fields)], 'opening');
  drag([0, 2, 2], [1, 1, 2]);
  expect(object('a').openings).toEqual([{ x: 0.5, y: 1, width: 1, height: 1, ...side }]);
});
