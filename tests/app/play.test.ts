import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { countSounds } from './harness/count-sounds.ts';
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
const worldTick = () => editor.read(({ useReadout }) => useReadout.getState().tick);
const standing = () =>
  editor.read(({ playThread }) => playThread.call(async (api) => (await api.report('wall')).standing));

test('a paused world moves one tick at a time, and an edited tool goes into the take', async () => {
  await editor.page.evaluate(countSounds);
  await editor.play();
  await press('P');
  await editor.waitFor(({ useReadout }) => useReadout.getState().hash);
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
  expect(await editor.page.evaluate('soundsStarted')).toBeGreaterThan(1);
  await editor.stop();
  const take = await editor.read(({ usePlay }) => usePlay.getState().take);
  expect(take.actions).toMatchObject([{ type: 'blast', radius: 5, at: paused / 120 }]);
});

const playState = () => editor.read(({ usePlay }) => ({ ...usePlay.getState(), scene: undefined }));

test('the take replays, stops at its end with the same hash, and is left as it was', async () => {
  const { takes } = await playState();
  await editor.page.getByRole('tab', { name: 'Timeline' }).click();
  await press('Shift+F5');
  await editor.waitFor(({ usePlay }) => usePlay.getState().paused);
  await editor.page.getByText(`Hash ${takes[0].hash}`).waitFor();
  expect([await worldTick(), await standing()]).toEqual([Math.round(120 * takes[0].seconds), 0]);
  await editor.stop();
  expect((await playState()).takes).toEqual(takes);
  expect(editor.errors).toEqual([]);
});

test('the timeline scrubs back to before the blast', async () => {
  await editor.page.getByRole('slider', { name: 'Time in the take' }).press('End');
  await editor.waitFor(({ usePlay }) => usePlay.getState().status === 'playing');
  await editor.until('the blast', async () => (await standing()) === 0);
  await press('Home');
  await editor.waitFor(({ useReadout }) => useReadout.getState().tick === 0);
  expect(await standing()).toBe(12);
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

test('keys and clicks go to one place each, and an earlier take is kept', async () => {
  const { page } = editor;
  const [first] = (await playState()).takes;
  const marks = page.locator('.timeline-marks span');
  await editor.play();
  await page.getByRole('group', { name: 'Play controls' }).getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('button', { name: /^Rifle\s*$/ }).click();
  const settings = page.getByRole('button', { name: 'Rifle settings' });
  await settings.click();
  await editor.clickAt([-1.4, 1.9, 0.15]);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.locator('.viewport:focus').waitFor();
  await press('Enter');
  await marks.waitFor();
  await settings.click();
  await editor.stop();
  const { takes, take } = await playState();
  expect(takes).toEqual([first, take]);
  expect(take.actions).toMatchObject([{ type: 'shot' }]);

  await page.getByRole('combobox', { name: 'Take' }).click();
  await page.getByRole('option', { name: 'Take 1: range' }).click();
  await page.getByText(`Hash ${first.hash}`).waitFor();
  await editor.read(({ useNotices }) => useNotices.setState({ notices: [{ severity: 'info', message: 'Saved.' }] }));
  const [notice, dock] = await Promise.all(['.notice', '.timeline'].map((each) => page.locator(each).boundingBox()));
  expect(notice.y + notice.height).toBeLessThan(dock.y);
  await editor.read(({ useNotices }) => useNotices.setState({ notices: [] }));
});

test('F5 may be pressed at any speed', async () => {
  const pressAtOnce = (times) =>
    editor.page.evaluate((count) => {
      for (let each = 0; each < count; each++) dispatchEvent(new KeyboardEvent('keydown', { key: 'F5', code: 'F5' }));
    }, times);
  const reaches = (wanted) => editor.waitFor(({ usePlay }, status) => usePlay.getState().status === status, wanted);
  for (const [times, status] of [
    [2, 'stopped'],
    [3, 'playing'],
    [2, 'playing'],
    [3, 'stopped'],
  ] as const) {
    await pressAtOnce(times);
    await reaches(status);
  }
  expect([await editor.notices(), editor.errors]).toEqual([[], []]);
});

test('a crashed simulation is reported, keeps its take, and plays again with the level intact', async () => {
  const level = await editor.level();
  await editor.play();
  await press('Enter');
  await editor.waitFor(({ useReadout }) => useReadout.getState().actions.length > 0);
  const worker = editor.page.workers().find((each) => each.url().includes('play.worker'))!;
  await worker.evaluate(() => void setTimeout(() => null.crash));
  await editor.notice('The simulation crashed');
  expect(await editor.level()).toEqual(level);
  expect((await playState()).take).toMatchObject({ title: 'Take 3: range', actions: [{ type: 'shot' }] });
  await editor.page.getByRole('button', { name: 'Play again' }).click();
  await editor.waitFor(({ usePlay }) => usePlay.getState().status === 'playing');
  expect(await standing()).toBe(12);
});

test('the takes outlive their level, and with a pin the chosen one stays chosen', async () => {
  await editor.stop();
  const { takes, take } = await playState();
  await press('Alt+P');
  await editor.notice('Pinned as variant A');
  await press('ControlOrMeta+N');
  await editor.until('a new level', async () => (await editor.level()).objects.length === 0);
  expect(await playState()).toMatchObject({ takes, take });
});
