import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchEditor, scratchFolder } from './harness/editor-app.ts';
import { spall, writeLevel } from './harness/files.ts';

test('the editor, packaged if there is such a build, writes the web game that the command line does', async () => {
  const folder = scratchFolder();
  const level = writeLevel(join(folder, 'range.spall'), { id: 'p', kind: 'pillar' });
  const editor = await launchEditor({ level, program: process.env.SPALL_PACKAGED });
  onTestFinished(() => editor.kill());
  await editor.baked();
  await editor.exportTo(join(folder, 'editor'), /Web game/);
  spall('export', level, '-o', join(folder, 'command'), '--target', 'web');

  const names = readdirSync(join(folder, 'command'));
  const read = (source, name) => readFileSync(join(folder, source, name));
  expect(names).toContain('game.js');
  expect(names.filter((name) => !read('editor', name).equals(read('command', name)))).toEqual([]);
  expect(editor.errors).toEqual([]);
});
