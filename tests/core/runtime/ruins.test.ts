import { expect, onTestFinished, test } from 'vitest';
import { createClient, DestructionServer } from '../../../core/network.ts';
import { playScript } from '../../../core/runtime/play-script.ts';
import { reportMass } from '../../../core/runtime/state/report.ts';
import { bareWorld, heapVolume, runUntil } from './trials.ts';
import { cube, sceneOf, worldOf } from './worlds.ts';

/** 8 m³. Swollen by 1.4 and at 35°, it makes a cone 1.74 m high and 2.48 m in radius. */
const BLOCK = cube('block', [0, 0, 0], [2, 2, 2], { pieces: 24 });
const SWOLLEN = 8 * 1.4;

const hasSettled = (world) => world.simulation.state.heaps.deposits.length === 0;
const heightAt = (world, x, z, from = 30) => world.raycast([x, from, z], [x, from - 1, z]).point[1];
const profileOf = (world) => [-1.9, -1.1, -0.4, 0.1, 0.7, 1.6].map((x) => heightAt(world, x, 0.3 * x));

async function heaped(others: object[] = [], fields = {}) {
  const world = await bareWorld({ objects: [BLOCK, ...others], ...fields });
  world.demolish('block');
  expect(runUntil(world, 5, () => hasSettled(world))).toBe(true);
  world.advance(0);
  return world;
}

test("a play's report says where every kilogram is", async () => {
  const scene = await sceneOf([
    BLOCK,
    cube('stands', [9, 0, 0]),
    cube('prop', [-9, 0, 0], [1, 2, 1], { fixed: false }),
  ]);
  const actions = [{ at: 0, type: 'demolish', object: 'block' }] as const;
  const { mass } = await playScript(scene, { seconds: 0.1, actions }, { warmUp: false });
  const cubicMetres = { total: 11, standing: 1, wreckage: 2, heaps: 8 };
  for (const [key, volume] of Object.entries(cubicMetres)) expect(mass[key]).toBeCloseTo(2400 * volume, 0);
});

test('rubble falls off a ledge, so that none plugs the hole in a pillar', async () => {
  const world = await bareWorld({ objects: [{ id: 'pillar', kind: 'pillar' }] });
  for (const x of [-0.2, -0.2, -0.2, 0.2, 0.2, 0.2, 0.04, 0.04]) {
    world.shoot({ from: [x, 1.6, 5], toward: [x, 1.6, 0] });
    runUntil(world, 1, () => false);
  }
  const cells = world.simulation.state.heaps.field.cells();
  expect(cells.length).toBeGreaterThan(0);
  expect(cells.map(({ base }) => base)).toEqual(cells.map(() => 0));
});

test('a heap has the swollen volume of what broke, and lies no steeper than rubble does', async () => {
  const world = await heaped();
  let [volume, steepest] = [0, 0];
  for (let x = -6; x < 6; x += 0.25) {
    for (let z = -6; z < 6; z += 0.25) {
      const height = heightAt(world, x + 0.1, z + 0.1);
      volume += height * 0.25 ** 2;
      steepest = Math.max(steepest, Math.abs(heightAt(world, x + 1.1, z + 0.1) - height));
    }
  }
  expect(Math.abs(volume / SWOLLEN - 1)).toBeLessThan(0.1);
  expect(steepest).toBeLessThan(Math.tan((40 * Math.PI) / 180));
  expect(heightAt(world, 0, 0)).toBeGreaterThan(0.8);
  expect(heightAt(world, 0, 0)).toBeLessThan(1.9);
});

test('it stops shots, so that one can take cover behind it', async () => {
  const world = await heaped([cube('pane', [0, 0, -6], [1, 2.5, 0.01], { material: 'glass' })]);
  const level = (y) => ({ from: [0, y, 9], toward: [0, y, 0] }) as const;
  const hit = world.raycast(level(0.4).from, level(0.4).toward);
  expect([hit.object, hit.point[2] > 0]).toEqual([undefined, true]);
  world.shoot(level(0.4));
  expect(world.advance(0.1).events).toEqual([]);
  world.shoot(level(2.3));
  world.advance(0.1);
  expect(world.report('pane').intact).toBe(0);
});

test('a walker climbs over it', async () => {
  const world = await heaped();
  const walker = world.createWalker([0, 0, 5]);
  let highest = 0;
  for (let frame = 0; frame < 8 * 60; frame++) {
    walker.move({ velocity: [0, 0, -2] }, 1 / 60);
    highest = Math.max(highest, walker.position[1]);
  }
  expect(highest).toBeGreaterThan(heightAt(world, 0, 0) - 0.2);
  expect(walker.position[2]).toBeLessThan(-5);
  walker.dispose();
});

test('it carries wreckage, which drops when the heap is taken away', async () => {
  const strong = { unbreakable: true };
  const world = await heaped([
    cube('post', [5, 0, 0], [0.4, 2.1, 0.4], strong),
    cube('arm', [3.2, 2.1, 0], [4, 0.2, 0.4], strong),
    cube('slab', [0, 2.1, 0], [2.4, 0.2, 2.4], strong),
  ]);
  world.advance(4);
  world.remove('arm');
  world.advance(2);
  expect(world.report('slab').center[1]).toBeGreaterThan(0.6);
  world.remove('block');
  world.advance(3);
  expect(world.report('slab').center[1]).toBeCloseTo(0.1, 1);
});

test.each([false, true])('a ball that is dropped on it lands on top. After a restored save: %s', async (isRestored) => {
  let world = await heaped();
  world.advance(4);
  if (isRestored) {
    const save = world.saveDamage();
    world = await bareWorld(world.scene);
    world.restoreDamage(save);
  }
  const top = heightAt(world, 0, 0);
  world.throw({ from: [0, top + 0.5, 0], toward: [0, 0, 0], mass: 50, speed: 0 });
  expect(world.advance(0.6).balls[1]).toBeGreaterThan(top - 0.3);
});

