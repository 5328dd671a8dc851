import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchEditor, scratchFolder, type EditorApp } from './harness/editor-app.ts';
import { spall, writeLevel } from './harness/files.ts';

const folder = scratchFolder();
const level = writeLevel(join(folder, 'range.spall'), { id: 'p', kind: 'pillar' });
let editor: EditorApp;

beforeAll(async () => {
  editor = await launchEditor({ level, program: process.env.SPALL_PACKAGED });
});
afterAll(() => editor?.kill());

test.for([
  { target: 'godot', title: /^Godot/, main: 'project.godot' },
  { target: 'web', title: /^Web game/, main: 'game.js' },
  { target: 'pieces', title: /^Pieces/, main: 'range.bonds.json' },
])(
  'the editor, packaged if there is such a build, writes what --target $target does',
  async ({ target, title, main }) => {
    const [fromEditor, fromCommand] = ['editor', 'command'].map((by) => join(folder, `${target} by ${by}`));
    await editor.exportTo(fromEditor, title);
    const { files } = spall('export', level, '-o', fromCommand, '--target', target);
    const names: string[] = files.map(({ path }) => path.slice(fromCommand.length + 1));
    expect(names).toContain(main);
    const differ = (name) => !readFileSync(join(fromEditor, name)).equals(readFileSync(join(fromCommand, name)));
    expect(names.filter(differ)).toEqual([]);
    expect(editor.errors).toEqual([]);
  },
);
