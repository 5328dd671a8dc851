import { decode, encode } from '@msgpack/msgpack';
import { expect, onTestFinished, test } from 'vitest';
import { Random } from '../../../core/geometry/random.ts';
import { InputError } from '../../../core/index.ts';
import { createClient, DestructionServer } from '../../../core/network.ts';
import { breaksOf, cube, shotAt, worldOf } from '../runtime/worlds.ts';

const PAVILION = {
  rubble: { max: 10 },
  objects: [
    ...[-1.5, 1.5].map((x, index) => ({ id: `p${index}`, kind: 'pillar', position: [x, 0, 0] })),
    cube('roof', [0, 3, 0], [5, 0.5, 3], { pieces: 40 }),
    { id: 'bags', kind: 'sandbags', position: [0, 0, 4] },
    { id: 'bomb', kind: 'charge', position: [1.5, 1.5, 0], radius: 0.5, signal: 'go' },
  ],
};

async function linked(level) {
  const world = await worldOf(level);
  const server = new DestructionServer(world);
  const client = await createClient(world.scene);
  onTestFinished(() => client.dispose());
  const sent = [];
  const connection = server.accept({
    send: (message) => (sent.push(message), client.receive(message)),
    close: expect.fail,
  });
  client.connect(connection.receive);
  server.advance(0);
  const run = (seconds) => {
    const frames = Array.from({ length: seconds * 30 }, () => [server.advance(1 / 30), client.advance(1 / 30)]);
    return [0, 1].map((side) => frames.map((pair) => pair[side]));
  };
  return { world, server, client, sent, run };
}

const wreck = (world) => (
  world.signal('go'),
  world.blast({ center: [-1.5, 1.5, 0], radius: 0.5 }),
  world.shoot(shotAt(0.2, 0.1, 4))
);

test('a client sees every event of a collapse, makes its own rubble, and pays under 4 bytes a break', async () => {
  const { world, server, client, run } = await linked(PAVILION);
  wreck(world);
  const [served, shown] = run(8);
  const summary = (frames) =>
    frames
      .flatMap((frame) => frame.events.map((event) => `${event.type} ${event.object} ${event.part} ${event.cause}`))
      .sort();
  expect(summary(shown)).toEqual(summary(served));
  expect(shown.some((frame) => frame.addedRubble.length > 0)).toBe(true);
  expect(client.hash()).toBe(world.hash());
  expect(server.stats.breaks).toBe(breaksOf(served.flatMap((frame) => frame.events)).length);
  expect(server.stats.breaks).toBeGreaterThan(300);
  expect(server.stats.breakBytes / server.stats.breaks).toBeLessThan(4);

  const { bytes } = server.stats;
  run(1);
  expect(server.stats.bytes).toBe(bytes);
});

test('it follows repairs, removals and a restored record', async () => {
  const { world, client, run } = await linked(PAVILION);
  const saved = world.saveDamage();
  const random = new Random(3);
  for (let round = 0; round < 12; round++) {
    const object = PAVILION.objects[random.integer(0, 3)].id;
    world.blast({ center: [random.between(-2, 2), random.between(0, 3), 0], radius: 0.6 });
    run(0.2);
    if (round % 4 === 3) world.remove(object);
    else world.repair(object, round % 2 ? 1 : 0.5);
    run(0.1);
  }
  run(8);
  expect(client.hash()).toBe(world.hash());
  world.restoreDamage(saved);
  run(0.1);
  expect(client.hash()).toBe(world.hash());
});

test('a ball at rest shows to a client that joins late, and goes when a save is restored', async () => {
  const { world, server, client, run } = await linked({ objects: [cube('c', [9, 0, 0], [1, 1, 1], { pieces: 1 })] });
  const saved = world.saveDamage();
  world.throw({ from: [0, 1, 0], toward: [0, 0, 0], mass: 10, speed: 1 });
  run(8);
  const late = await createClient(world.scene);
  onTestFinished(() => late.dispose());
  late.connect(server.accept({ send: (message) => late.receive(message), close: expect.fail }).receive);
  const shown = () => (run(0.2), [client, late].map((each) => [...each.advance(0.1).balls]));
  // 10 kg of steel is a ball of 6.7 cm radius.
  const ball = [0, 0.067, 0, 0.067].map((metres) => expect.closeTo(metres, 2));
  expect(shown()).toEqual([ball, ball]);
  world.restoreDamage(saved);
  expect(shown()).toEqual([[], []]);
});

test.each([NaN, Infinity, undefined])('a client refuses to advance by %s, and goes on', async (seconds) => {
  const { client } = await linked({ objects: [] });
  expect(() => client.advance(seconds)).toThrow(/is not a time in seconds/);
  expect(client.advance(0.5).tick).toBe(60);
});

test('mangled messages are refused or harmless, in both directions', async () => {
  const { world, server, sent, run } = await linked(PAVILION);
  wreck(world);
  run(1);
  const random = new Random(9);
  const pick = (items) => items[random.integer(0, items.length - 1)];
  const mangleValue = (value) => {
    if (typeof value !== 'object' || value === null || value instanceof Uint8Array || random.next() < 0.1)
      return pick([-1, 0, 3, 1e9, 0.5, 'x', [], null]);
    const key = pick(Object.keys(value));
    return Object.assign(value, { [key]: mangleValue(value[key]) });
  };
  const mangle = (message) =>
    random.next() < 0.5
      ? message.with(random.integer(0, message.length - 1), random.integer(0, 255))
      : encode(mangleValue(decode(message)));

  const victim = await createClient(world.scene);
  onTestFinished(() => victim.dispose());
  const outcomes = new Set();
  for (let trial = 0; trial < 300; trial++) {
    try {
      victim.receive(trial % 30 === 0 ? sent[0] : mangle(sent[1 + (trial % (sent.length - 1))]));
      victim.advance(1 / 120);
      outcomes.add('taken');
    } catch (error) {
      outcomes.add(error instanceof InputError ? 'refused' : error.stack);
    }
    const connection = server.accept({ send() {}, close: () => outcomes.add('closed') });
    victim.connect((hello) => connection.receive(trial % 2 ? mangle(hello) : hello));
    connection.receive(mangle(encode([1, { type: 'shot', ...shotAt(0, 1) }])));
    connection.end();
  }
  server.advance(1 / 30);
  expect(outcomes).toEqual(new Set(['taken', 'refused', 'closed']));
});
