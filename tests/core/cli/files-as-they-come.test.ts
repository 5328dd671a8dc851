import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CUBE_OBJ } from '../level/levels.ts';
import { CUBE_BIN, cubeGltf, LFS_POINTER, PNG } from '../models/model-files.ts';
import { at, json, level, spall, write, useFolderForEachTest } from './spall-folder.ts';

useFolderForEachTest();

const SHOT = {
  seconds: 0.2,
  actions: [{ at: 0, type: 'shot', from: [0.1, 0.6, 5], toward: [0.1, 0.6, 0], damage: 1e6 }],
};
const PLAIN = { level: 'a.spall', prefab: 'kit/p.spall', model: 'kit/m.obj', texture: 'kit/t.png', script: 's.json' };
const lines = (value) => JSON.stringify(value, undefined, 2);

/** A level whose prefab holds a textured model. `names` are those on disk, and `refer` respells each reference to one. */
async function outcomeOf(root, { names = PLAIN, save = (text) => text, refer = (path) => path }) {
  const beside = (path) => refer(path.split('/').at(-1));
  const library = names.model.replace(/\.\w+$/, '.mtl');
  const model = { id: 'm', kind: 'model', source: beside(names.model), technique: 'graph', pieces: 5 };
  const texts = {
    [names.level]: lines({ spall: 1, objects: [{ id: 'i', kind: 'instance', source: refer(names.prefab) }] }),
    [names.prefab]: lines({ spall: 1, objects: [model] }),
    [names.model]: `mtllib ${beside(library)}\no cube\nusemtl red\nvt 0 0\n${CUBE_OBJ.replace(/^f.*/gm, (face) => face.replace(/\d/g, '$&/1'))}\n`,
    [library]: `newmtl red\nmap_Kd ${beside(names.texture)}\n`,
    [names.script]: lines(SHOT),
  };
  for (const [name, text] of Object.entries(texts)) write(`${root}/${name}`, save(text));
  write(`${root}/${names.texture}`, PNG);
  const path = at(`${root}/${names.level}`);
  await spall('export', path, '-o', at(`${root}.glb`));
  const { hash, events, objects } = await json('play', path, '--script', at(`${root}/${names.script}`));
  return {
    ...(await json('check', path)),
    hash,
    events,
    objects,
    textured: readFileSync(at(`${root}.glb`)).includes(PNG),
  };
}

describe('these open as the clean file would', () => {
  const renamed = (change) => Object.fromEntries(Object.entries(PLAIN).map(([key, name]) => [key, change(name)]));
  const accented = renamed((name) => name.replace('kit', 'mes modèles').replace('.', ' été.'));

  test.each([
    ['a byte-order mark', { save: (text) => `\uFEFF${text}` }],
    ['CRLF', { save: (text) => text.replaceAll('\n', '\r\n') }],
    ['spaces and accents', { names: accented }],
    ['accents as macOS spells them', { names: accented, refer: (path) => path.normalize('NFD') }],
    ['backslashes', { refer: (path) => `.\\${path.replaceAll('/', '\\')}` }],
    ['upper-case extensions', { names: renamed((name) => name.replace(/\.\w+$/, (end) => end.toUpperCase())) }],
    ['names in another letter case', { refer: (path) => path.toUpperCase() }],
  ])('%s', async (_, variant) => {
    const clean = await outcomeOf('clean', {});
    expect(clean).toMatchObject({ problems: [], textured: true, events: [{ type: 'break' }] });
    expect(await outcomeOf('variant', variant)).toEqual(clean);
  });

  test.each([1e4, 1e7])('a level %d m from the origin', async (far) => {
    const play = async (offset) => {
      const objects = [
        { id: 'all', kind: 'group', position: [offset, 0, -offset] },
        { id: 'post', kind: 'block', parent: 'all', pieces: 1 },
        { id: 'p', kind: 'pillar', parent: 'all', position: [0, 1, 0] },
      ];
      const aim = [offset + 0.075, 2.575, -offset];
      const shot = { type: 'shot', from: aim.with(2, 5 - offset), toward: aim };
      const script = write('s.json', { seconds: 2, actions: [shot, { at: 0.1, type: 'remove', object: 'post' }] });
      const played = await json('play', level(...objects), '--script', script);
      const [x, y, z] = played.objects.p.center;
      const { bonds } = await json('inspect', at('a.spall'), '--bonds');
      return {
        first: played.events.slice(0, 3).map(({ type, tick, part }) => [type, tick, part]),
        center: [x - offset, y, z + offset],
        bonds,
      };
    };
    const [home, away] = [await play(0), await play(far)];
    expect(away.first).toEqual(home.first);
    expect(away.center).toEqual(home.center.map((value) => expect.closeTo(value, 1)));
    expect(away.bonds.map(({ area }) => area)).toEqual(home.bonds.map(({ area }) => expect.closeTo(area, 6)));
  });
});

