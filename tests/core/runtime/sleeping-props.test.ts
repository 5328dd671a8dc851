import { expect, test } from 'vitest';
import { createWorld } from '../../../core/index.ts';
import { load } from '../level/levels.ts';

const cube = (id, position, fields = {}) => ({ id, kind: 'block', position, pieces: 1, ...fields });
const prop = cube('prop', [0, 2, 0], { fixed: false });
const post = (x, height) => cube('holder', [x, 0, 0], { size: [1, height, 1] });

test.each([
  ['lies on', [post(0, 2)]],
  ['is hinged to', [post(1.5, 3), { id: 'j', kind: 'hinge', a: 'prop', b: 'holder', position: [1, 2.5, 0] }]],
  [
    'hangs from',
    [
      cube('holder', [0, 5, 0]),
      { id: 'rock', kind: 'anchor', position: [0, 5.5, 0] },
      { id: 'j', kind: 'rope', a: 'prop', b: 'holder', position: [0, 3, 0] },
    ],
  ],
])('a prop that has long been at rest falls when what it %s is removed', async (_, others) => {
  const world = await createWorld((await load([prop, ...others])).scene, { warmUp: false });
  world.schedule({ actions: [{ at: 3, type: 'remove', object: 'holder' }] });
  const heights = [2.9, 5].map((seconds) => {
    while (world.tick < 120 * seconds) world.step();
    return world.report('prop').center![1];
  });
  world.dispose();
  expect(heights).toEqual([expect.closeTo(2.5, 1), expect.closeTo(0.5, 1)]);
});
