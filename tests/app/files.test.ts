import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { EXPECTED } from '../models/shared-models.ts';
import { launchCommand, launchEditor, scratchFolder, startEditor, type EditorApp } from './harness/editor-app.ts';
import { readLevel, sharedModel, spall, writeLevel, writeText } from './harness/files.ts';

const block = (id, x = 0) => ({ id, kind: 'block', pieces: 1, position: [x, 0, 0] });
const roof = (height) => `mtllib roof.mtl\nusemtl slate\nv 0 0 0\nv 1 0 0\nv 0 ${height} 0\nf 1 2 3\n`;

let editor: EditorApp;
let folder: string;
beforeAll(async () => {
  folder = scratchFolder();
  editor = await launchEditor({ level: writeLevel(join(folder, 'first.spall'), block('a')), size: [1000, 640] });
});
afterAll(() => editor.kill());

const ids = async () => (await editor.level()).objects.map(({ id }) => id);
const title = () => editor.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle());
const untilTitle = (wanted) => editor.until(wanted, async () => (await title()) === wanted);
const bakedObjects = () =>
  editor.read(({ useBake }) => {
    const { objects, assets } = useBake.getState().scene;
    return objects.map(({ id, bounds, asset }) => ({ id, bounds, triangles: assets[asset].triangles }));
  });

async function deleteObject(name) {
  await editor.page.getByRole('treeitem', { name, exact: true }).click();
  await editor.page.keyboard.press('Delete');
}

test('the page has no Node, no way out and no files but those that were opened', async () => {
  const { page } = editor;
  expect(await ids()).toEqual(['a']);
  expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
  const settings = await editor.inMain(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(settings).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });

  const neighbour = writeLevel(join(folder, 'neighbour.spall'));
  await expect(page.evaluate((path) => desktopHost.read(path), neighbour)).rejects.toThrow('cannot find');
  await expect(page.evaluate((path) => desktopHost.writeFile(path, new Uint8Array(1)), neighbour)).rejects.toThrow(
    'not chosen',
  );
  expect(await page.evaluate((path) => desktopHost.list(path), folder)).toEqual(['first.spall']);

  expect(await page.evaluate(() => open('samples/samples.json'))).toBeNull();
  const ranInlineScript = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    return 'ran' in window;
  });
  expect(ranInlineScript).toBe(false);
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  editor.errors.length = 0;
});

test('a second start hands its level to the first window', async () => {
  const level = writeLevel(join(folder, 'second.spall'), block('b'), block('c', 2));
  expect(spawnSync(...launchCommand({ level, profile: editor.profile })).status).toBe(0);
  await untilTitle('second – Spall');
  expect(await ids()).toEqual(['b', 'c']);
});

test('a broken file is named, and leaves the open level as it is', async () => {
  await editor.answerDialog(writeText(join(folder, 'broken.spall'), '{ "spall": 1,\n<<<<<<< HEAD\n'));
  await editor.menu('File', 'Open…');
  await editor.notice('broken.spall');
  expect(await ids()).toEqual(['b', 'c']);
});

test('a change on disk is noticed, and Save asks before it replaces it', async () => {
  const path = join(folder, 'second.spall');
  await deleteObject('b');
  await untilTitle('• second – Spall');
  writeLevel(path, block('theirs'));
  await editor.notice('second.spall has changed on disk');
  await editor.page.keyboard.press('ControlOrMeta+S');
  await editor.choose('Cancel');
  expect(readLevel(path).objects[0].id).toBe('theirs');
  await editor.page.keyboard.press('ControlOrMeta+S');
  await editor.choose('Overwrite');
  await untilTitle('second – Spall');
  expect(readLevel(path).objects.map(({ id }) => id)).toEqual(['c']);
});

test('a dropped model follows Save As and its own file, and Collect files takes it along', async () => {
  const model = writeText(join(folder, 'art/roof.obj'), roof(1));
  writeText(join(folder, 'art/roof.mtl'), 'newmtl slate\nKd 0.2 0.2 0.3\n');
  await editor.drop(model);
  await editor.choose('Import');
  await editor.saveAs(join(folder, 'levels/deep/moved.spall'));
  expect(readLevel(join(folder, 'levels/deep/moved.spall')).objects[1].source).toBe('../../art/roof.obj');
  expect((await editor.problems()).filter(({ object }) => object === 'roof-1')).toEqual([]);

  writeText(model, roof(5));
  await editor.until('the taller roof', async () => {
    const { min, max } = (await bakedObjects())[1].bounds;
    return Math.round(max[1] - min[1]) === 5;
  });

  await editor.answerDialog(join(folder, 'collected'));
  await editor.menu('File', 'Collect files…');
  await editor.notice('Collected 3 files');
  rmSync(join(folder, 'art'), { recursive: true });
  expect(readdirSync(join(folder, 'collected/models/roof'))).toEqual(['roof.mtl', 'roof.obj']);
  expect(spall('inspect', join(folder, 'collected/moved.spall')).objects['roof-1'].triangles).toBe(1);
});

