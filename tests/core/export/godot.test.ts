import { readdirSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import fc from 'fast-check';
import { strFromU8 } from 'fflate';
import { expect, test } from 'vitest';
import { EXPORT_TARGETS } from '../../../core/authoring.ts';
import { readResource } from '../../../core/cli/disk-files.ts';
import { CONSTANTS_FILE, constantsJson } from '../../../core/export/godot/constants.ts';
import { ADDON_FILES, DEMO_FILES, safeName } from '../../../core/export/godot/project-files.ts';
import { CUBE_OBJ, load } from '../level/levels.ts';
import { validatorFindings } from './gltf.ts';

const SOURCE = resolve(import.meta.dirname, '../../../resources/godot');
const target = EXPORT_TARGETS.find(({ name }) => name === 'godot')!;

async function exported(objects, { name = 'yard', script = undefined as any } = {}) {
  const { scene } = await load(objects, {}, { 'cube.obj': CUBE_OBJ });
  return target.write(scene, { name, script, readResource });
}

const MIXED = [
  { id: 'pillar', kind: 'pillar', size: [0.3, 0.6, 0.3] },
  { id: 'slab', kind: 'block', position: [2, 0, 0], pieces: 5 },
  { id: 'barrel', kind: 'barrel', position: [4, 0, 0] },
  { id: 'hut', kind: 'model', source: 'cube.obj', technique: 'alpha-clip', pieces: 4, position: [6, 0, 0] },
  { id: 'rock', kind: 'model', source: 'cube.obj', position: [8, 0, 0] },
];

test('two exports give the same bytes, and every GLB passes the validator', async () => {
  const script = { seconds: 0.5, actions: [{ at: 0.1, type: 'blast', center: [2, 1, 0.5], radius: 0.3 }] };
  const [{ files }, again] = [await exported(MIXED, { script }), await exported(MIXED, { script })];
  expect([...again.files.keys()]).toEqual([...files.keys()]);
  const differing = [...files].filter(([path, bytes]) => Buffer.compare(bytes, again.files.get(path)!));
  expect(differing.map(([path]) => path)).toEqual([]);
  const glbs = [...files].filter(([path]) => path.endsWith('.glb'));
  expect(glbs.map(([path]) => path)).toEqual(['levels/yard.glb', 'levels/yard.take.glb']);
  for (const [, bytes] of glbs) expect(await validatorFindings(bytes)).toEqual([]);
});

test('an empty level exports', async () => {
  expect(await validatorFindings((await exported([])).files.get('levels/yard.glb'))).toEqual([]);
});

test('every file of the add-on and the demo is written', () => {
  const found = readdirSync(SOURCE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(SOURCE, resolve(entry.parentPath, entry.name)).replaceAll('\\', '/'));
  expect(new Set([...ADDON_FILES, CONSTANTS_FILE, ...DEMO_FILES])).toEqual(new Set(found));
});

test("the add-on's constants are the runtime's: if not, run `npm run schemas`", () => {
  expect(JSON.parse(readFileSync(resolve(SOURCE, CONSTANTS_FILE), 'utf8'))).toEqual(JSON.parse(constantsJson()));
});

test('the add-on reads every constant, and declares none of them itself', () => {
  const scripts = ADDON_FILES.map((path) => readFileSync(resolve(SOURCE, path), 'utf8')).join('\n');
  const named = (pattern) => new Set(Array.from(scripts.matchAll(pattern), ([, name]) => name));
  const { figures, codes, roles } = JSON.parse(constantsJson());
  expect(named(/Constants\.figure\("(\w+)"/g)).toEqual(new Set(Object.keys(figures)));
  expect(named(/Constants\.code\("(\w+)"/g)).toEqual(new Set(Object.keys(codes)));
  expect(named(/Constants\.role\("(\w+)"/g)).toEqual(new Set(Object.keys(roles)));
  expect([...named(/^const (\w+)/gm)].filter((name) => name in figures || name in codes)).toEqual([]);
});

test("an author's text cannot add to a scene, a script or the settings", async () => {
  const text = 'x"]\n[node name="INJECTED" type="Node"]\n$& ../';
  const objects = [{ id: text, name: text, kind: 'block', pieces: 1, tags: [text], properties: { [text]: text } }];
  const [plain, odd] = [await exported(objects), await exported(objects, { name: text })];
  const name = 'x_node_name_INJECTED_type_Node';
  for (const [path, bytes] of plain.files) {
    if (path.endsWith('.glb')) continue;
    expect(strFromU8(bytes)).not.toContain('INJECTED');
    const expected = strFromU8(bytes).replace(/(?<=["/])yard(?=[".])/g, name);
    expect(strFromU8(odd.files.get(path.replace('yard', name))!)).toBe(expected);
  }
});

test('any level name gives a short file name of letters, digits, _ and -', () => {
  expect(['Château d’eau', '...', '城'].map(safeName)).toEqual(['Château_d_eau', 'level', '城']);
  const isSafe = (name) => /^[\p{L}\p{N}_-]{1,50}$/u.test(safeName(name));
  fc.assert(fc.property(fc.string({ unit: 'binary', maxLength: 200 }), isSafe), { seed: 1 });
});

test.each(['godot', 'take'])('the %s report rounds the length of a take', async (name) => {
  const { write } = EXPORT_TARGETS.find((each) => each.name === name)!;
  const script = { seconds: 244 / 120, actions: [] };
  const { report } = await write((await load([MIXED[1]])).scene, { name: 'yard', script, readResource });
  expect(report.join(' ')).toMatch(/(^| )2\.03 s/);
});

test('props and joints export with a take', async () => {
  const objects = [
    { id: 'bob', kind: 'block', position: [0, 1, 0], pieces: 2, shape: 'sphere', fixed: false },
    { id: 'rope', kind: 'rope', a: 'bob', position: [0, 2, 0], to: [1, 1, 0] },
    { id: 'flap', kind: 'block', position: [3, 1, 0], pieces: 1 },
    { id: 'hinge', kind: 'hinge', a: 'flap', position: [2.5, 1, 0], rotation: [90, 0, 0], limits: [-30, 30] },
  ];
  const { files } = await exported(objects, { script: { seconds: 0.5, actions: [] } });
  expect(await validatorFindings(files.get('levels/yard.take.glb'))).toEqual([]);
});