describe('these get a message with the file, the place and the cause', () => {
  const block = (fields) => level({ id: 'b', kind: 'block', ...fields });
  const model = (name, content) => (write(name, content), level({ id: 'm', kind: 'model', source: name }));
  const text = (...rows) => write('a.spall', rows.join('\n'));
  const sized = (size) => text(`{ "spall": 1, "objects": [{ "id": "b", "kind": "block", "size": [1, ${size}, 1] }] }`);
  const groups = (...rows) => level(...rows.map(([id, parent]) => ({ id, kind: 'group', parent })));

  test.each([
    ['a merge conflict', () => text('{', '<<<<<<< HEAD', '=======', '>>>>>>> b', '}'), /line 2.*merge conflict/],
    ['a trailing comma', () => text('{', '"spall": 1,', '}'), /line 2, column 11.*trailing comma/],
    ['a misspelt kind', () => block({ kind: 'blokc' }), /object "b".*"blokc".*Did you mean "block"/],
    ['a misspelt field', () => block({ peices: 3 }), /object "b".*peices.*Did you mean "pieces"/],
    ['a repeated id', () => groups(['g'], ['g']), /object "g".*repeated by objects\[1\]/],
    ['a parent cycle', () => groups(['g', 'h'], ['h', 'g']), /object "g".*cycle: "g" > "h" > "g"/],
    ['a zero size', () => sized('0'), /object "b".*size\[1\] is 0/],
    ['an endless size', () => sized('1e999'), /object "b".*size\[1\] is Infinity/],
    ['a size that is no number', () => sized('NaN'), /line 1, column 69.*finite/],
    ['a zero scale', () => block({ scale: [1, 0, 1] }), /object "b".*scale\[1\]/],
    ['a newer version', () => write('a.spall', { spall: 2, objects: [] }), /newer format version/],
    ['a cut-off model', () => model('m.gltf', cubeGltf().slice(0, 200)), /object "m".*m\.gltf.*cut off/],
    [
      'a cut-off buffer',
      () => (write('m.bin', CUBE_BIN.subarray(0, 50)), model('m.gltf', cubeGltf({}, 'm.bin'))),
      /object "m".*m\.bin/,
    ],
    ['a missing buffer', () => model('m.gltf', cubeGltf({}, 'm.bin')), /object "m".*m\.gltf.*m\.bin/],
    ['a Git LFS pointer for a model', () => model('m.glb', LFS_POINTER), /object "m".*m\.glb.*git lfs pull/],
    ['a Git LFS pointer for a level', () => text(LFS_POINTER), /git lfs pull/],
    ['a file that is no model', () => model('notes.txt', CUBE_OBJ), /object "m".*notes\.txt/],
  ])('%s', async (_, make, message) => {
    const { status, err } = await spall('check', make());
    expect([status, err]).toEqual([1, expect.stringMatching(message)]);
    expect(err).toMatch(/^error: .*a\.spall: /);
    expect(err).not.toMatch(/\n\s+at |fault in Spall/);
  });

  test('a Git LFS pointer for a scene', async () => {
    const { status, err } = await spall('play', write('a.glb', LFS_POINTER));
    expect([status, err]).toEqual([1, expect.stringMatching(/a\.glb.*git lfs pull/)]);
  });

  test('a missing texture is only a warning', async () => {
    write('m.mtl', 'newmtl red\nmap_Kd gone.png');
    const path = model('m.obj', `mtllib m.mtl\nusemtl red\n${CUBE_OBJ}`);
    const { status, err } = await spall('export', path, '-o', at('a.glb'));
    expect([status, err]).toEqual([0, expect.stringMatching(/^warning: .*object "m".*gone\.png/)]);
  });
});
