import { expect, test } from 'vitest';
import { rowsOf } from '../../../renderer/panels/outliner/outline.ts';

const outline = (objects, unfolded = [], search = '') =>
  rowsOf({ spall: 1, objects }, new Set(unfolded), search).map(({ object, depth }) => '-'.repeat(depth) + object.id);

const HOUSE = [
  { id: 'door', kind: 'block', parent: 'storey', name: 'Café door', tags: ['exit'] },
  { id: 'house', kind: 'group' },
  { id: 'storey', kind: 'group', parent: 'house' },
  { id: 'roof', kind: 'block', parent: 'house' },
  { id: 'post', kind: 'pillar' },
];

test('children follow their parent once it is unfolded', () => {
  expect(outline(HOUSE)).toEqual(['house', 'post']);
  expect(outline(HOUSE, ['house', 'storey'])).toEqual(['house', '-storey', '--door', '-roof', 'post']);
});

test.each(['CAFE', 'exit', 'door caf'])('a search for "%s" shows the match and the way to it', (search) => {
  expect(outline(HOUSE, [], search)).toEqual(['house', '-storey', '--door']);
});

test('objects with a missing parent, or in a loop of parents, are listed once each', () => {
  const objects = [
    { id: 'a', kind: 'group', parent: 'b' },
    { id: 'b', kind: 'group', parent: 'a' },
    { id: 'orphan', kind: 'block', parent: 'gone' },
  ];
  expect(outline(objects, ['a', 'b'])).toEqual(['orphan', 'a', '-b']);
});
