import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createWorld } from '../../../core/index.ts';
import { createClient, DestructionServer } from '../../../core/network.ts';
import { Landings } from '../../../core/runtime/followers/landings.ts';
import { bareWorld, gameOf } from './trials.ts';
import { cube, sceneOf, shotAt } from './worlds.ts';

const fallSpeed = (height) => Math.sqrt(2 * 9.81 * height);
const sum = (list, of) => list.reduce((total, each) => total + of(each), 0);
const massOf = (landings) => sum(landings, ({ mass }) => mass);
const energyOf = (landings) => sum(landings, ({ mass, speed }) => (mass * speed * speed) / 2);
const framesOf = (world, seconds) => Array.from({ length: seconds * 60 }, () => world.advance(1 / 60));
const landingsOf = (frames) => frames.flatMap(({ landings }) => landings);
const crate = (height, fields = {}) =>
  cube('crate', [3, height, -2], [1, 1, 1], { material: 'wood', unbreakable: true, ...fields });

function expectDrop(landings, height) {
  const [{ point, material, mass, speed }] = landings;
  expect(material).toBe('wood');
  expect(Math.hypot(point[0] - 3, point[1], point[2] + 2)).toBeLessThan(0.3);
  expect(Math.abs(mass / 500 - 1)).toBeLessThan(0.1);
  expect(Math.abs(speed / fallSpeed(height) - 1)).toBeLessThan(0.1);
}

test.each([
  [0.5, false],
  [2, true],
  [3.3, false],
  [8, true],
])('a block dropped from %d m lands once, with its mass, at the speed of free fall', async (height, fixed) => {
  const frames = framesOf(await bareWorld([crate(height, { fixed })]), 3);
  expect(landingsOf(frames)).toHaveLength(1);
  expectDrop(landingsOf(frames), height);
  const { seconds } = frames.find(({ landings }) => landings.length > 0);
  expect(Math.abs(seconds - Math.sqrt((2 * height) / 9.81))).toBeLessThan(0.07);
});

test("it lands in a game's own Rapier world too", async () => {
  const { physics, world } = await gameOf([crate(2)]);
  const frames = Array.from({ length: 240 }, () => (physics.step(), world.advance(physics.timestep)));
  expect(landingsOf(frames)).toHaveLength(1);
  expectDrop(landingsOf(frames), 2);
});

test('what rests makes no sound', async () => {
  expect(landingsOf(framesOf(await bareWorld([crate(0, { fixed: false })]), 1))).toEqual([]);
});

const aloft = (material) => [
  cube('slab', [0, 6, 0], [1, 0.2, 1], { material }),
  cube('ceiling', [0, 6.2, 0]),
  { id: 'hook', kind: 'anchor', position: [0, 7, 0] },
];

/** It breaks the slab, and hardly pushes the pieces. */
const CRUMBLING = { ...shotAt(0, 6.1), damage: 1e6, impulse: 1e-4 };

test('what becomes only lumps lands with its whole mass', async () => {
  const world = await bareWorld(aloft('brick'));
  world.shoot(CRUMBLING);
  const landings = landingsOf(framesOf(world, 3));
  expect(new Set(landings.map(({ material }) => material))).toEqual(new Set(['brick']));
  expect(massOf(landings)).toBeCloseTo(0.2 * 1900, 0);
  expect(energyOf(landings) / (0.2 * 1900 * 9.81 * 6.1)).toBeCloseTo(1, 1);
});

test('simulated rubble lands at the speed of its fall', async () => {
  const world = await createWorld(await sceneOf({ ruins: false, objects: aloft('concrete') }), { warmUp: false });
  onTestFinished(() => world.dispose());
  world.shoot(CRUMBLING);
  const landings = landingsOf(framesOf(world, 3)).filter(({ point }) => point[1] < 1);
  const fastest = Math.max(...landings.map(({ speed }) => speed));
  expect(Math.abs(fastest / fallSpeed(6) - 1)).toBeLessThan(0.15);
});

test('any number of hits gives at most 8 landings in 0.1 s, which keep the mass and energy of those near them', async () => {
  const { state } = (await bareWorld([crate(0), cube('b', [9, 0, 0])])).simulation;
  const within = (min, max) => fc.double({ min, max, noNaN: true });
  const hit = fc.record({
    part: fc.constantFrom(0, 1),
    point: fc.tuple(within(0, 5), within(0, 2), within(0, 5)),
    mass: within(0.01, 1e4),
    speed: within(1, 30),
  });
  fc.assert(
    fc.property(fc.array(hit, { minLength: 1, maxLength: 300, size: 'max' }), (hits) => {
      const follower = new Landings(state);
      for (const { part, point, mass, speed } of hits) follower.add(part, point, mass, speed);
      follower.gather();
      follower.add(0, [0, 0, 0], 1, 1);
      follower.gather();
      const { landings } = follower.take();
      expect(landings.length).toBeLessThanOrEqual(8);
      for (const part of [0, 1]) {
        const given = hits.filter((each) => each.part === part);
        const told = landings.filter(({ material }) => material === state.structure.materialOf(part).id);
        expect(massOf(told)).toBeCloseTo(massOf(given), 3);
        expect(energyOf(told)).toBeCloseTo(energyOf(given), 2);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

/** A column of 0.04 m² that is left to carry a slab alone, at this share of what crushes it. */
async function propped(share) {
  const weight = 9.81 * 2400 * (2 * 2 * 0.5 + 0.04);
  const weak = { base: 'concrete', compression: weight / 0.04 / share };
  const legs = [-0.8, 0.8].map((x) => cube(`leg${x}`, [x, 0, 0], [0.4, 1, 2]));
  const column = cube('column', [0, 0, 0], [0.2, 1, 0.2], { material: 'weak' });
  const world = await bareWorld({ materials: { weak }, objects: [...legs, column, cube('s', [0, 1, 0], [2, 0.5, 2])] });
  return { world, strip: () => legs.forEach(({ id }) => world.remove(id)) };
}

test.each([
  [0.5, []],
  [0.9, [{ point: [0, 0.5, 0].map((x) => expect.closeTo(x)), material: 'weak', share: expect.closeTo(0.9, 1) }]],
])('a column at %d of its limit', async (share, expected) => {
  const { world, strip } = await propped(share);
  strip();
  const strains = framesOf(world, 1).flatMap((frame) => frame.strains);
  expect(strains).toEqual(expected);
  expect(world.report('s').standing).toBe(1);
});

test("a client has the server's landings and strains, and knows what a shot hit", async () => {
  const { world, strip } = await propped(1.5);
  const [server, client] = [new DestructionServer(world), await createClient(world.scene, { warmUp: false })];
  onTestFinished(() => client.dispose());
  client.connect(server.accept({ send: (message) => client.receive(message), close: expect.fail }).receive);
  server.advance(0);
  world.shoot({ ...shotAt(0, 1.25), damage: 1 });
  strip();
  const pairs = Array.from({ length: 60 }, () => [server.advance(1 / 30), client.advance(1 / 30)]);
  expect(pairs[0][1].impacts).toMatchObject([{ cause: 'shot', material: 'concrete' }]);
  const rounded = (list) => JSON.stringify(list, (_, value) => (value.toFixed ? Math.fround(value) : value));
  for (const name of ['landings', 'strains']) {
    const [served, heard] = [0, 1].map((side) => pairs.flatMap((pair) => pair[side][name]));
    expect(served.length).toBeGreaterThan(0);
    expect(rounded(heard)).toEqual(rounded(served));
  }
});
