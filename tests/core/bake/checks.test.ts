import { expect, test } from 'vitest';
import { load } from '../level/levels.ts';

const cube = (id, position, fields = {}) => ({ id, kind: 'block', position, pieces: 1, ...fields });
const found = async (objects) => (await load(objects)).problems.map(({ code, object }) => `${code} ${object}`);

test('a sound level has no problems', async () => {
  const others = [
    { id: 'p', kind: 'pillar', position: [5, 0, 0] },
    { id: 's', kind: 'sandbags', position: [9, 0, 0] },
  ];
  expect(await found([cube('a', [0, 0, 0]), cube('b', [0, 0.9, 0]), ...others])).toEqual([]);
});

test('what has no path to the ground floats, unless an anchor holds it', async () => {
  const stack = [cube('a', [0, 2, 0]), cube('b', [0, 3, 0])];
  expect(await found(stack)).toEqual(['floating a', 'floating b']);
  expect(await found([...stack, { id: 'rock', kind: 'anchor', position: [0, 3.5, 0] }])).toEqual([]);
});

test('a copy that was never moved overlaps', async () => {
  expect(
    await found([
      { id: 'a', kind: 'pillar' },
      { id: 'b', kind: 'pillar' },
    ]),
  ).toEqual(['overlapping b']);
});

test('a concrete cantilever is overstressed at 7 m and not at 6 m', async () => {
  // 3 ρ g L² / h is 3.46 MPa and 2.54 MPa, against a limit of 3 MPa.
  const beam = (length) => [
    { id: 'rock', kind: 'anchor', position: [0, 3, 0], size: [0.5, 0.5, 0.5] },
    cube('root', [0, 3, 0]),
    cube('beam', [0.5 + length / 2, 3, 0], { size: [length, 1, 1] }),
  ];
  expect((await load(beam(7))).problems).toMatchObject([
    { code: 'overstressed', message: expect.stringMatching(/^tension reaches 116 %/) },
  ]);
  expect(await found(beam(6))).toEqual([]);
});
