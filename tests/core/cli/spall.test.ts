import { readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createProgram } from '../../../core/cli/program.ts';
import { CUBE_OBJ } from '../level/levels.ts';
import { at, folder, json, level, spall, write, useFolderForEachTest } from './spall-folder.ts';

useFolderForEachTest();

const CUBE = { id: 'c', kind: 'block', pieces: 1 };
const SHOT = { seconds: 0.5, actions: [{ at: 0.1, type: 'shot', from: [0.07, 1.42, 5], toward: [0.07, 1.42, 0] }] };

test('the commands keep their flags', () => {
  const { commands } = createProgram({ out() {}, err() {} }, () => {});
  expect(Object.fromEntries(commands.map((each) => [each.name(), each.options.map(({ flags }) => flags)]))).toEqual({
    check: ['--json'],
    inspect: ['--json', '--bonds'],
    play: ['--json', '--script <file>'],
    export: ['--json', '-o, --output <path>', '--target <name>', '--take <script>', '--force'],
  });
});

test.each([['--help'], ['export', '--help'], ['--version']])('%s gives status 0', async (...args) => {
  expect(await spall(...args)).toMatchObject({ status: 0, out: expect.stringMatching(/\S/), err: '' });
});

test.each([
  '',
  'bake a.spall',
  'check',
  'check a.spall b.spall',
  'play a.spall --fast',
  'export a.spall',
  'export a.spall -o out --target unity',
  'export a.spall -o out.glb --target take',
  'export a.spall -o out --target pieces --take s.json',
])('"spall %s" is wrong usage', async (line) => {
  expect(await spall(...line.split(' ').filter(Boolean))).toMatchObject({
    status: 2,
    out: '',
    err: expect.stringMatching(/\S/),
  });
});

describe('check', () => {
  test('passes a level that has only warnings', async () => {
    const { status, out, err } = await spall('check', level({ ...CUBE, position: [0, 1, 0] }));
    expect([status, out]).toEqual([0, `${at('a.spall')}: 0 errors, 1 warning.\n`]);
    expect(err).toMatch(/^warning: .*a\.spall: object "c": nothing holds it up/);
  });

  test('lists every error, for people and as JSON', async () => {
    const path = level({ ...CUBE, szie: [1, 1, 1] }, { id: 'm', kind: 'model', source: 'gone.glb' });
    const { status, out, err } = await spall('check', path, '--json');
    expect(status).toBe(1);
    expect(err.trim().split('\n')).toEqual([
      expect.stringContaining('Did you mean "size"'),
      expect.stringContaining('gone.glb'),
    ]);
    expect(JSON.parse(out)).toMatchObject({ ok: false, problems: [{ object: 'c' }, { code: 'missing-file' }] });
  });

  test('keeps control characters in names off the terminal', async () => {
    const { out } = await spall('inspect', level({ ...CUBE, id: '\u001b[2J\u009b' }));
    expect(out).toContain('\\u001b[2J\\u009b');
  });
});

test.each([
  ['a missing file', () => at('gone.spall'), /gone\.spall: there is no such file/],
  ['a folder', () => folder, /is a folder/],
  ['a model', () => write('cube.OBJ', CUBE_OBJ), /is a model/],
  ['a false GLB', () => write('a.GLB', 'text'), /is not a GLB/],
  ['a trailing comma', () => write('a.spall', '{ "spall": 1, }'), /a\.spall: line 1, column 13/],
  ['a bad object', () => level({ id: 'p', kind: 'pilar' }), /a\.spall: object "p"/],
])('%s gives status 1 and no stack trace from every command', async (_, make, message) => {
  for (const args of [['check'], ['inspect'], ['play'], ['export', '-o', at('out.glb')]]) {
    const { status, err } = await spall(...args, make());
    expect([status, err]).toEqual([1, expect.stringMatching(message)]);
    expect(err).not.toMatch(/\n\s+at |fault in Spall/);
  }
  expect(readdirSync(folder)).not.toContain('out.glb');
});

