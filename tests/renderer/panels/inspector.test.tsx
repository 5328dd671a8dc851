// @vitest-environment happy-dom
import { act } from 'react';
import { expect, test } from 'vitest';
import {
  commonFields,
  fieldsOf,
  KINDS,
  levelFields,
  loopsFault,
  materialFields,
  TECHNIQUES,
} from '../../../core/authoring.ts';
import { shapesOf, starterOf } from '../../../renderer/panels/fields/shape.ts';
import { Inspector } from '../../../renderer/panels/inspector/inspector.tsx';
import { MaterialEditor } from '../../../renderer/panels/materials/material-editor.tsx';
import { currentLevel, openDocument, useDocument } from '../../../renderer/state/document.ts';
import { select } from '../../../renderer/state/selection.ts';
import { click, labelled, mount, type } from './mount.tsx';

const SUBJECTS = [
  ...KINDS.map(({ name }) => ({ id: name, kind: name })),
  ...TECHNIQUES.filter(({ modelFields }) => modelFields).map(({ name }) => ({
    id: `${name} model`,
    kind: 'model',
    technique: name,
  })),
];

function inspect(...objects) {
  openDocument({ spall: 1, objects });
  select(objects.map(({ id }) => id));
  mount(<Inspector />);
}

async function unfoldAll() {
  for (const title of document.querySelectorAll<HTMLElement>('.section-title[aria-expanded=false]'))
    await act(async () => title.click());
}

test('every field has a control of its own sort, a title and a description, and every list can start an entry', () => {
  const schemas = [commonFields, levelFields, materialFields, ...SUBJECTS.map(fieldsOf)];
  const shapes = schemas.flatMap((schema) => [...shapesOf(schema)]);
  expect(shapes.filter(([, shape]) => shape.type === 'json').map(([name]) => name)).toEqual(['overrides']);
  expect(shapes.filter(([, { meta }]) => !meta.title || !meta.description).map(([name]) => name)).toEqual([]);
  const entries = shapes.flatMap(([, shape]) => (shape.type === 'list' ? [shape.entry] : []));
  expect(entries.map((entry) => entry.schema.safeParse(starterOf(entry)).success)).not.toContain(false);
});

test.each(SUBJECTS)('$id shows every field with a label, even where the file holds nonsense', async (subject) => {
  const shapes = [...shapesOf(fieldsOf(subject)), ...shapesOf(commonFields)];
  const nonsense = [{ nested: [null] }, 'text', [1, 'two'], null, 7];
  inspect({
    ...Object.fromEntries(shapes.map(([name], index) => [name, nonsense[index % nonsense.length]])),
    ...subject,
  });
  await unfoldAll();
  const text = document.body.textContent;
  // A room's outline is changed only by its handles, which move the walls too.
  const own = [...shapesOf(fieldsOf(subject))]
    .filter(([name]) => !(subject.kind === 'group' && name === 'outline'))
    .map(([, { meta }]) => meta.title);
  expect(own.filter((title) => !text.includes(title))).toEqual([]);
  const unnamed = [...document.querySelectorAll('input, button')].filter(
    (each) => !each.getAttribute('aria-label') && !each.textContent,
  );
  expect(unnamed).toEqual([]);
});

test('one axis of many objects changes in one step, and each keeps its other axes and its own default', () => {
  inspect({ id: 'p', kind: 'pillar', position: [1, 0, 2] }, { id: 'w', kind: 'wall', position: [5, 0, 2] });
  expect([labelled('Position X').placeholder, labelled('Position X').value, labelled('Position Z').value]).toEqual([
    'Mixed',
    '',
    '2',
  ]);
  type('Size Y', '2 * 2');
  expect(currentLevel().objects.map(({ size }) => size)).toEqual([
    [0.6, 4, 0.6],
    [4, 4, 0.3],
  ]);
  expect(useDocument.getState().steps).toHaveLength(2);
  click('Reset Size');
  expect(currentLevel().objects.filter((object) => 'size' in object)).toEqual([]);
});

test('a value outside its range is fitted, and one that the schema refuses is not written', () => {
  inspect({ id: 'p', kind: 'pillar' });
  type('Size X', '-3');
  type('Scale X', '0');
  type('Tile colour', 'greenish');
  type('Position X', 'far');
  expect(currentLevel().objects[0]).toEqual({ id: 'p', kind: 'pillar', size: [0.001, 3, 0.6] });
});

test('openings are added, changed and removed', () => {
  inspect({ id: 'w', kind: 'wall' });
  click('Add to Openings');
  click('Add to Openings');
  type('Openings 2 X', '1.25');
  click('Remove Openings 1');
  expect(currentLevel().objects[0].openings).toEqual([{ x: 1.25, y: 1, width: 1, height: 1 }]);
});

test('a block shows the fields of its shape alone, and a prism takes corners, holes and a size', () => {
  inspect({ id: 'p', kind: 'block', shape: 'prism', size: [4, 1, 4] });
  expect(['Outline', 'Steps', 'Wall'].map((title) => document.body.textContent.includes(title))).toEqual([
    true,
    false,
    false,
  ]);
  click('Add to Outline');
  type('Outline 5 X', '-4');
  click('Add to Holes');
  expect(labelled('Size X').value).toBe('6');
  type('Size Z', '8');
  const [{ outline, holes }] = currentLevel().objects;
  expect(outline).toEqual([[-2, -4], [2, -4], [2, 4], [-2, 4], [-4, 0]]); // prettier-ignore
  expect([holes.length, loopsFault([outline, ...holes])]).toEqual([1, undefined]);
});

test('tags and properties go to every selected object, with numbers and switches typed', () => {
  inspect({ id: 'a', kind: 'block', tags: ['old'] }, { id: 'b', kind: 'block' });
  type('Add to Tags', 'cover, red');
  for (const [name, text] of [
    ['score', '12'],
    ['code', '007'],
    ['door', '"12"'],
    ['lit', 'false'],
  ]) {
    type('Add a property', name);
    type(`Value of ${name}`, text);
  }
  const properties = { score: 12, code: '007', door: '12', lit: false };
  expect(currentLevel().objects).toMatchObject([
    { tags: ['old', 'cover', 'red'], properties },
    { tags: ['cover', 'red'], properties },
  ]);
});

test('with nothing selected it edits the level', () => {
  inspect();
  type('Rubble Budget', '40');
  click('Ground plane');
  expect(currentLevel()).toEqual({ spall: 1, objects: [], rubble: { max: 40 }, groundPlane: false });
});

test('a material shows what it inherits, takes MPa and stores Pa, and its users follow a new id', () => {
  openDocument({
    spall: 1,
    materials: { soft: { base: 'reinforced-concrete' } },
    objects: [{ id: 'a', kind: 'block', material: 'soft' }],
  });
  mount(<MaterialEditor />);
  expect(labelled('Tension').value).toBe('15');
  type('Tension', '1.5');
  type('Material id', 'rotten');
  expect(currentLevel()).toMatchObject({
    materials: { rotten: { tension: 1.5e6 } },
    objects: [{ material: 'rotten' }],
  });
});
