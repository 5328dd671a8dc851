import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { APP_FOLDER, PROJECT_FOLDER } from '../../electron/build/build-app.ts';
import { serveToBrowser } from '../../electron/build/serve-to-browser.ts';
import { scratchFolder } from './harness/editor-app.ts';
import { EditorTab, launchBrowser } from './harness/editor-tab.ts';
import { sharedModel, spall, unpack, writeLevel, writeText } from './harness/files.ts';

const CASTLE = ['building_castle_red.gltf', 'building_castle_red.bin', 'hexagons_medieval.png'].map((name) =>
  sharedModel(`buildings/castle/${name}`),
);

async function startWithoutElectron(): Promise<string> {
  const env = { ...process.env, ELECTRON_OVERRIDE_DIST_PATH: scratchFolder(), SPALL_APP_FOLDER: scratchFolder() };
  const start = spawn(process.execPath, ['--import', 'tsx', 'electron/build/start.ts'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void start.kill());
  let said = '';
  for await (const chunk of start.stdout.iterator({ destroyOnReturn: false }))
    if ((said += chunk).includes('Ctrl+C')) break;
  expect(said).toContain("Electron's runtime could not be downloaded");
  return /http:\/\/127\.0\.0\.1:\d+\//.exec(said)![0];
}

test('without Electron, npm start serves an editor that imports, saves, opens and exports', async () => {
  const address = await startWithoutElectron();
  expect((await fetch(`${address}skirmish/package.json`)).status, 'an example game is no part of it').toBe(404);
  const browser = await launchBrowser();
  const requests: string[] = [];
  browser.on('request', (request) => requests.push(request.url()));
  const editor = await EditorTab.open(browser, address);
  await editor.started();
  // No other test opens the town, which only a first start does.
  await editor.titled('town');
  expect(await editor.problems()).toEqual([]);
  expect(await editor.read(({ useBake }) => useBake.getState().scene.partCount)).toBeGreaterThan(20_000);
  const menu = (item) => editor.menu('File', item);

  await menu('New');
  await editor.pick(CASTLE, () => menu('Import model…'));
  await editor.choose('Import');
  await editor.waitFor(({ useDocument }) => useDocument.getState().level.objects.length === 1);
  expect(await editor.problems()).toEqual([]);
  const castle = { [(await editor.level()).objects[0].id]: { triangles: 5659 } };
  const saved = unpack(await editor.downloaded(() => menu('Save')));
  expect(spall('inspect', join(saved, 'level.spall')).objects).toMatchObject(castle);

  const collected = await editor.downloaded(() => menu('Collect files…'));
  expect(Object.keys(unzipSync(readFileSync(collected)))).toHaveLength(1 + CASTLE.length);

  await menu('New');
  await editor.pick([collected], () => menu('Open…'));
  await editor.waitFor(({ useDocument }) => useDocument.getState().level.objects.length === 1);
  expect(await editor.problems()).toEqual([]);

  await menu('Export…');
  const exported = await editor.downloaded(() => editor.choose('Export…'));
  expect(spall('inspect', exported).objects).toMatchObject(castle);

  await editor.choose('Done');
  await menu('Export…');
  await editor.page.getByRole('radio', { name: /Web game/ }).check();
  const game = unzipSync(readFileSync(await editor.downloaded(() => editor.choose('Export…'))));
  const script = join(PROJECT_FOLDER, 'resources/web-game/built/game.js');
  expect(readFileSync(script).equals(game['game.js'])).toBe(true);
  expect(readFileSync(exported).equals(game['level.glb'])).toBe(true);
  expect(requests.filter((url) => !url.startsWith(address) && !/^(blob|data):/.test(url))).toEqual([]);
  expect(editor.errors).toEqual([]);
});

const pyramid = (height) => `v 0 0 0\nv 1 0 0\nv 0 ${height} 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n`;

/** Runs in the page. The databases, stores, keys and records are those of release 0.1. */
async function storeAsReleased([files, values]) {
  const fill = (database, store, entries) =>
    new Promise((done) => {
      const opening = indexedDB.open(database);
      opening.onupgradeneeded = () => opening.result.createObjectStore(store);
      opening.onsuccess = () => {
        const writing = opening.result.transaction(store, 'readwrite');
        for (const [key, value] of entries) writing.objectStore(store).put(value, key);
        writing.oncomplete = done;
      };
    });
  const records = Object.entries<string>(files).map(([path, text]) => [
    path,
    { content: new File([text], 'picked'), version: 'v' },
  ]);
  await fill('spall-files', 'files', records);
  await fill('keyval-store', 'keyval', Object.entries(values));
}

test('tabs recover what release 0.1 kept, keep their work apart, and replace nothing that is stored', async () => {
  const { server, address } = await serveToBrowser(APP_FOLDER, 0);
  onTestFinished(() => void server.close());
  const browser = await launchBrowser();
  const text = (...ids) =>
    JSON.stringify({
      spall: 1,
      objects: [{ id: 'm', kind: 'model', source: 'model/model.obj' }, ...ids.map((id) => ({ id, kind: 'marker' }))],
    });
  const hall = '/browser/hall.spall';
  const recovery = { path: hall, name: 'hall', folder: '/browser', diskVersion: 'v', text: text('unsaved'), time: 1 };
  const { page } = await EditorTab.open(browser, `${address}samples/samples.json`);
  await page.evaluate(storeAsReleased, [
    { [hall]: text(), '/browser/model/model.obj': pyramid(2) },
    { recent: [hall], recovery },
  ]);
  const content = async (tab) => {
    expect(await tab.problems()).toEqual([]);
    const heights = await tab.read(({ useBake }) =>
      useBake.getState().scene.objects.map(({ bounds }) => bounds.max[1]),
    );
    return [(await tab.level()).objects.map(({ id }) => id).join(), ...heights];
  };

  const first = await EditorTab.open(browser, address);
  await first.choose('Recover');
  await first.titled('• hall');
  await first.showScene(false);
  expect(await content(first)).toEqual(['m,unsaved', 2]);

  const second = await EditorTab.open(browser, address);
  await second.showScene(false);
  await second.page.getByRole('button', { name: /^hall/ }).click();
  await second.titled('hall');
  const folder = scratchFolder();
  await second.pick([writeText(join(folder, 'hall.spall'), '{ "spall": 1, "obj')], () => second.menu('File', 'Open…'));
  await second.notice('hall.spall');
  await second.drop(writeText(join(folder, 'model.obj'), pyramid(5)));
  await second.choose('Import');
  await second.titled('• hall');
  await second.downloaded(() => second.menu('File', 'Save as…'));
  expect(await content(second)).toEqual(['m,model-1', 2, 5]);
  await second.drop(writeLevel(join(folder, 'hall.spall')));
  await second.titled('hall-2');
  await second.page.close();

  await first.page.reload();
  await first.choose('Recover');
  await first.titled('• hall');
  await first.showScene(false);
  expect(await content(first)).toEqual(['m,unsaved', 2]);
  await first.downloaded(() => first.menu('File', 'Save'));
  expect([await first.page.title(), first.errors, second.errors]).toEqual(['hall – Spall', [], []]);
});