test.each([
  ['stands', 0.24, 1],
  ['breaks', 0.1, 0],
])('a floor under it %s, at %s m thick', async (_, thickness, standing) => {
  // Two halves, 1.8 m long and 5 m wide, jut from bedrock and do not touch. A root takes 3 MPa times b·h²/6: at 10 cm
  // 25 kN·m, of which its own weight uses 19; at 24 cm, 144 and 46. Half of the heap, 30 kN at about 1.1 m, adds 33.
  const half = (side) => [
    { id: `rock${side}`, kind: 'anchor', position: [side * 2.3, 3, 0], size: [0.5, thickness, 5] },
    cube(`root${side}`, [side * 2.3, 3, 0], [1, thickness, 5]),
    cube(`floor${side}`, [side * 0.9025, 3, 0], [1.795, thickness, 5]),
  ];
  const load = cube('load', [0, 3.4, 0], [1.6, 1, 1.6], { pieces: 16 });
  const [bare, world] = await Promise.all(
    [false, true].map((ruins) => bareWorld({ ruins, objects: [...half(-1), ...half(1), load] })),
  );
  for (const each of [bare, world]) {
    each.demolish('load');
    each.advance(4);
  }
  expect(bare.report('floor1').standing).toBe(1);
  expect([-1, 1].map((side) => world.report(`floor${side}`).standing)).toEqual([standing, standing]);
  // It falls with the floor.
  expect(heightAt(world, 0.5, 0) > 3 + thickness + 0.1).toBe(standing === 1);
  expect(heapVolume(world)).toBeGreaterThan(0.99 * 1.4 * 2.56);
});

test('a blast scoops it, and loses none of it', async () => {
  const world = await heaped();
  const before = heightAt(world, 0, 0);
  world.blast({ center: [0, before, 0], radius: 2 });
  runUntil(world, 5, () => hasSettled(world));
  expect(heightAt(world, 0, 0)).toBeLessThan(before - 0.3);
  expect(heapVolume(world)).toBeCloseTo(SWOLLEN, 3);
});

test('repair takes back what the object gave, and leaves what others did', async () => {
  const world = await heaped([cube('other', [3, 0, 0], [1, 1, 1], { pieces: 8 })]);
  world.demolish('other');
  runUntil(world, 5, () => hasSettled(world));
  world.repair('block', 0.5);
  world.step();
  expect((2400 * heapVolume(world)) / 1.4 / reportMass(world.structure).heaps).toBeCloseTo(1, 2);
  world.repair('block');
  world.step();
  expect(heapVolume(world)).toBeCloseTo(1.4, 3);
  world.repair('other');
  world.step();
  expect([heapVolume(world), heightAt(world, 1.5, 0)]).toEqual([0, 0]);
});

test.each([
  ['in the air', 0.1],
  ['at rest', 4],
])('rubble %s is in saves and in checkpoints', async (_, seconds) => {
  const world = await bareWorld([BLOCK]);
  world.demolish('block');
  world.advance(seconds);
  const [save, checkpoint] = [world.saveDamage(), world.checkpoint()];
  world.advance(4);
  const [hash, profile] = [world.hash(), profileOf(world)];

  const restored = await bareWorld(world.scene);
  restored.restoreDamage(save);
  restored.advance(4);
  expect(heapVolume(restored)).toBeCloseTo(SWOLLEN, 3);
  profileOf(restored).forEach((height, at) =>
    expect(Math.abs(height - profile[at])).toBeLessThan(seconds < 1 ? 0.4 : 0.001),
  );

  world.repair('block');
  world.advance(0.1);
  world.resume(checkpoint);
  world.advance(4);
  expect([world.hash(), profileOf(world)]).toEqual([hash, profile]);
});

test('clients have the same heap, whether they joined before, during or after the fall', async () => {
  const world = await bareWorld([BLOCK]);
  const server = new DestructionServer(world);
  const clients = [];
  world.schedule({ actions: [{ at: 0.1, type: 'demolish', object: 'block' }] });
  for (const seconds of [0.4, 4, 0.5]) {
    const client = await createClient(world.scene);
    onTestFinished(() => client.dispose());
    client.connect(server.accept({ send: (message) => client.receive(message), close: expect.fail }).receive);
    clients.push(client);
    for (let frame = 0; frame < seconds * 30; frame++) for (const each of [server, ...clients]) each.advance(1 / 30);
  }
  expect(Math.max(...profileOf(world))).toBeGreaterThan(0.8);
  for (const client of clients) {
    profileOf(client).forEach((height, at) => expect(height).toBeCloseTo(profileOf(world)[at], 2));
    expect(client.hash()).toBe(world.hash());
  }
});

test('with no ruins, broken parts leave nothing', async () => {
  const world = await heaped([], { ruins: false });
  world.advance(1);
  expect(Math.max(...profileOf(world))).toBeCloseTo(0, 6);
  expect(reportMass(world.structure).heaps).toBe(0);
});

test('a heap that is 10,000 km out survives a save', async () => {
  const world = await worldOf({ spall: 1, objects: [cube('far', [1000, 0, -1e7])] });
  world.demolish('far');
  world.advance(2);
  const hash = world.hash();
  world.restoreDamage(world.saveDamage());
  expect(world.hash()).toBe(hash);
  expect(world.raycast([1000, 5, -1e7], [1000, 0, -1e7]).point[1]).toBeGreaterThan(0.05);
});