test('export asks before it writes into a folder of the user’s, and never replaces a model', async () => {
  const used = join(folder, 'used.glb');
  await editor.exportTo(used);
  const bytes = readFileSync(used);
  await editor.open(
    writeLevel(join(folder, 'uses.spall'), { id: 'm', kind: 'model', source: 'used.glb' }, block('b', 9)),
  );
  await editor.answerDialog(used);
  await editor.menu('File', 'Export…');
  await editor.choose('Export…');
  await editor.notice('used.glb: is a file that this level uses');
  expect(readFileSync(used).equals(bytes)).toBe(true);

  const own = join(folder, 'own');
  writeText(join(own, 'notes.txt'), '');
  await editor.answerDialog(own);
  await editor.menu('File', 'Export…');
  await editor.page.getByRole('radio', { name: /^Pieces/ }).check();
  await editor.choose('Export…');
  await editor.choose('Cancel');
  expect(readdirSync(own)).toEqual(['notes.txt']);
});

test('a crashed bake worker is reported and replaced', async () => {
  for (const worker of editor.page.workers().filter((each) => each.url().includes('bake.worker'))) {
    await worker.evaluate(
      () => addEventListener('message', () => null.crash, { capture: true }) ?? (self.postMessage = () => {}),
    );
  }
  await deleteObject('m');
  await editor.notice('The bake worker crashed and was restarted');
  await editor.baked();
  expect((await bakedObjects()).map(({ id }) => id)).toEqual(['b']);
});

test('unsaved work outlives a kill, and closing asks to save it', async () => {
  const path = join(folder, 'uses.spall');
  const recovery = join(editor.profile, 'recovery.json');
  await editor.until('the autosave', () => existsSync(recovery));
  await editor.kill();
  expect(readLevel(path).objects).toHaveLength(2);

  editor = await startEditor({ profile: editor.profile, size: [1000, 640] });
  await editor.choose('Recover');
  await untilTitle('• uses – Spall');
  expect(await ids()).toEqual(['b']);

  await editor.requestClose();
  await editor.choose('Cancel');
  const closed = editor.app.waitForEvent('close');
  await editor.requestClose();
  await Promise.all([closed, editor.choose('Save').catch(() => {})]);
  expect(readLevel(path).objects.map(({ id }) => id)).toEqual(['b']);
  expect(existsSync(recovery)).toBe(false);
});

test('the start screen lists recent levels', async () => {
  editor = await startEditor({ profile: editor.profile, size: [1000, 640] });
  await editor.page.getByRole('button', { name: /^second/ }).click();
  await untilTitle('second – Spall');
  expect(await ids()).toEqual(['c']);
});

test('every model comes into the app whole, with its buffers and textures', async () => {
  const models = Object.keys(EXPECTED).map((id) => ({
    id,
    kind: 'model',
    source: sharedModel(id),
    pivot: 'file',
    hidden: true,
  }));
  await editor.open(writeLevel(join(folder, 'models.spall'), ...models));
  const expected = spall('inspect', join(folder, 'models.spall')).objects;
  const baked = await bakedObjects();
  expect(baked).toHaveLength(models.length);
  for (const { id, bounds, triangles } of baked) {
    expect([id, triangles]).toEqual([id, expected[id].triangles]);
    const { bbox, metresPerUnit = 1 } = EXPECTED[id];
    for (const side of ['min', 'max'])
      bounds[side].forEach((value, axis) =>
        expect([id, value]).toEqual([id, expect.closeTo(bbox[side][axis] * metresPerUnit, 4)]),
      );
  }
  const missing = (await editor.problems()).filter(({ message }) => /cannot find/.test(message));
  expect(missing).toEqual([]);
  expect(editor.errors).toEqual([]);
});

test('a page that crashes comes back, and offers the unsaved work', async () => {
  await editor.open(writeLevel(join(folder, 'last.spall'), block('a'), block('b', 2)));
  await deleteObject('a');
  await editor.until('the autosave', () => existsSync(join(editor.profile, 'recovery.json')));
  const text = await editor.inMain(async ({ BrowserWindow }) => {
    const [{ webContents }] = BrowserWindow.getAllWindows();
    const reloaded = new Promise((resume) => webContents.once('did-finish-load', resume));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await reloaded;
    for (;;) {
      const said = await webContents.executeJavaScript('document.querySelector("[role=dialog]")?.textContent');
      if (said) return said;
    }
  });
  expect(text).toContain('Spall closed before last was saved');
});
