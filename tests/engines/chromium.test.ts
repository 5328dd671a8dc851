import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import sirv from 'sirv';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { PROJECT_FOLDER } from '../../electron/build/build-app.ts';
import { spall, writeLevel, writeText } from '../app/harness/files.ts';
import { countSounds } from '../app/harness/count-sounds.ts';
import { launchChromium } from './browser.ts';

declare const game: any, page: any;

const MARKUP = '<img src=x onerror="alert(1)">&amp;';
const PILLAR = { id: 'p', kind: 'pillar', name: MARKUP };
/** It faces -x. The pillar is 6 m ahead, and a trigger on the way sets off a charge in the block. */
const RANGE = [
  PILLAR,
  { id: 'start', kind: 'marker', position: [6, 0, 0.07], rotation: [0, 90, 0] },
  { id: 'wire', kind: 'trigger', position: [3, 0, 0], signal: 'boom' },
  { id: 'mine', kind: 'charge', position: [0, 0.5, -8], radius: 1.5, signal: 'boom' },
  { id: 'crate', kind: 'block', position: [0, 0, -8], pieces: 4 },
];

const folder = mkdtempSync(join(tmpdir(), 'spall é '));
const files = createServer(sirv(folder, { dev: true }));
let browser, site;

beforeAll(async () => {
  await once(files.listen(0, '127.0.0.1'), 'listening');
  site = `http://127.0.0.1:${(files.address() as any).port}/`;
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  files.close();
  rmSync(folder, { recursive: true });
});

async function open(address) {
  const tab = await browser.newPage({ viewport: { width: 400, height: 300 }, deviceScaleFactor: 0.5 });
  onTestFinished(() => tab.close());
  tab.setDefaultTimeout(60_000);
  const [errors, requests]: string[][] = [[], []];
  tab.on('pageerror', (error) => errors.push(error.message));
  tab.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  tab.on('request', (request) => requests.push(request.url()));
  await tab.goto(address);
  return {
    tab,
    errors,
    requests,
    choose: (name) => tab.getByRole('button', { name }).click(),
    status: (text) => tab.getByRole('status').filter({ hasText: text }).textContent(),
    hash: () => tab.evaluate(() => game.session.world.hash()),
    standing: (id, least, most = least) =>
      expect
        .poll(() => tab.evaluate(async (id) => (await game.session.world.report(id)).standing, id), { timeout: 60_000 })
        .toSatisfy((standing: number) => standing >= least && standing <= most),
    fire: async (weapon) => {
      await tab.keyboard.press(weapon);
      await tab.waitForFunction(() => game.isLoaded);
      await tab.keyboard.press('f');
    },
  };
}

test('the exported game walks, triggers, shoots, blasts and repairs, from its own files alone', async () => {
  const level = writeLevel(join(folder, `${MARKUP}.spall`), ...RANGE);
  for (const name of ['my game', 'again']) spall('export', level, '--target', 'web', '-o', join(folder, name));
  const contents = (name) =>
    readdirSync(join(folder, name)).map((file) => [file, readFileSync(join(folder, name, file), 'base64')]);
  expect(contents('again')).toEqual(contents('my game'));

  const { tab, errors, requests, choose, standing, fire } = await open(`${site}my game/`);
  await tab.evaluate(countSounds);
  await choose('Play');
  await tab.locator('#target').filter({ hasText: MARKUP }).waitFor();
  expect([await tab.title(), await tab.locator('h1').textContent(), await tab.locator('img').count()]).toEqual([
    MARKUP,
    MARKUP,
    0,
  ]);

  await fire('1');
  await standing('p', 460, 463);
  await fire('3');
  await standing('p', 464);
  await standing('crate', 4);

  await tab.keyboard.down('w');
  await standing('crate', 0);
  await tab.waitForFunction(() => game.player.walker.position[0] < 0.7);
  const tick = await tab.evaluate(() => game.session.world.tick);
  await tab.waitForFunction((tick) => game.session.world.tick > tick + 30, tick);
  await tab.keyboard.up('w');
  // The pillar's face and the walker's radius are 0.3 m each.
  expect((await tab.evaluate(() => game.player.walker.position))[0]).toBeCloseTo(0.6, 1);

  await fire('2');
  await standing('p', 0, 200);
  await tab.waitForFunction(() => (globalThis as any).soundsStarted > 1);
  await tab.getByText(/^[0-4]?\d %$/).waitFor();
  await tab.keyboard.press('Escape');
  await choose('Start again');
  await standing('p', 464);

  await tab.keyboard.press('Escape');
  const picture = () => tab.evaluate(() => (game.update(0), document.querySelector('canvas').toDataURL()));
  const plain = await picture();
  await tab.getByLabel('Quality').selectOption('High');
  expect(await picture()).not.toBe(plain);
  expect(await tab.evaluate(() => localStorage.getItem('spall.quality'))).toBe('high');

  expect(tab.workers().map((worker) => worker.url())).toEqual([`${site}my%20game/world.js`]);
  expect(requests.filter((url) => !url.startsWith(`${site}my%20game/`))).toEqual([]);
  expect(errors).toEqual([]);
});