test('inspect gives the mass and the ground force of a concrete cube', async () => {
  expect(await json('inspect', level(CUBE), '--bonds')).toMatchObject({
    bakeMs: expect.any(Number),
    objects: { c: { parts: 1, mass: expect.closeTo(2400, 6), bounds: { min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5] } } },
    bonds: [{ a: 'c', b: 'ground', force: expect.closeTo(2400 * 9.81, 0) }],
  });
  expect((await spall('inspect', level(CUBE), '--bonds')).out).toMatch(/c +ground +1\.000 +23,544 +23\.5/);
});

test('a level and its export play the same, and the script matters', async () => {
  const [path, script] = [level({ id: 'p', kind: 'pillar' }), write('shot.json', SHOT)];
  expect((await spall('export', path, '-o', at('new/a.glb'))).status).toBe(0);
  const played = await json('play', path, '--script', script);
  expect(played).toMatchObject({ ticks: 60, events: [{ tick: 12, type: 'break', object: 'p', role: 'tile' }] });
  expect((await json('play', at('new/a.glb'), '--script', script)).hash).toBe(played.hash);
  expect((await spall('play', path, '--script', script)).out).toContain(`Hash: ${played.hash}`);
  expect((await json('play', path)).hash).not.toBe(played.hash);
});

test('a script that names no object of the level is refused', async () => {
  const script = write('s.json', { seconds: 1, actions: [{ at: 0, type: 'remove', object: 'C' }] });
  const { status, err } = await spall('play', level(CUBE), '--script', script);
  expect([status, err]).toEqual([1, expect.stringMatching(/s\.json: actions\[0\]\.object, "C".*Did you mean "c"/)]);
});

test('a level moved with its folder, and naming its model as Windows does, exports the same', async () => {
  write('old/Mes modèles/cube.obj', CUBE_OBJ);
  write('old/a.spall', { spall: 1, objects: [{ id: 'm', kind: 'model', source: 'mes modèles\\CUBE.OBJ' }] });
  await spall('export', at('old/a.spall'), '-o', at('1.glb'));
  renameSync(at('old'), at('new place'));
  await spall('export', at('new place/a.spall'), '-o', at('2.glb'));
  expect(readFileSync(at('2.glb'))).toEqual(readFileSync(at('1.glb')));
});

describe('export', () => {
  test('never overwrites an input, under any name', async () => {
    const inputs = [
      level({ id: 'm', kind: 'model', source: 'cube.obj' }),
      write('cube.obj', CUBE_OBJ),
      write('s.json', SHOT),
    ];
    symlinkSync(at('cube.obj'), at('link.glb'));
    const before = inputs.map((path) => readFileSync(path, 'utf8'));
    for (const output of [...inputs, at('link.glb')]) {
      const { status, err } = await spall('export', inputs[0], '--take', inputs[2], '-o', output, '--force');
      expect([status, err]).toEqual([1, expect.stringContaining('is an input')]);
    }
    expect(inputs.map((path) => readFileSync(path, 'utf8'))).toEqual(before);
  });

  test('writes into its own folder freely, and into another only by force', async () => {
    const pieces = (output, ...more) => spall('export', level(CUBE), '--target', 'pieces', '-o', at(output), ...more);
    expect([(await pieces('own')).status, (await pieces('own')).status]).toEqual([0, 0]);
    write('theirs/notes.txt', 'mine');
    expect(await pieces('theirs')).toMatchObject({ status: 1, err: expect.stringContaining('--force') });
    expect(readdirSync(at('theirs'))).toEqual(['notes.txt']);
    expect((await pieces('theirs', '--force')).status).toBe(0);
    expect(readdirSync(at('theirs'))).toEqual(['.spall-export', 'a.bonds.json', 'a.pieces.glb', 'notes.txt']);
  });

  test('says so when the output is a folder', async () => {
    const { status, err } = await spall('export', level(CUBE), '-o', folder);
    expect([status, err]).toEqual([1, expect.stringContaining('a folder has that name')]);
  });
});
