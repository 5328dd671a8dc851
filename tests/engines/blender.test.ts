import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { runSpall } from '../../core/cli/program.ts';
import { validatorFindings } from '../core/export/gltf.ts';

const FOLDER = resolve(import.meta.dirname, '../../test-results/blender');
const CASTLE = resolve(import.meta.dirname, '../../../shared/models/buildings/castle/building_castle_red.gltf');
const SECONDS = 3;

const OBJECTS = [
  { id: 'pillar', kind: 'pillar' },
  { id: 'barrel', kind: 'barrel', position: [1.5, 0, 1], fixed: true },
  { id: 'castle', kind: 'model', source: CASTLE, technique: 'alpha-clip', height: 5, pieces: 25, position: [-3, 0, 0] },
];
const shot = (at, x, y, more = {}) => ({ at, type: 'shot', from: [x, y, 9], toward: [x, y, 0], ...more });
const ACTIONS = [
  { at: 0.2, type: 'blast', center: [0.1, 1, 0.1], radius: 0.55 },
  shot(0.2, 1.5, 0.45, { impulse: 40 }),
  ...[1, 2, 3].map((y) => shot(0.2 * y, -3, y)),
];

async function spall(...args) {
  let [out, err] = ['', ''];
  const status = await runSpall(args, { out: (text) => (out += text), err: (text) => (err += text) });
  if (status !== 0) throw new Error(err);
  return out;
}

test("Blender imports a take, poses it as Spall's simulation did, and renders it", async () => {
  mkdirSync(FOLDER, { recursive: true });
  const [level, script, glb] = ['a.spall', 'a.json', 'take.glb'].map((name) => join(FOLDER, name));
  writeFileSync(level, JSON.stringify({ spall: 1, objects: OBJECTS }));
  writeFileSync(script, JSON.stringify({ seconds: SECONDS, actions: ACTIONS }));
  await spall('export', level, '--take', script, '-o', glb);
  expect(await validatorFindings(readFileSync(glb))).toEqual([]);
  const played = JSON.parse(await spall('play', level, '--script', script, '--json')).objects;

  const frames = ['0', '20', `${30 * SECONDS}`];
  const flags = ['-b', '--factory-startup', '--python-exit-code', '1', '-P', join(import.meta.dirname, 'blender.py')];
  await promisify(execFile)('blender', [...flags, '--', glb, FOLDER, ...frames], { maxBuffer: Infinity });
  const [first, during, last] = JSON.parse(readFileSync(join(FOLDER, 'measured.json'), 'utf8'));
  const named = (boxes, prefix): any[] =>
    Object.keys(boxes).flatMap((name) => (name.startsWith(prefix) ? boxes[name] : []));
  const top = (boxes, prefix) => Math.max(...named(boxes, prefix).map(({ max }) => max[1]));

  expect(top(first, 'pillar_piece')).toBeCloseTo(3, 3);
  expect(top(last, 'pillar_piece')).toBeCloseTo(played.pillar.bounds.max[1], 2);
  expect(top(last, 'pillar_piece')).toBeLessThan(2.9);
  expect(named(first, 'pillar_rubble')).toEqual([]);
  expect(named(during, 'pillar_rubble').length).toBeGreaterThan(20);
  expect(named(last, 'castle_rubble')).toHaveLength(played.castle.parts - played.castle.standing);
  expect(named(last, 'barrel')[0].mean[2]).toBeLessThan(named(first, 'barrel')[0].mean[2] - 0.0005);

  const [before, after] = [frames[0], frames[2]].map(
    (frame) => decode(readFileSync(join(FOLDER, `${frame}.png`))).data,
  );
  const share = (holds) => before.filter((_, at) => at % 4 === 0 && holds(at)).length / (before.length / 4);
  expect(
    share((at) => before[at + 3] > 128),
    'drawn',
  ).toBeGreaterThan(0.05);
  expect(
    share((at) => before[at + 3] > 128 && before[at] > 1.5 * before[at + 1]),
    'red roofs',
  ).toBeGreaterThan(0.002);
  expect(
    share((at) => Math.abs(before[at + 3] - after[at + 3]) > 128),
    'changed',
  ).toBeGreaterThan(0.003);
});
