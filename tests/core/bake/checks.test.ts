import { expect, test } from 'vitest';
import { createWorld } from '../../../core/index.ts';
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
    { code: 'overstressed', object: 'beam', other: 'root', message: expect.stringMatching(/^tension reaches 116 %/) },
  ]);
  expect(await found(beam(6))).toEqual([]);
});

/** Whether the list names an overload, and whether anything comes loose in three seconds of Play. */
async function saidAndDone(objects) {
  const { scene, problems } = await load(objects);
  const world = await createWorld(scene, { warmUp: false });
  const fallen = new Set(world.advance(3).events.flatMap((event) => ('object' in event ? event.object : [])));
  world.dispose();
  return { named: problems.filter(({ code }) => code === 'overstressed').map(({ object }) => object), fallen };
}

test('what the list calls overstressed comes loose in Play, and what it passes stands', async () => {
  const pillars = [-2, 2].flatMap((x) =>
    [-2, 2].map((z) => ({ id: `p${x}${z}`, kind: 'pillar', position: [x, 0, z] })),
  );
  const verdicts = new Set();
  for (const material of ['reinforced-concrete', 'concrete', 'brick']) {
    for (const length of [4, 12]) {
      const slab = {
        id: 'slab',
        kind: 'block',
        material,
        pattern: 'voronoi',
        pieces: 16,
        position: [length / 2 - 2, 3, 0],
        size: [length, 0.3, 4],
      };
      const { named, fallen } = await saidAndDone([...pillars, slab]);
      expect(named.filter((id) => !fallen.has(id))).toEqual([]);
      expect(named.length > 0).toBe(fallen.size > 0);
      verdicts.add(named.length > 0);
    }
  }
  expect(verdicts.size).toBe(2);
});

test('a slab between the middles of four pillars cracks at two of them but stands, and a charge is no overload', async () => {
  const { problems } = await load([
    ...[-2, 2].flatMap((x) => [-2, 2].map((z) => ({ id: `p${x}${z}`, kind: 'pillar', position: [x, 0, z] }))),
    { id: 'slab', kind: 'block', material: 'reinforced-concrete', position: [0, 3, 0], size: [4, 0.3, 4] },
    { id: 'charge', kind: 'charge', position: [2, 1, 2] },
  ]);
  expect(problems).toEqual([]);
});

test('a brick slab that gives way is one entry, though it takes its pillars and its load along', async () => {
  const { problems } = await load([
    ...[-2, 2].flatMap((x) => [-2, 2].map((z) => ({ id: `p${x}${z}`, kind: 'pillar', position: [x, 0, z] }))),
    { id: 'slab', kind: 'block', material: 'brick', position: [0, 3, 0], size: [4, 0.3, 4] },
    cube('load', [0, 3.3, 0], { size: [2, 3, 2], material: 'steel' }),
  ]);
  expect(problems).toMatchObject([{ code: 'overstressed', object: 'slab' }]);
});
