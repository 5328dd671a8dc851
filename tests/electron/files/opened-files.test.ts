import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'pathe';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { findFile } from '../../../core/models/find-file.ts';
import { OpenedFiles } from '../../../electron/files/opened-files.ts';
import { Profile, RememberedLevels } from '../../../electron/files/remembered-levels.ts';

let root, files;
beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'spall-opened-')));
  files = new OpenedFiles();
});
afterEach(() => rmSync(root, { recursive: true }));

const at = (path) => join(root, path);
const bytesOf = (text) => new TextEncoder().encode(text);
const levelWith = (...sources) =>
  JSON.stringify({ spall: 1, objects: sources.map((source) => ({ kind: 'model', source })) });
const reaches = async (path) => (await files.stat(at(path))) !== undefined;

function put(contents) {
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }
}

async function openLevel(...sources) {
  put({ 'game/levels/a.spall': levelWith(...sources) });
  await files.read(files.open(at('game/levels/a.spall')));
}

test('a level opens the models it names, and not their neighbours', async () => {
  put({ 'game/models/a.stl': '', 'game/models/b.stl': '', 'game/levels/other.spall': '' });
  expect(await reaches('game/models/a.stl')).toBe(false);
  await openLevel('../models/a.stl');
  expect(await reaches('game/models/a.stl')).toBe(true);
  expect(await reaches('game/models/b.stl')).toBe(false);
  expect(await reaches('game/levels/other.spall')).toBe(false);
  expect(await files.list(at('game/models'))).toEqual(['a.stl']);
  await expect(files.read(at('game/models/b.stl'))).rejects.toThrow('cannot find');
});

test('a level reaches only models and prefabs, also through a link', async () => {
  put({ 'notes.txt': 'private', 'game/levels/photo.png': '' });
  symlinkSync(at('notes.txt'), at('game/levels/link.obj'));
  await openLevel('../../notes.txt', 'photo.png', 'link.obj');
  for (const path of ['notes.txt', 'game/levels/photo.png', 'game/levels/link.obj'])
    expect(await reaches(path)).toBe(false);
});

test("a level reaches a terrain's height map, also in an override and after a byte order mark", async () => {
  const objects = [
    { kind: 'terrain', source: 'Hill.PNG' },
    { kind: 'instance', overrides: { land: { source: 'moor.png' } } },
  ];
  put({ 'a.spall': `\uFEFF${JSON.stringify({ spall: 1, objects })}`, 'Hill.PNG': '', 'moor.png': '', 'photo.png': '' });
  await files.read(files.open(at('a.spall')));
  expect(await Promise.all(['Hill.PNG', 'moor.png', 'photo.png'].map(reaches))).toEqual([true, true, false]);
});

test('a model named with backslashes and in another letter case is found', async () => {
  put({ 'game/levels/Models/Château.GLB': '' });
  await openLevel('models\\château.glb');
  expect(await findFile(at('game/levels/models/château.glb'), files)).toMatch(/Château\.GLB$/i);
});

test('an OBJ opens its material library, and that its textures', async () => {
  put({
    'art/hut/hut.obj': 'mtllib My Hut.mtl\r\nv 0 0 0\r\n',
    'art/hut/my hut.mtl': 'newmtl a\nmap_Kd -s 1 1 1 C:\\artist\\Wall.PNG\nmap_Ks maps\\shine.jpg',
    'art/hut/wall.png': '',
    'art/hut/Maps/shine.jpg': '',
    'art/hut/holiday.png': '',
    'elsewhere/wall.png': '',
  });
  await files.read(files.open(at('art/hut/hut.obj')));
  expect(await reaches('art/hut/wall.png')).toBe(false);
  await files.read(at('art/hut/my hut.mtl'));
  expect(await files.list(at('art/hut'))).toEqual(['Maps', 'hut.obj', 'my hut.mtl', 'wall.png']);
  expect(await reaches('art/hut/Maps/shine.jpg')).toBe(true);
  expect(await reaches('elsewhere/wall.png')).toBe(false);
});

