import { expect, onTestFinished, test } from 'vitest';
import { createClient, DestructionServer } from '../../../core/network.ts';
import { bareWorld } from './trials.ts';
import { collapsesOf, cube } from './worlds.ts';

/** A cubic metre of concrete weighs 23.5 kN. */
const hanging = (kind, strength) => [
  cube('load', [0, 2, 0], [1, 1, 1], { fixed: false }),
  cube('beam', [0, 5, 0], [1, 1, 1], { unbreakable: true }),
  { id: 'rock', kind: 'anchor', position: [0, 5.5, 0] },
  { id: 'j', kind, a: 'load', b: 'beam', position: [0, 3, 0], strength },
];
const heightOf = (world) => world.report('load').center[1];

test.each([
  ['rope', 21_000, 0.5],
  ['rope', 26_000, 2.5],
  ['hinge', 21_000, 0.5],
  ['hinge', 26_000, 2.5],
])('23.5 kN on a %s of %i N ends at %f m', async (kind, strength, height) => {
  const world = await bareWorld(hanging(kind, strength));
  world.advance(3);
  expect(heightOf(world)).toBeCloseTo(height, 1);
});

test.each([
  [21_000, 0.5],
  [26_000, 2.5],
])('a rope of %i N is as it was after a save, a checkpoint and a late join', async (strength, height) => {
  const world = await bareWorld(hanging('rope', strength));
  const server = new DestructionServer(world);
  for (let frame = 0; frame < 30; frame++) server.advance(0.1);
  const [restored, resumed] = [await bareWorld(world.scene), await bareWorld(world.scene)];
  restored.restoreDamage(world.saveDamage());
  resumed.resume(world.checkpoint());
  for (const other of [restored, resumed]) {
    expect(other.hash()).toBe(world.hash());
    other.advance(1);
    expect(heightOf(other)).toBeCloseTo(height, 1);
  }
  const client = await createClient(world.scene, { warmUp: false });
  onTestFinished(() => client.dispose());
  client.connect(server.accept({ send: (message) => client.receive(message), close: expect.fail }).receive);
  server.advance(0);
  for (let frame = 0; frame < 10; frame++) client.advance(0.1);
  expect(client.hash()).toBe(world.hash());
});

test.each([
  [-1, -1],
  [1, 0],
])('a door that opens from 0 to 90°, pushed along z by %i, ends with its middle at z = %i', async (way, z) => {
  const world = await bareWorld([
    cube('door', [1, 0.1, 0], [2, 1, 0.1], { fixed: false, material: 'wood' }),
    { id: 'j', kind: 'hinge', a: 'door', position: [0, 0.6, 0], limits: [0, 90] },
  ]);
  world.push({ point: [1.8, 0.6, 0], force: [-50 * Number(way < 0), 0, 200 * way], seconds: 4 });
  world.advance(3.5);
  // A quarter turn about y takes +x to -z.
  expect(world.report('door').center[2]).toBeCloseTo(z, 1);
});

test.each(['hinge', 'rope'])('a fixed block that hangs on a %s starts with no collapse', async (kind) => {
  const [load, ...rest] = hanging(kind, undefined);
  const world = await bareWorld([{ ...load, fixed: true }, ...rest, cube('stray', [5, 2, 0])]);
  expect(collapsesOf(world.advance(1).events).map(({ object }) => object)).toEqual(['stray']);
  expect(heightOf(world)).toBeCloseTo(2.5, 1);
});

/** A flap that lies on a slab, and is hinged on a strip along its edge, with which it overlaps. */
const flapOnSlab = (fixed) => [
  { id: 'base', kind: 'group', fixed },
  cube('slab', [0, 0, 0], [3, 0.5, 2], { parent: 'base' }),
  cube('strip', [-0.5, 0.5, 0], [0.2, 0.4, 1], { parent: 'base' }),
  cube('flap', [0, 0.8, 0], [1, 0.04, 1], { fixed: false, material: 'wood' }),
  { id: 'j', kind: 'hinge', a: 'flap', b: 'strip', position: [-0.5, 0.82, 0], rotation: [90, 0, 0] },
];

test.each([true, false])('a flap passes through its frame, and not the slab under that: fixed %s', async (fixed) => {
  const world = await bareWorld(flapOnSlab(fixed));
  world.advance(0.1);
  const resumed = await bareWorld(world.scene);
  resumed.resume(world.checkpoint());
  for (const each of [world, resumed]) each.advance(2);
  expect(world.report('flap').bounds.min[1]).toBeCloseTo(0.5, 2);
  expect(world.report('slab').center[1]).toBeCloseTo(0.25, 2);
  expect(resumed.hash()).toBe(world.hash());
});

test('a door whose hinge has torn no longer passes through its frame', async () => {
  const world = await bareWorld([
    cube('frame', [0, 0, 0], [2, 1, 2]),
    cube('door', [0, 1.05, 0], [1, 0.1, 1], { fixed: false }),
    { id: 'j', kind: 'hinge', a: 'door', b: 'frame', position: [0, 1.05, 0], strength: 100 },
  ]);
  world.advance(2);
  expect(world.report('door').bounds.min[1]).toBeCloseTo(1, 2);
});

test.each([-1, 1])(
  'a leaf that is hinged on the face of a whole wall stops at it, when pushed along %i',
  async (way) => {
    const world = await bareWorld([
      cube('wall', [0, 0, -0.15], [6, 3, 0.3]),
      cube('leaf', [0, 0.5, 0.52], [0.04, 2, 1], { fixed: false, material: 'wood' }),
      { id: 'j', kind: 'hinge', a: 'leaf', b: 'wall', position: [0, 1.5, 0.02] },
    ]);
    world.act({ type: 'push', point: [0, 1.5, 0.9], force: [30 * way, 0, -30], seconds: 3 });
    world.advance(3);
    const [x, , z] = world.report('leaf').center;
    expect([x, z]).toEqual([expect.closeTo(0.5 * way, 1), expect.closeTo(0.02, 1)]);
  },
);

test('with more hinges than collision groups, a wall of flaps stays solid, and no flap passes through another frame', async () => {
  const flap = (id, x, y, b) => [
    cube(id, [x, y, 0.65], [0.3, 0.02, 1], { fixed: false, material: 'wood' }),
    { id: `${id} hinge`, kind: 'hinge', a: id, b, position: [x, y, 0.15], rotation: [0, 0, 90] },
  ];
  const many = Array.from({ length: 16 }, (_, at) => flap(`flap ${at}`, at - 8, 2, 'wall')).flat();
  const world = await bareWorld([
    cube('wall', [0, 0, 0], [20, 3, 0.3]),
    cube('crate', [0, 3.2, 0], [0.2, 0.2, 0.2], { fixed: false, material: 'wood' }),
    ...many,
    // This one falls on the wall's top from behind it.
    cube('post', [9, 0, -0.8], [0.3, 3.5, 0.1]),
    cube('lid', [9, 3.3, -0.25], [0.3, 0.04, 1], { fixed: false, material: 'wood' }),
    { id: 'j', kind: 'hinge', a: 'lid', b: 'post', position: [9, 3.3, -0.75], rotation: [0, 0, 90] },
  ]);
  world.advance(1.5);
  expect(world.report('crate').bounds.min[1]).toBeCloseTo(3, 1);
  expect(world.report('lid').center[1]).toBeGreaterThan(3);
});
