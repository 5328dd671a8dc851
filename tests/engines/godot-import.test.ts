import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { EXPORT_TARGETS } from '../../core/authoring.ts';
import { playScript } from '../../core/runtime/play-script.ts';
import { load } from '../core/level/levels.ts';

const FOLDER = resolve(import.meta.dirname, '../../test-results/godot-import');
const GODOT = resolve(import.meta.dirname, '../../../shared/tools/godot');

const SCRIPT: any = {
  seconds: 3,
  actions: [
    { at: 0.2, type: 'blast', center: [0.1, 1, 0.1], radius: 0.55 },
    { at: 0.2, type: 'shot', from: [9, 0.45, 5], toward: [9, 0.45, 0] },
  ],
};

async function exportGlb(target, scene) {
  const { files } = await EXPORT_TARGETS.find(({ name }) => name === target)!.write(scene, {
    name: 'a',
    script: SCRIPT,
  } as any);
  writeFileSync(join(FOLDER, `${target}.glb`), [...files].find(([name]) => name.endsWith('.glb'))![1]);
}

let found, played, log;
beforeAll(async () => {
  mkdirSync(FOLDER, { recursive: true });
  const crate = { id: 'crate', kind: 'block', size: [1, 2, 3], pieces: 1, material: 'foam' };
  await exportGlb('pieces', (await load([crate], { materials: { foam: { density: 2 } } })).scene);
  const { scene } = await load([
    { id: 'pillar', kind: 'pillar' },
    { id: 'barrel', kind: 'barrel', position: [9, 0, 0], fixed: true },
  ]);
  await exportGlb('take', scene);
  played = await playScript(scene, SCRIPT);

  writeFileSync(join(FOLDER, 'project.godot'), 'config_version=5\n');
  copyFileSync(join(import.meta.dirname, 'godot-import.gd'), join(FOLDER, 'check.gd'));
  const flags = ['--headless', '--path', '.', '--script', 'res://check.gd', '--quit-after', '5'];
  const { stdout, stderr } = await promisify(execFile)(GODOT, flags, { cwd: FOLDER, maxBuffer: Infinity });
  log = stderr;
  found = JSON.parse(/^RESULT (.*)$/m.exec(stdout)?.[1] ?? 'null');
}, 600_000);

test('Godot imports pieces and a take without an error', () => {
  expect(log).not.toMatch(/ERROR/);
});

test('a 12 kg piece keeps its mass and its 8-point hull', () => {
  expect(found.bodies).toMatchObject([{ mass: expect.closeTo(12, 4), meshes: 1 }]);
  const corners = new Set(found.bodies[0].points.map((point) => point.map((value) => value.toFixed(3)).join(' ')));
  const expected = [-0.5, 0.5].flatMap((x) => [-1, 1].flatMap((y) => [-1.5, 1.5].map((z) => [x, y, z])));
  expect(corners).toEqual(new Set(expected.map((point) => point.map((value) => value.toFixed(3)).join(' '))));
});

test("a take drops the pillar's top and dents the barrel", () => {
  const top = played.objects.pillar.bounds.max[1];
  expect(top).toBeLessThan(2.9);
  expect(found.moments).toEqual([
    { top: expect.closeTo(3, 3), dent: 0 },
    { top: expect.closeTo(top, 2), dent: expect.closeTo(1, 3) },
  ]);
});
