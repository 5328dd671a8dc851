import { expect, test } from 'vitest';
import { BakeCache } from '../../../core/authoring.ts';
import { filesOf } from '../level/levels.ts';
import { cube, sceneOf, worldOf } from '../runtime/worlds.ts';

/** The area between two objects, or an object and the ground. */
function bondedArea(scene, first, second) {
  const idOf = (part) =>
    part < 0
      ? 'ground'
      : scene.objects.findLast((object) => object.firstPart <= part && scene.assets[object.asset].parts.count).id;
  const { a, b, areas } = scene.outerBonds;
  return areas.reduce(
    (sum, area, row) =>
      [idOf(a[row]), idOf(b[row])].sort().join() === [first, second].sort().join() ? sum + area : sum,
    0,
  );
}

test('a bond has the area, centroid and normal of the shared face', async () => {
  const { outerBonds } = await sceneOf({
    autoAnchor: false,
    objects: [cube('a', [0, 0, 0]), cube('b', [0.5, 1, 0.25])],
  });
  expect([...outerBonds.areas, ...outerBonds.centroids, ...outerBonds.normals]).toEqual(
    [0.375, 0.25, 1, 0.125, 0, 1, 0].map((value) => expect.closeTo(value, 9)),
  );
});

test('fractured and turned objects share exactly the area where they meet', async () => {
  const turned = { id: 'g', kind: 'group', rotation: [0, 33, 0] };
  const parts = [
    cube('a', [0, 0, 0], [0.5, 3, 0.5], { pieces: 20 }),
    cube('b', [0, 3, 0], [4, 0.3, 4], { pieces: 60 }),
    { id: 'p', kind: 'pillar', position: [1.5, 0, 0] },
  ];
  const scene = await sceneOf([turned, ...parts.map((part) => ({ ...part, parent: 'g' }))]);
  expect(bondedArea(scene, 'a', 'b')).toBeCloseTo(0.25, 6);
  expect(bondedArea(scene, 'p', 'b')).toBeCloseTo(0.54 * 0.54, 6);
  expect(bondedArea(scene, 'a', 'ground')).toBeCloseTo(0.25, 6);
});

test.each([
  ['a gap of 0.9 mm', [0, 1.0009, 0], 1],
  ['a gap of 2 mm', [0, 1.002, 0], 0],
  ['an edge', [1, 1, 0], 0],
  ['an overlap of 10 cm', [0, 0.9, 0], 1],
])('%s', async (_, position, area) => {
  expect(bondedArea(await sceneOf([cube('a', [0, 0, 0]), cube('b', position)]), 'a', 'b')).toBeCloseTo(area, 2);
});

test('a weld reaches across a gap, sets the strength, and at 0 removes the bond', async () => {
  const welded = (y, strength) =>
    sceneOf([cube('a', [0, 0, 0]), cube('b', [0, y, 0]), { id: 'w', kind: 'weld', a: 'a', b: 'b', strength }]);
  expect(bondedArea(await welded(1.5, 1), 'a', 'b')).toBeCloseTo(1, 9);
  expect([...(await welded(1, 0.5)).outerBonds.strengths]).toContain(0.5);
  expect(bondedArea(await welded(1, 0), 'a', 'b')).toBe(0);
});

test('a weld holds objects that have no faces toward each other', async () => {
  const world = await worldOf([
    cube('a', [0, 0, 0]),
    cube('b', [1.2, 1.2, 0], [0.5, 0.5, 0.5], { rotation: [10, 20, 30] }),
    { id: 'w', kind: 'weld', a: 'a', b: 'b' },
  ]);
  expect(world.advance(1).events).toEqual([]);
});

test('an anchor takes the parts that it overlaps, not those that it touches', async () => {
  const scene = await sceneOf([cube('a', [0, 0, 0]), cube('b', [1, 0, 0]), { id: 'rock', kind: 'anchor' }]);
  expect([...scene.bedrock]).toEqual([0]);
});

test('a structure stands on imported terrain, which also stops what falls', async () => {
  const files = filesOf({ 'ground.obj': 'v -9 2 -9\nv -9 2 9\nv 9 2 9\nv 9 2 -9\nf 1 2 3 4\n' });
  const terrain = { id: 't', kind: 'model', source: 'ground.obj', pivot: 'file' };
  const scene = await sceneOf(
    { groundPlane: false, objects: [terrain, cube('a', [0, 2, 0]), cube('b', [3, 2.2, 0])] },
    { files },
  );
  expect(bondedArea(scene, 'a', 'ground')).toBeCloseTo(1, 6);
  const world = await worldOf(scene);
  world.advance(2);
  expect([world.report('a').standing, world.report('b').standing]).toEqual([1, 0]);
  expect(world.report('b').bounds.min[1]).toBeCloseTo(2, 2);
  expect(world.raycast([5, 9, 0], [5, 0, 0])).toMatchObject({ object: 't', distance: 7 });
});

test('an edit re-bakes only what it changes, and ids change nothing', async () => {
  const cache = new BakeCache();
  const first = await sceneOf([{ id: 'p', kind: 'pillar' }, cube('a', [3, 0, 0])], { cache });
  const second = await sceneOf(
    [{ id: 'renamed', kind: 'pillar', rotation: [0, 17, 0] }, cube('a', [3, 0, 0], [2, 1, 1])],
    { cache },
  );
  expect(second.assets[0]).toBe(first.assets[0]);
  expect(second.assets[1]).not.toBe(first.assets[1]);
});
