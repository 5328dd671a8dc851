import { readdirSync, readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { packTree } from '../../../core/export/array-tree.ts';
import { sceneJsonSchema } from '../../../core/export/scene-json-schema.ts';
import { levelJsonSchema, scriptJsonSchema } from '../../../core/level/json-schemas.ts';
import { CUBE_OBJ, load } from './levels.ts';

const read = (path) => JSON.parse(readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8'));
const published = (name) => read(`docs/schemas/${name}.schema.json`);
const validator = (name) => new Ajv2020({ allowUnionTypes: true }).compile(published(name));

test.each([
  ['level', levelJsonSchema],
  ['script', scriptJsonSchema],
  ['scene', sceneJsonSchema],
])('the published %s schema is current (if not: npm run schemas)', (name, generate) => {
  expect(published(name)).toEqual(generate());
});

test('the schemas accept every known case', () => {
  const [level, script] = [validator('level'), validator('script')];
  const names = readdirSync(new URL('../../cases', import.meta.url)).filter((name) => /\.(spall|json)$/.test(name));
  expect(names.length).toBeGreaterThan(10);
  expect(names.filter((name) => !(name.endsWith('.spall') ? level : script)(read(`tests/cases/${name}`)))).toEqual([]);
});

test('the schemas refuse what Spall refuses', () => {
  const level = validator('level');
  const bad = [
    { kind: 'pilar' },
    { size: [1, 0, 1] },
    { size: [1, 1] },
    { scale: [0, 1, 1] },
    { kind: 'model' },
    { id: 1 },
  ];
  const accepted = (fields) => level({ spall: 1, objects: [{ id: 'p', kind: 'pillar', ...fields }] });
  expect([{ note: 'kept' }, ...bad].filter(accepted)).toEqual([{ note: 'kept' }]);
  expect(validator('script')({ seconds: 1, actions: [{ at: 0, type: 'shot', from: [0, 0, 0] }] })).toBe(false);
});

test('the scene schema describes what is exported', async () => {
  const objects = [
    { id: 'p', kind: 'pillar' },
    { id: 'm', kind: 'model', source: 'a.obj' },
    { id: 'c', kind: 'charge' },
  ];
  const { outerBonds: joints, ...rest } = (await load(objects, {}, { 'a.obj': CUBE_OBJ })).scene;
  const scene = { ...rest, joints };
  const validate = validator('scene');
  validate(JSON.parse(JSON.stringify(packTree(scene, () => 0))));
  expect(validate.errors).toBeNull();
  expect(validate(packTree({ ...scene, bedrock: new Float32Array(1) }, () => 0))).toBe(false);
});