test('a take of all four techniques ends in the game with the hash of spall play', async () => {
  const [level, script] = ['level.spall', 'script.json'].map((name) =>
    join(PROJECT_FOLDER, 'tests/fixtures/format-1', name),
  );
  spall('export', level, '--target', 'web', '--take', script, '-o', join(folder, 'take'));
  const { tab, errors, choose, status } = await open(`${site}take/`);
  await choose('Watch the take');
  expect(await status('Hash')).toBe(`The take has ended. Hash: ${spall('play', level, '--script', script).hash}`);
  expect(errors).toEqual([]);

  // A game whose world has gone says so, and a click does not hide that.
  await tab.evaluate(() => game.session.world.dispose());
  await tab.getByRole('alert').filter({ hasText: 'disposed' }).waitFor();
  await tab.waitForFunction(() => !document.pointerLockElement);
  await tab.locator('canvas').dispatchEvent('click');
  expect(await tab.getByRole('alert').isVisible()).toBe(true);
});

test('the Fiber component draws, breaks, pauses and cleans up under StrictMode', async () => {
  const at = (name) => join(folder, 'fiber', name);
  spall('export', writeLevel(at('level.spall'), PILLAR), '-o', at('level.glb'));
  writeText(
    at('index.html'),
    '<link rel="icon" href="data:,"><main style="height: 200px"></main><script type="module" src="page.js"></script>',
  );
  const entry = join(import.meta.dirname, 'fiber-page.tsx');
  await build({
    entryPoints: [entry],
    outfile: at('page.js'),
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
    external: ['*/bake.ts'],
  });

  const { tab, errors } = await open(`${site}fiber/`);
  await tab.waitForFunction(() => 'page' in globalThis);
  // Fiber's root is not strict itself, so React doubles effects only for what is mounted after it.
  await tab.evaluate(() => page.render(undefined));
  await tab.waitForFunction(() => 'three' in page);
  await tab.evaluate(() => page.render({}));
  await tab.waitForFunction(() => page.world.current?.tick > 0 && page.opacity() === 255);
  expect.soft(await tab.evaluate(() => page.disposed)).toBe(1);

  await tab.evaluate(() => page.world.current.remove('p'));
  await tab.waitForFunction(() => page.opacity() === 0);
  expect(await tab.evaluate(() => page.events)).toMatchObject([{ type: 'remove', object: 'p', standing: 0 }]);

  await tab.evaluate(() => page.render({ speed: 0 }, 1));
  await tab.waitForFunction(() => page.opacity() === 255);
  expect(await tab.evaluate(() => page.world.current.tick)).toBe(0);

  await tab.evaluate(() => page.render(undefined));
  await tab.waitForFunction(() => page.world.current === null);
  expect.soft(await tab.evaluate(() => [page.disposed, page.three.gl.info.memory.geometries])).toEqual([4, 0]);
  expect(errors).toEqual([]);

  await tab.evaluate(() =>
    page.render({ rapier: { version() {}, init: () => Promise.reject(new Error('no physics')) } }),
  );
  expect(await tab.getByRole('alert').textContent()).toBe('Error: no physics');
});

const SERVER = join(PROJECT_FOLDER, 'resources/multiplayer/server.mjs');

async function startServer(...args) {
  const env = { ...process.env, INIT_CWD: folder };
  const server = spawn(process.execPath, [SERVER, ...args], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void server.kill());
  let said = '';
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false }))
    if ((said += chunk).includes('Ctrl+C')) break;
  return { server, address: new URL(/http:\S+/.exec(said)![0]) };
}

test('two pages share a world, and find their server again', async () => {
  writeLevel(join(folder, 'shared.spall'), ...RANGE);
  const { server, address } = await startServer('shared.spall', '--port', '0');
  expect(address.hostname).toBe('127.0.0.1');
  const first = await open(address.href);
  await first.status('Connected');
  const intact = await first.hash();
  await first.choose('Play');
  await first.fire('1');
  await first.standing('p', 460, 463);

  const late = await open(address.href);
  await late.status('Connected');
  expect(await late.hash()).toBe(await first.hash());
  await late.choose('Play');
  await late.fire('3');
  await first.standing('p', 464);
  await late.fire('2');
  await first.standing('p', 0, 200);
  expect([...first.errors, ...late.errors]).toEqual([]);

  await Promise.all([once(server, 'exit'), server.kill(), first.status('No connection'), late.status('No connection')]);
  await startServer('shared.spall', '--port', address.port);
  for (const { status, hash } of [first, late]) {
    await status('Connected');
    expect(await hash()).toBe(intact);
  }
});

test('the server explains a missing level, a bad port and a port in use', () => {
  const level = writeLevel(join(folder, 'empty.spall'));
  const run = (...args) => {
    const { status, stderr } = spawnSync(process.execPath, [SERVER, ...args], { encoding: 'utf8', timeout: 60_000 });
    return `${status} ${stderr}`;
  };
  expect(run('nowhere.spall')).toMatch(/^1 error: .*nowhere\.spall: there is no such file.*\n$/);
  expect(run('--port', 'eighty')).toMatch(/^2 error: .*from 0 to 65535.*\n$/);
  expect(run(level, '--port', new URL(site).port)).toMatch(/^1 error: .*in use.*\n$/);
});
