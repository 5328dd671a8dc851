import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchCommand, launchEditor, scratchFolder, startEditor, type EditorApp } from './harness/editor-app.ts';
import { EditorPage } from './harness/editor-page.ts';
import { readLevel, writeLevel } from './harness/files.ts';

// One story, told in order: each test goes on from the last.
const folder = scratchFolder();
const size = [960, 600] as const;
const markers = (...ids) => ids.map((id) => ({ id, kind: 'marker' }));
const [hall, yard, shed] = ['hall', 'château yard', 'shed'].map((name) =>
  writeLevel(join(folder, `${name}.spall`), ...markers('a', 'b', 'c')),
);
let first: EditorApp;
let second: EditorPage;

beforeAll(async () => {
  first = await launchEditor({ level: shed, size });
  await first.showScene(false);
});
afterAll(() => first.kill());

const ids = async (editor) => (await editor.level()).objects.map(({ id }) => id).join('');
const idsIn = (path) =>
  readLevel(path)
    .objects.map(({ id }) => id)
    .join('');
const copies = () => readdirSync(first.profile).filter((name) => name.startsWith('recovery'));
const noNotices = (editor) => editor.until('the notices to go', async () => (await editor.notices()).length === 0);

async function remove(editor, name) {
  await editor.page.getByRole('treeitem', { name, exact: true }).click();
  await editor.press('Delete');
}

async function newWindow(act) {
  const [page] = await Promise.all([first.app.waitForEvent('window', { timeout: 60_000 }), act()]);
  const editor = new EditorPage(page);
  await editor.postponeIdleWork();
  return editor;
}

function fromFileManager(...levels) {
  const [program, args] = launchCommand({ profile: first.profile });
  expect(spawnSync(program, [...args, ...levels]).status).toBe(0);
}

test('a notice of a change on disk offers Reload, and ends with its level', async () => {
  await remove(first, 'a');
  writeLevel(shed, ...markers('x', 'y'));
  await first.page.getByRole('button', { name: 'Reload' }).click();
  await first.choose('Reload');
  await first.titled('shed');
  expect(await ids(first)).toBe('xy');

  renameSync(shed, `${shed}.away`);
  await first.notice('shed.spall has been moved or deleted');
  await first.titled('• shed');
  renameSync(`${shed}.away`, shed);
  await first.titled('shed');
  await noNotices(first);

  rmSync(shed);
  await first.page.getByRole('alert').getByRole('button', { name: 'Save' }).click();
  await first.titled('shed');
  expect(idsIn(shed)).toBe('xy');

  writeLevel(shed, ...markers('z'));
  await first.notice('shed.spall has changed on disk');
  await first.press('ControlOrMeta+N');
  await first.titled('Untitled');
  expect(await first.notices()).toEqual([]);
});

test('levels from the file manager, by path or by URL, get a window each', async () => {
  second = await newWindow(() => fromFileManager(hall, pathToFileURL(yard).href));
  await Promise.all([first.titled('hall'), second.titled('château yard')]);
  await second.showScene(false);

  await remove(first, 'a');
  await first.titled('• hall');
  fromFileManager(hall);
  await first.until('hall to come to the front', () =>
    first.inMain(({ BrowserWindow }) => BrowserWindow.getFocusedWindow()?.getTitle() === '• hall – Spall'),
  );
  await first.menu('Edit', await first.inMain(({ Menu }) => Menu.getApplicationMenu().items[1].submenu.items[0].label));
  await first.titled('hall');
  expect([first.app.windows().length, await second.page.title()]).toEqual([2, 'château yard – Spall']);
});

test('each window keeps its own unsaved work, which a save in the other leaves alone, and a kill too', async () => {
  await remove(first, 'a');
  await remove(second, 'b');
  await first.until('two copies', () => copies().length === 2);
  await second.press('ControlOrMeta+S');
  await first.until('one copy', () => copies().length === 1);
  expect(readFileSync(join(first.profile, copies()[0]), 'utf8')).toContain('hall.spall');
  await remove(second, 'c');
  await first.until('two copies', () => copies().length === 2);
  expect([first.errors, second.errors]).toEqual([[], []]);
  await first.kill();

  first = await startEditor({ profile: first.profile, size });
  await first.choose('Recover');
  await first.showScene(false);
  second = await newWindow(() => first.page.getByRole('button', { name: 'Recover in a new window' }).click());
  await second.choose('Recover');
  await second.showScene(false);
  await Promise.all([first.titled('• château yard'), second.titled('• hall')]);
  expect([await ids(first), await ids(second), idsIn(yard), idsIn(hall)]).toEqual(['a', 'bc', 'ac', 'abc']);
});

test('a new window is offered no live work, and its save is noticed by the window with the same level', async () => {
  const third = await newWindow(() => first.press('ControlOrMeta+Shift+N'));
  await third.showScene(false);
  await third.page.getByRole('button', { name: /^hall/ }).click();
  await third.titled('hall');
  await remove(third, 'c');
  await third.press('ControlOrMeta+S');
  await second.notice('hall.spall has changed on disk');
  await second.press('ControlOrMeta+S');
  await second.choose('Cancel');
  expect(idsIn(hall)).toBe('ab');
});

test('Quit asks in each window that has unsaved work', async () => {
  const closed = first.app.waitForEvent('close', { timeout: 60_000 });
  await first.inMain(({ app }) => void setImmediate(() => app.quit()));
  await first.choose('Save').catch(() => {});
  await Promise.all([closed, second.choose("Don't save").catch(() => {})]);
  expect([idsIn(yard), idsIn(hall), copies()]).toEqual(['a', 'ab', []]);
});
