import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchEditor, scratchFolder, type EditorApp } from './harness/editor-app.ts';
import { writeLevel } from './harness/files.ts';

let editor: EditorApp;
beforeAll(async () => {
  const level = writeLevel(join(scratchFolder(), 'range.spall'), {
    id: 'wall',
    kind: 'block',
    size: [3, 2, 0.3],
    pieces: 12,
  });
  editor = await launchEditor({ level, size: [1000, 640], sharp: true });
});
afterAll(() => editor.kill());

const press = (key) => editor.page.keyboard.press(key);
const worldTick = () =>
  editor.read(({ playThread }) => playThread.call(async (api) => Math.round((await api.script()).seconds * 120)));
const standing = () =>
  editor.read(({ playThread }) => playThread.call(async (api) => (await api.report('wall')).standing));

test('a paused world moves one tick at a time, and an edited tool goes into the take', async () => {
  await editor.play();
  await press('P');
  await editor.drawn();
  const paused = await worldTick();

  await press('3');
  await editor.page.getByRole('button', { name: 'Grenade settings' }).click();
  await editor.page.getByRole('dialog').getByLabel('Radius', { exact: true }).fill('5');
  await press('Enter');
  await editor.page.getByRole('button', { name: 'Grenade settings' }).click();
  await editor.clickAt([0, 1, 0.15]);
  expect([await worldTick(), await standing()]).toEqual([paused, 12]);

  await press('.');
  await editor.waitFor(({ useReadout }, tick) => useReadout.getState().tick > tick, paused);
  expect([await worldTick(), await standing()]).toEqual([paused + 1, 0]);
  await press('P');
  await editor.runFor(0.7);
  await editor.stop();
  const take = await editor.read(({ usePlay }) => usePlay.getState().take);
  expect(take.actions).toMatchObject([{ type: 'blast', radius: 5, at: paused / 120 }]);
});

test('the last take replays', async () => {
  await press('Shift+F5');
  await editor.waitFor(({ usePlay }) => usePlay.getState().status === 'playing');
  await editor.until('the blast', async () => (await standing()) === 0);
  expect(editor.errors).toEqual([]);
});

test('the timeline scrubs back to before the blast', async () => {
  await editor.page.getByRole('tab', { name: 'Timeline' }).click();
  await editor.page.getByRole('slider', { name: 'Time in the take' }).press('Home');
  await editor.waitFor(({ useReadout }) => useReadout.getState().tick === 0);
  expect(await standing()).toBe(12);
  await press('End');
  await editor.until('the blast', async () => (await standing()) === 0);
});

test('a screenshot and a video of the take are saved', async () => {
  const [picture, video] = ['take.png', 'take.webm'].map((name) => join(scratchFolder(), name));
  await editor.answerDialog(picture);
  await press('F9');
  await editor.notice('Saved take.png');
  const colours = await editor.inMain(
    ({ nativeImage }, path) => new Set(nativeImage.createFromPath(path).toBitmap()).size,
    picture,
  );
  expect(colours).toBeGreaterThan(100);

  await editor.answerDialog(video);
  await editor.menu('Play', 'Save video of take…');
  await editor.notice('Saved take.webm');
  const width = await editor.page.evaluate(
    async (bytes) => {
      const player = Object.assign(document.createElement('video'), { src: URL.createObjectURL(new Blob([bytes])) });
      await new Promise((loaded, failed) => Object.assign(player, { onloadeddata: loaded, onerror: failed }));
      return player.videoWidth;
    },
    new Uint8Array(readFileSync(video)),
  );
  expect(width).toBeGreaterThan(300);
  expect(editor.errors).toEqual([]);
});

test('a crashed simulation is reported, and plays again with the level intact', async () => {
  const level = await editor.level();
  await editor.play();
  const worker = editor.page.workers().find((each) => each.url().includes('play.worker'))!;
  await worker.evaluate(() => void setTimeout(() => null.crash));
  await editor.notice('The simulation crashed');
  expect(await editor.level()).toEqual(level);
  await editor.page.getByRole('button', { name: 'Play again' }).click();
  await editor.waitFor(({ usePlay }) => usePlay.getState().status === 'playing');
  expect(await standing()).toBe(12);
});
