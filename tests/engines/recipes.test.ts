import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { countSounds } from '../app/harness/count-sounds.ts';
import { spall, writeLevel, writeText } from '../app/harness/files.ts';
import { ENTRY_ALIASES, scratchFolder, writeRecipes } from '../fixtures/recipes.ts';
import { launchChromium } from './browser.ts';

const SHOT = { type: 'shot', from: [0.07, 1.42, 5], toward: [0.07, 1.42, 0] };

const PAGE = `
  import { loadScene } from 'spall';
  import { PerspectiveCamera } from 'three';
  import { createSound } from './sound.js';
  import { startInWorker } from './threaded.js';

  const baked = await loadScene(await (await fetch('level.glb')).arrayBuffer());
  const context = new AudioContext();
  const { hear } = createSound(baked, new PerspectiveCamera(), context);
  const frames = [];
  const game = await startInWorker(baked, (frame) => (frames.push(frame), hear(frame)));
  globalThis.game = { ...game, frames, context };`;

declare const game: any, soundsStarted: number;

test('the recipes for a worker and for sound, built by Vite, play a shot that is heard', async () => {
  const root = scratchFolder('recipes');
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeRecipes(root);
  writeText(join(root, 'page.js'), PAGE);
  writeText(join(root, 'index.html'), '<script type="module" src="page.js"></script>');
  const rolldownOptions = { external: /\/bake\.ts$/ };
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: ENTRY_ALIASES },
    worker: { format: 'es', rolldownOptions },
    build: { minify: false, reportCompressedSize: false, rolldownOptions },
  });
  const level = writeLevel(join(root, 'level.spall'), { id: 'p', kind: 'pillar' });
  spall('export', level, '-o', join(root, 'dist/level.glb'));
  const script = writeText(join(root, 'shot.json'), JSON.stringify({ seconds: 0.2, actions: [{ at: 0, ...SHOT }] }));

  const files = createServer(sirv(join(root, 'dist')));
  await once(files.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchChromium();
  onTestFinished(() => browser.close().then(() => void files.close()));
  const tab = await browser.newPage();
  await tab.goto(`http://127.0.0.1:${(files.address() as any).port}/`);
  await tab.waitForFunction(() => 'game' in globalThis, undefined, { timeout: 60_000 });
  await tab.evaluate(countSounds);
  await tab.mouse.click(10, 10);
  await tab.waitForFunction(() => game.context.state === 'running');

  const played = await tab.evaluate(async (shot) => {
    game.world.act(shot);
    // The second comes while the worker is busy, so its time waits for the third.
    await Promise.all([game.update(0.1), game.update(0.05)]);
    await game.update(0.05);
    const refusal = await game.world.remove('q').catch(({ name }) => name);
    return { frames: game.frames.length, hash: await game.world.hash(), isHeard: soundsStarted > 0, refusal };
  }, SHOT);
  const { hash } = spall('play', level, '--script', script);
  expect(played).toEqual({ frames: 2, hash, isHeard: true, refusal: 'InputError' });
  expect(tab.workers()).toHaveLength(1);
});
