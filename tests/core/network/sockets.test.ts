import { once } from 'node:events';
import { createServer } from 'node:http';
import { encode } from '@msgpack/msgpack';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { createClient } from '../../../core/network.ts';
import { serveWorld } from '../../../resources/multiplayer/serve.mjs';
import { cube, sceneOf, shotAt, worldOf } from '../runtime/worlds.ts';

const LEVEL = {
  rubble: { max: 10 },
  objects: [
    { id: 'p', kind: 'pillar' },
    cube('post', [3, 0, 0], [0.5, 2, 0.5], { pieces: 6 }),
    cube('cap', [3, 2, 0], [2, 0.3, 2], { pieces: 14 }),
    { id: 'drum', kind: 'barrel', position: [-3, 0, 0], fixed: true },
  ],
};

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

async function host(options?) {
  const world = await worldOf(LEVEL);
  const http = createServer().listen(0, '127.0.0.1');
  const server = serveWorld(world, http, options);
  await once(http, 'listening');
  const sockets = [];
  onTestFinished(async () => {
    for (const socket of sockets) socket.terminate();
    await once(http.close(), 'close');
  });
  const { port } = http.address();
  const open = async (headers = {}, settings = {}) => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}`, { headers, ...settings });
    sockets.push(socket);
    await once(socket, 'open');
    return socket;
  };
  const connect = async (client) => {
    const socket = await open();
    socket.on('message', (message) => client.receive(message));
    client.connect((message) => socket.send(message));
    return socket;
  };
  const join = async (scene = world.scene) => {
    const client = await createClient(scene);
    onTestFinished(() => client.dispose());
    return { client, socket: await connect(client) };
  };
  return { world, server, port, open, connect, join };
}

test("eight clients, one late and one reconnecting, end with the server's damage record", async () => {
  const { world, server, connect, join } = await host();
  const intact = world.hash();
  const players = await Promise.all(Array.from({ length: 7 }, () => join()));
  await eventually(() => expect(server.stats.clients).toBe(7));

  for (const x of [-0.225, 0.075, 0.225])
    for (let shot = 0; shot < 3; shot++) players[0].client.act({ type: 'shot', ...shotAt(x, 1.575) });
  players[1].client.act({ type: 'shot', ...shotAt(-3, 0.45) });
  await eventually(() => expect(world.stats.islands).toBe(1));
  players[2].socket.terminate();
  players[3].client.act({ type: 'blast', center: [3, 0.3, 0], radius: 0.6 });
  await eventually(() => expect(world.report('cap').standing).toBe(0));
  players.push(await join());
  await connect(players[2].client);

  await eventually(() => expect(players.map(({ client }) => client.hash())).toEqual(Array(8).fill(world.hash())));
  expect(world.hash()).not.toBe(intact);
  expect(world.report('drum').dent).toBeGreaterThan(0);
});

test('bad clients are refused, each with its reason, and a good one plays on', async () => {
  const { world, server, open, join } = await host();
  const good = await join();
  const closing = async (socket) => (await once(socket, 'close')).join(' ');
  const sending = async (message) => {
    const socket = await open();
    socket.send(message);
    return closing(socket);
  };
  const acting = async (action, times) => {
    const { client, socket } = await join();
    for (let time = 0; time < times; time++) client.act(action);
    return closing(socket);
  };

  expect(await closing((await join(await sceneOf([{ id: 'p', kind: 'pillar' }]))).socket)).toMatch(/another level/);
  expect(await sending(new Uint8Array([0xdd, 0xff, 0xff, 0xff, 0xff]))).toMatch(/malformed/);
  expect(await sending('hello')).toMatch(/malformed/);
  expect(await sending(new Uint8Array(100_000))).toMatch(/^1009/);
  expect(await sending(encode([1, { type: 'shot', ...shotAt(0, 1) }]))).toMatch(/hello must come first/);
  expect(await acting({ type: 'shot', ...shotAt(50, 9) }, 200)).toMatch(/more than 60 messages/);
  expect(await acting({ type: 'demolish', object: 'p' }, 1)).toMatch(/not allowed/);
  expect(await acting({ type: 'blast', center: [0, 0, 0], radius: 9000 }, 1)).toMatch(/not allowed/);

  good.client.act({ type: 'shot', ...shotAt(0.075, 1.575) });
  await eventually(() => expect([world.report('p').standing, good.client.hash()]).toEqual([463, world.hash()]));
  expect(server.stats.clients).toBe(1);
});

test.each(['x', 'é', '🧱'])('a reason that quotes a long id of %s closes that client alone', async (letter) => {
  const { server, join } = await host({ allows: () => true });
  const [, { client, socket }] = [await join(), await join()];
  client.act({ type: 'repair', object: letter.repeat(120) });
  const [code, reason] = await once(socket, 'close');
  expect([code, String(reason)]).toEqual([
    1008,
    expect.stringMatching(new RegExp(`no object "${letter}+\\.{3}$`, 'u')),
  ]);
  await eventually(() => expect(server.stats.clients).toBe(1));
});

test('a client that answers no ping is dropped, and one that answers stays', async () => {
  const { open } = await host({ pingSeconds: 0.2 });
  const [answering, silent] = [await open(), await open({}, { autoPong: false })];
  expect((await once(silent, 'close'))[0]).toBe(1006);
  for (let pings = 0; pings < 3; pings++) await once(answering, 'ping');
  expect(answering.readyState).toBe(WebSocket.OPEN);
});

test('a stall loses no time, and no client for what it sent meanwhile', async () => {
  const { world, server, join } = await host();
  const { client } = await join();
  await eventually(() => expect(server.stats.clients).toBe(1));
  const act = vi.spyOn(world, 'act');
  const link = { send: () => {}, close: vi.fn<(reason) => void>() };
  client.connect(server.accept(link).receive);

  // The clock jumps and then stands still, so every further tick is one that was made up.
  const [tick, stalledUntil] = [world.tick, performance.now() + 5000];
  const clock = vi.spyOn(performance, 'now').mockReturnValue(stalledUntil);
  onTestFinished(() => clock.mockRestore());
  for (let shot = 0; shot < 5 * 50; shot++) client.act({ type: 'shot', ...shotAt(50, 9) });
  expect([act.mock.calls.length, link.close.mock.calls]).toEqual([250, []]);
  await eventually(() => expect(world.tick - tick).toBeGreaterThanOrEqual(5 * 120 - 1));
});

test("only the server's own page may open a socket", async () => {
  const { port, open } = await host();
  await open({ Origin: `http://127.0.0.1:${port}` });
  await open({ Origin: `http://localhost:${port}`, Host: `localhost:${port}` });
  for (const headers of [
    { Origin: 'https://elsewhere.test' },
    { Origin: `http://127.0.0.1:${port + 1}` },
    { Origin: 'null' },
    { Origin: `http://elsewhere.test:${port}`, Host: `elsewhere.test:${port}` },
  ]) {
    await expect(open(headers)).rejects.toThrow(/403/);
  }
});
