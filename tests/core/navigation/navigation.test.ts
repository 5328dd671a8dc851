import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { createNavigation } from '../../../core/navigation.ts';
import { bareWorld } from '../runtime/trials.ts';
import { cube } from '../runtime/worlds.ts';

const bounds = { min: [-9, -1, -5], max: [9, 8, 5] };
const [START, GOAL] = [
  [0, 0, 4],
  [0, 0, -4],
];
const wall = (fields = {}) => cube('wall', [0, 0, 0], [12, 2.5, 0.4], { pieces: 300, ...fields });
const lengthOf = ({ points }) =>
  points.slice(1).reduce((sum, [x, , z], at) => sum + Math.hypot(x - points[at][0], z - points[at][2]), 0);
/** Past one end of the wall, for an agent of no width. */
const ROUND = 2 * Math.hypot(6, 3.8) + 0.4;

function run(world, navigation, seconds) {
  for (let frame = 0; frame < 60 * seconds; frame++) navigation.update(world.advance(1 / 60));
}

/** Has a person with a body walk the path, and gives the places that they stood in. */
function walk(world, { points }) {
  const walker = world.createWalker(points[0]);
  const track = [];
  for (const [x, , z] of points) {
    for (let step = 0; step < 400; step++) {
      const [dx, dz] = [x - walker.position[0], z - walker.position[2]];
      const gap = Math.hypot(dx, dz);
      if (gap < 0.1) break;
      walker.move({ velocity: [(3 * dx) / gap, 0, (3 * dz) / gap] }, 1 / 30);
      track.push(walker.position);
    }
  }
  walker.dispose();
  expect(Math.hypot(track.at(-1)[0] - GOAL[0], track.at(-1)[2] - GOAL[2])).toBeLessThan(0.2);
  return track;
}

const crossing = (track) => track.find(([, , z]) => z < 0);

test('an agent goes round a wall, through it once it is breached, and round again once it is repaired', async () => {
  const world = await bareWorld({ rubble: { max: 0 }, objects: [wall()] });
  const navigation = await createNavigation(world, { bounds });
  const round = navigation.findPath(START, GOAL);
  expect(round.complete).toBe(true);
  expect(lengthOf(round)).toBeGreaterThan(ROUND);
  expect(lengthOf(round)).toBeLessThan(ROUND + 1.5);
  expect(Math.abs(crossing(walk(world, round))[0])).toBeGreaterThan(6);

  const { revision } = navigation;
  world.blast({ center: [0, 1.2, 0], radius: 1.6 });
  run(world, navigation, 7);
  expect(navigation.pending).toBe(0);
  expect(navigation.revision).toBeGreaterThan(revision);
  const through = navigation.findPath(START, GOAL);
  expect(lengthOf(through)).toBeLessThan(9);
  expect(Math.abs(crossing(walk(world, through))[0])).toBeLessThan(1.6);

  world.repair('wall');
  run(world, navigation, 2);
  expect(lengthOf(navigation.findPath(START, GOAL))).toBeGreaterThan(ROUND);
});

test('an agent goes over the heap that a barrier leaves', async () => {
  const sides = [-2.5, 2.5].map((x) => cube(`side${x}`, [x, 0, 0], [1, 5, 12], { unbreakable: true }));
  const barrier = cube('barrier', [0, 0, 0], [3.9, 2, 1.5], { pieces: 100 });
  const world = await bareWorld({ rubble: { max: 0 }, objects: [...sides, barrier] });
  const navigation = await createNavigation(world, { bounds: { min: [-2.4, -1, -4.8], max: [2.4, 4, 4.8] } });
  const blocked = navigation.findPath(START, GOAL);
  expect(blocked.complete).toBe(false);
  expect(blocked.points.at(-1)[2]).toBeGreaterThan(0.75);

  world.demolish('barrier');
  run(world, navigation, 7);
  const path = navigation.findPath(START, GOAL);
  expect(path.complete).toBe(true);
  const [x, y, z] = crossing(walk(world, path));
  const heap = world.raycast([x, 4, z], [x, 0, z]).point[1];
  expect(heap).toBeGreaterThan(0.5);
  expect(Math.abs(y - heap)).toBeLessThan(0.3);
  expect(Math.abs(navigation.nearestPoint([x, y, z])[1] - heap)).toBeLessThan(0.25);
});

