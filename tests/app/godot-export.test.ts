import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchEditor, scratchFolder } from './harness/editor-app.ts';
import { spall, writeLevel } from './harness/files.ts';

test('the editor, packaged if there is such a build, writes the Godot project that the command line does', async () => {
  const folder = scratchFolder();
  const level = writeLevel(join(folder, 'hall.spall'), { id: 'p', kind: 'pillar' });
  const editor = await launchEditor({ level, program: process.env.SPALL_PACKAGED });
  onTestFinished(() => editor.kill());
  await editor.exportTo(join(folder, 'editor'), /Godot/);
  expect(editor.errors).toEqual([]);

  const { files } = spall('export', level, '-o', join(folder, 'command'), '--target', 'godot');
  const paths: string[] = files.map(({ path }) => relative(join(folder, 'command'), path));
  const read = (from: string, path: string) => readFileSync(join(folder, from, path));
  expect(paths).toContain('project.godot');
  expect(paths.filter((path) => !read('editor', path).equals(read('command', path)))).toEqual([]);
});
