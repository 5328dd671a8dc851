import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchEditor, scratchFolder } from './harness/editor-app.ts';
import { readLevel, writeLevel } from './harness/files.ts';

/** The system's dialogs lie outside the page, so they are typed into through the X server. */
const xdotool = (...args) => spawnSync('xdotool', args.map(String), { encoding: 'utf8' }).stdout?.trim();

test.skipIf(!xdotool('version'))('the system’s own dialogs open, save, cancel and warn before replacing', async () => {
  const folder = scratchFolder();
  const level = (name) => writeLevel(join(folder, name), { id: name, kind: 'marker' });
  const editor = await launchEditor({ level: level('first.spall'), size: [960, 600], systemDialogs: true });
  onTestFinished(() => editor.kill());
  await editor.showScene(false);

  const find = (title) => xdotool('search', '--onlyvisible', '--name', `^${title}$`);
  async function opened(title, keys) {
    await editor.press(keys);
    await editor.until(title, () => find(title));
    xdotool('windowfocus', '--sync', find(title));
  }
  /** By the button in its corner. A click is lost while the dialog looks at the name, or offers to complete it. */
  async function accept(title, keys, text) {
    await opened(title, keys);
    xdotool('key', 'ctrl+a', 'type', text);
    const dialog = find(title);
    const [width, height] = /Geometry: (\d+)x(\d+)/.exec(xdotool('getwindowgeometry', dialog)).slice(1).map(Number);
    const click = () =>
      void xdotool('mousemove', '--window', dialog, width - 40, height - 20, 'click', 1, 'sleep', 0.3);
    await editor.until(`${title} to close`, () => !find(title) || click());
  }
  const saveAs = ['Save level as', 'ControlOrMeta+Shift+S'] as const;

  await opened(...saveAs);
  xdotool('key', 'Escape');
  await editor.until('the dialog to close', () => !find(saveAs[0]));
  expect(readdirSync(folder)).toEqual(['first.spall']);

  // It starts in the level's folder, and the extension is added.
  await accept(...saveAs, 'my copy');
  await editor.titled('my copy');
  expect(existsSync(join(folder, 'my copy.spall'))).toBe(true);

  const taken = level('taken.spall');
  await accept(...saveAs, 'taken');
  await editor.choose('Cancel');
  await accept(...saveAs, 'taken.spall');
  await editor.page.getByRole('dialog', { name: 'Replace taken.spall?' }).waitFor();
  expect(readLevel(taken).objects[0].id).toBe('taken.spall');
  await editor.choose('Replace');
  await editor.titled('taken');
  expect(readLevel(taken).objects[0].id).toBe('first.spall');

  await accept('Open level', 'ControlOrMeta+O', './first.spall');
  await editor.titled('first');
  expect(editor.errors).toEqual([]);
});