test('a glTF opens buffers and images whose names it escapes', async () => {
  const gltf =
    '{"buffers":[{"uri":"d%C3%A9cor%20a.bin"}],"images":[{"uri":"..\\/..\\/shared\\/b\\u00e9ton.jpg"},{"uri":"key.pem"}]}';
  put({ 'a/b/m.gltf': gltf, 'a/b/décor a.bin': '', 'shared/béton.jpg': '', 'a/b/key.pem': '' });
  await files.read(files.open(at('a/b/m.gltf')));
  expect([await reaches('a/b/décor a.bin'), await reaches('shared/béton.jpg'), await reaches('a/b/key.pem')]).toEqual([
    true,
    true,
    false,
  ]);
});

test('only what was chosen for saving can be written', async () => {
  put({ 'a.stl': 'model' });
  await expect(files.writeFile(files.open(at('a.stl')), bytesOf('x'))).rejects.toThrow('not chosen');
  await expect(files.writeFolder(root, [{ path: 'b', bytes: bytesOf('x') }])).rejects.toThrow('only the folder');
  const folder = files.openFolder(at('out'));
  await expect(files.writeFolder(folder, [{ path: '../a.stl', bytes: bytesOf('x') }])).rejects.toThrow(
    'only the folder',
  );
  await files.writeFolder(folder, [{ path: 'deep/b', bytes: bytesOf('x') }]);
  expect(readFileSync(at('a.stl'), 'utf8')).toBe('model');
  expect(existsSync(at('out/deep/b'))).toBe(true);
});

test('saving a level and reading it back opens nothing new, until the user opens it', async () => {
  put({ 'private.stl': '' });
  const level = files.openForWriting(at('a.spall'));
  await files.writeFile(level, bytesOf(levelWith('private.stl')));
  await files.read(files.openAgain(level));
  expect(await reaches('private.stl')).toBe(false);
  await files.read(files.open(level));
  expect(await reaches('private.stl')).toBe(true);
});

test('a level on a network share reaches that server, and no level reaches another', () => {
  expect(files.open('\\\\studio\\levels\\a.spall')).toBe('//studio/levels/a.spall');
  files.openSource('//studio/levels', 'models/a.glb');
  files.openSource('//studio/levels', '\\\\other\\share\\b.glb');
  files.openSource('C:/levels', '//studio/levels/c.glb');
  files.openSource('//studio/levels', '../../other/share/b.glb');
  const paths = ['//studio/levels/models/a.glb', '//other/share/b.glb', '//studio/levels/c.glb'];
  expect(paths.map((path) => files.canRead(path))).toEqual([true, false, false]);
});

test('recovered work reaches the models it reached before, and no more', async () => {
  put({ 'imported.stl': '', 'private.stl': '' });
  files.open(at('imported.stl'));
  const recovery = { name: 'Untitled', folder: '/', text: levelWith(at('imported.stl'), at('private.stl')), time: 5 };
  await new RememberedLevels(new Profile(at('profile')), files).keepRecovery({
    ...recovery,
    path: at('never-chosen.spall'),
  });
  files = new OpenedFiles();
  expect(await new RememberedLevels(new Profile(at('profile')), files).loadRecovery()).toEqual({
    ...recovery,
    others: 0,
  });
  expect([await reaches('imported.stl'), await reaches('private.stl')]).toEqual([true, false]);
});

test('recent levels are listed once, newest first, and a damaged list starts again', async () => {
  put({ 'profile/recent.json': '["cut off' });
  const remembered = new RememberedLevels(new Profile(at('profile')), files);
  for (const name of ['a.spall', 'b.spall', 'a.spall']) await remembered.addRecentLevel(files.open(at(name)));
  await remembered.addRecentLevel(at('never-opened.spall'));
  expect(await remembered.recentLevels()).toEqual([at('a.spall'), at('b.spall')]);
});
