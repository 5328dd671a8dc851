import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT_FOLDER } from '../../electron/build/build-app.ts';
import { scratchFolder } from './harness/editor-app.ts';
import { EditorPage, SOFTWARE_RENDERING } from './harness/editor-page.ts';
import { readLevel, sharedModel, spall } from './harness/files.ts';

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
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: SOFTWARE_RENDERING });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1000, height: 640 }, deviceScaleFactor: 0.5 });
  const editor = new EditorPage(page);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('dialog', (dialog) => dialog.accept('keep'));
  await page.goto(address);
  await editor.postponeIdleWork();
  await editor.started();
  expect((await editor.level()).objects).not.toEqual([]);

  const folder = scratchFolder();
  const menu = async (item) => {
    await page.getByRole('menuitem', { name: 'File' }).click();
    await page.getByRole('menuitem', { name: item }).first().click();
  };
  const pick = async (item, files) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), menu(item)]);
    await chooser.setFiles(files);
  };
  const downloaded = async (act) => {
    const [download] = await Promise.all([page.waitForEvent('download'), act()]);
    await download.saveAs(join(folder, download.suggestedFilename()));
    return join(folder, download.suggestedFilename());
  };

  await menu('New');
  await pick('Import model…', CASTLE);
  await editor.choose('Import');
  expect(await editor.problems()).toEqual([]);
  const level = await downloaded(() => menu('Save'));
  expect(readLevel(level).objects).toMatchObject([{ kind: 'model' }]);

  const collected = unzipSync(readFileSync(await downloaded(() => menu('Collect files…'))));
  expect(Object.keys(collected)).toHaveLength(1 + CASTLE.length);

  await menu('New');
  await pick('Open…', [join(folder, 'keep.zip')]);
  await editor.waitFor(({ useDocument }) => useDocument.getState().level.objects.length === 1);
  expect(await editor.problems()).toEqual([]);

  await menu('Export…');
  const exported = await downloaded(() => editor.choose('Export…'));
  expect(spall('inspect', exported).objects).toMatchObject({ [readLevel(level).objects[0].id]: { triangles: 5659 } });

  await editor.choose('Done');
  await menu('Export…');
  await page.getByRole('radio', { name: /Web game/ }).check();
  const game = unzipSync(readFileSync(await downloaded(() => editor.choose('Export…'))));
  const script = join(PROJECT_FOLDER, 'resources/web-game/built/game.js');
  expect(readFileSync(script).equals(game['game.js'])).toBe(true);
  expect(readFileSync(exported).equals(game['level.glb'])).toBe(true);
  expect(requests.filter((url) => !url.startsWith(address) && !/^(blob|data):/.test(url))).toEqual([]);
  expect(editor.errors).toEqual([]);
});
