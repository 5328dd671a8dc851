import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createWorld, InputError, loadScene } from '../../core/headless.ts';
import { createWorkerWorld, serveWorld } from '../../core/worker.ts';
import { scratchFolder } from '../fixtures/recipes.ts';
import { cube, sceneOf } from './runtime/worlds.ts';

const WORKER = `
  import { parentPort } from 'node:worker_threads';
  import { serveWorld } from '../../core/worker.ts';
  let [last, disposed] = [undefined, 0];
  serveWorld({
    port: parentPort,
    commands(world) {
      const advance = world.advance.bind(world);
      world.advance = (seconds) => (last = advance(seconds));
      return {
        partsLeftBehind: () => last.parts.length,
        disposed: () => disposed,
        dispose: () => disposed++,
        crash: () => new Promise(() => setTimeout(() => { throw new Error('out of order'); })),
      };
    },
  });`;

const folder = scratchFolder('worker');
const fixture = (name) => readFileSync(join(import.meta.dirname, '../fixtures/format-1', name));
const ROW = [cube('pane', [0, 0, 2], [2, 2, 0.02], { material: 'glass' }), cube('block', [0, 0, 0], [2, 2, 1])];
let worker;
const start = (scene) => createWorkerWorld<any>(worker, scene, { warmUp: false });

beforeAll(async () => {
  const outfile = join(folder, 'worker.mjs');
  const stdin = { contents: WORKER, resolveDir: folder };
  await build({ stdin, outfile, bundle: true, format: 'esm', packages: 'external', external: ['*/bake.ts'] });
  worker = new Worker(outfile);
});

afterAll(async () => {
  await worker.terminate();
  rmSync(folder, { recursive: true });
});

test('a world of all four techniques gives the same frames and hash in a worker, also after a rewind', async () => {
  const scene = await loadScene(fixture('scene.glb'));
  const [far, near] = await Promise.all([start(scene), createWorld(scene, { warmUp: false })]);
  for (const world of [far, near]) world.schedule(JSON.parse(fixture('script.json').toString()));
  const checkpoint = far.checkpoint();
  let parts = 0;
  for (let frame = 0; frame < 8; frame++) {
    const expected = near.advance(0.1);
    expect(await far.advance(0.1)).toEqual(structuredClone(expected));
    parts += expected.parts.length;
    // A buffer that was handed over is empty where it came from.
    expect(await far.commands.partsLeftBehind()).toBe(0);
  }
  expect(parts).toBeGreaterThan(0);
  expect([far.tick, far.stats, await far.hash()]).toEqual([near.tick, near.stats, near.hash()]);
  const box = { min: [-9, -1, -9], max: [9, 9, 9] } as const;
  for (const _ of ['once', 'again']) expect(await far.collisionGeometry(box)).toEqual(near.collisionGeometry(box));
  expect(await far.saveDamage()).toEqual(near.saveDamage());

  await far.resume(await checkpoint);
  expect(far.tick).toBe(0);
  while (far.tick < near.tick) await far.step();
  expect(await far.hash()).toBe(near.hash());
  near.dispose();
  await far.dispose();
});

test('rays keep their filter and range, and a walker walks and teleports', async () => {
  const world = await start(await sceneOf(ROW));
  const cast = (options?) => world.raycast([0, 1, 5], [0, 1, 4], options);
  const filter = ({ material }) => material !== 'glass';
  expect(await cast()).toMatchObject({ object: 'pane' });
  expect(await cast({ filter })).toMatchObject({ object: 'block', distance: expect.closeTo(4.5) });
  expect([await cast({ filter, maxDistance: 4.4 }), await cast({ maxDistance: 2 })]).toEqual([undefined, undefined]);

  const walker = await world.createWalker([0, 0, 4]);
  for (let move = 0; move < 20; move++) await walker.move({ velocity: [0, 0, -4] }, 0.05);
  expect([walker.position[2], walker.grounded]).toEqual([expect.closeTo(2.31, 1), true]);
  const late = walker.move({ velocity: [0, 0, 0] }, 0.05);
  walker.position = [9, 0, 9];
  await late;
  await walker.move({ velocity: [2, 0, 0] }, 0.1);
  expect(walker.eyes).toEqual([9.2, 1.65, 9].map((value) => expect.closeTo(value, 1)));
  await world.dispose();
  await walker.dispose();
});

test('bad input is an InputError, and harms neither that world nor another in the worker', async () => {
  const scene = await sceneOf(ROW);
  const [world, other] = await Promise.all([start(scene), start(scene)]);
  const refused = async (call, message) => {
    const error = await call.catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  };
  await refused(world.remove('blok'), /blok/);
  await refused(world.advance(NaN), /not a time/);
  await refused(world.restoreDamage(new Uint8Array(9)), /damage/);
  await refused(world.commands.fly(), /none named "fly"/);
  await refused(createWorkerWorld(worker, scene, { rapier: 'fast' as any }), /no build named "fast"/);
  await refused(createWorkerWorld(worker, scene, { sharedWorld: {} } as any), /^sharedWorld: this cannot be sent/);
  expect(() => serveWorld()).toThrow(/parentPort/);

  void world.remove('block');
  expect((await world.advance(0.1)).events).toMatchObject([{ type: 'remove', object: 'block' }]);
  const disposed = await other.commands.disposed();
  await Promise.all([world.dispose(), world.dispose()]);
  await refused(world.hash(), /disposed/);
  expect([await other.commands.disposed(), (await other.report('block')).standing]).toEqual([disposed + 1, 1]);
});

test('no call is left waiting on a worker that has died', async () => {
  const scene = await sceneOf(ROW);
  const world = await start(scene);
  for (const call of [() => world.commands.crash(), () => world.hash(), () => start(scene)])
    await expect(call()).rejects.toMatchObject({ name: 'WorkerCrash', message: 'out of order' });
  await world.dispose();
});
