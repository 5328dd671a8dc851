import { expect, test } from 'vitest';
import * as edits from '../../../../core/authoring.ts';
import { PROP_ITEMS } from '../../../../renderer/panels/library/prop-items.ts';
import { levelOf, load } from '../levels.ts';

const LEVEL = levelOf([
  { id: 'frame', kind: 'block' },
  { id: 'door', kind: 'block', position: [1, 0, 0], fixed: false },
  { id: 'hinge', kind: 'hinge', position: [0.5, 0, 0], a: 'door', b: 'frame' },
  { id: 'rope', kind: 'rope', position: [1, 1, 0], a: 'door' },
]);
const joints = ({ objects }) => objects.filter(edits.isJoint).map(({ a, b, position }) => [a, b, position]);

test('a copy takes the joints whose ends are all copied, and moves them with it', () => {
  expect(joints(edits.duplicateObjects(LEVEL, ['frame', 'door'], [0, 0, 3]).level).slice(2)).toEqual([
    ['door-1', 'frame-1', [0.5, 0, 3]],
    ['door-1', undefined, [1, 1, 3]],
  ]);
  expect(joints(edits.pasteObjects(levelOf([]), edits.copyObjects(LEVEL, ['door'])).level)).toEqual([
    ['door-1', undefined, [1, 1, 0]],
  ]);
});

test('a joint copied alone joins the same two objects', () => {
  expect(joints(edits.duplicateObjects(LEVEL, ['hinge'], [0, 1, 0]).level)[2]).toEqual(['door', 'frame', [0.5, 1, 0]]);
});

test('a joint is deleted with either end', () => {
  expect(edits.deleteObjects(LEVEL, ['frame']).objects.map(({ id }) => id)).toEqual(['door', 'rope']);
  expect(edits.deleteObjects(LEVEL, ['door']).objects.map(({ id }) => id)).toEqual(['frame']);
});

test('a joint with one end outside a new prefab stays in the level, even as a child of the other', () => {
  const nested = edits.reparentObjects(LEVEL, ['hinge'], 'door');
  const { level, prefab } = edits.extractPrefab(nested, ['door'], '/p/leaf.spall', '/p');
  expect(joints(level)).toEqual([['leaf-1/door', 'frame', [0.5, 0, 0]]]);
  expect(joints(prefab)).toEqual([['door', undefined, [0, 1, 0]]]);
});

test('a new hinge has the asked axis, on an object that is turned and scaled', () => {
  const level = levelOf([{ id: 'lid', kind: 'block', rotation: [0, 30, 0], scale: [2, 1, 3] }]);
  const axis = edits.normalize(edits.worldAffine(level, 'lid').linear[0]);
  const made = edits.hingeObjects(level, { a: 'lid' }, [1, 2, 3], axis);
  const { linear, offset } = edits.worldAffine(made.level, made.ids[0]);
  expect(edits.dot(edits.normalize(linear[1]), axis)).toBeCloseTo(1, 5);
  expect(edits.distance(offset, [1, 2, 3])).toBeCloseTo(0, 5);
  expect(made.level.objects).toMatchObject([{ fixed: false }, { parent: 'lid' }]);
});

test.each(PROP_ITEMS.filter(({ members }) => members))("two of the library's $title have no problems", async (item) => {
  let level = levelOf([]);
  for (const x of [0, 10]) {
    const draft = { id: item.title, kind: item.kind, position: [x, 0, 0], ...item.fields };
    level = edits.addWithMembers(level, draft, item.members).level;
  }
  expect((await load(level.objects)).problems).toEqual([]);
});