test('wreckage that has come to rest is in the way', async () => {
  const world = await bareWorld([
    wall({ position: [0, 3, 0], size: [12, 1.5, 2], pieces: 1, unbreakable: true, fixed: false }),
  ]);
  const navigation = await createNavigation(world, { bounds });
  expect(lengthOf(navigation.findPath(START, GOAL))).toBeCloseTo(8, 1);
  run(world, navigation, 5);
  expect(lengthOf(navigation.findPath(START, GOAL))).toBeGreaterThan(ROUND);
});

test('a door that a person fits through is open, and is not to a wider agent', async () => {
  const world = await bareWorld([wall({ pieces: 1, openings: [{ x: 0.03, y: 0, width: 0.9, height: 2 }] })]);
  const lengthFor = async (options) =>
    lengthOf((await createNavigation(world, { bounds, ...options })).findPath(START, GOAL));
  expect(await lengthFor({})).toBeLessThan(8.2);
  expect(await lengthFor({ radius: 0.6 })).toBeGreaterThan(ROUND);
});

test("the game's own geometry counts, and is built again within the budget while the old mesh serves", async () => {
  const world = await bareWorld([]);
  const fence = new BoxGeometry(12, 2, 0.4).translate(0, 1, 0);
  let own = { positions: fence.attributes.position.array, indices: fence.index.array };
  const navigation = await createNavigation(world, { bounds, budget: 1, geometry: () => own });
  expect(lengthOf(navigation.findPath(START, GOAL))).toBeGreaterThan(ROUND);

  own = undefined;
  navigation.invalidate({ min: [-6, 0, -0.2], max: [6, 2, 0.2] });
  const tiles = navigation.pending;
  let updates = 0;
  for (; navigation.pending > 0; updates++) {
    expect(navigation.findPath(START, GOAL).complete).toBe(true);
    navigation.update({ changed: [] });
  }
  expect(updates).toBe(8 * tiles);
  expect(lengthOf(navigation.findPath(START, GOAL))).toBeCloseTo(8, 1);
  expect(navigation.findPath(START, [100, 0, 0])).toBeUndefined();
});

test('a world on another thread may answer later, or fail', async () => {
  const world = await bareWorld([wall({ pieces: 1 })]);
  const remote = { scene: world.scene, collisionGeometry: async (box) => world.collisionGeometry(box) };
  const navigation = await createNavigation(remote, { radius: 0.9 });
  expect(lengthOf(navigation.findPath(START, GOAL))).toBeGreaterThan(ROUND);
  world.remove('wall');
  for (navigation.update(world.advance(1 / 60)); navigation.pending > 0; navigation.update({ changed: [] }))
    await new Promise(setImmediate);
  expect(lengthOf(navigation.findPath(START, GOAL))).toBeCloseTo(8, 1);

  remote.collisionGeometry = () => Promise.reject(new Error('ended'));
  navigation.invalidate(bounds);
  await expect(navigation.finish()).rejects.toThrow('ended');
});

test.each([
  [{ radius: -1 }, /radius/],
  [{ budget: 0 }, /budget/],
  [{ bounds: { min: [0, 0, 0] } }, /bounds must be/],
  [{ bounds: { min: [-1e4, 0, -1e4], max: [1e4, 1, 1e4] } }, /tiles.*smaller bounds/],
])('%j is refused', async (options, message) => {
  await expect(createNavigation(await bareWorld([]), options)).rejects.toThrow(message);
});
