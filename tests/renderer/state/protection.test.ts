import { beforeEach, expect, test, vi } from 'vitest';
import {
  addObjects,
  deleteObjects,
  findObject,
  InputError,
  moveObjects,
  setFields,
  worldAffine,
} from '../../../core/authoring.ts';
import { putUnder, toggleFlag } from '../../../renderer/actions/objects.ts';
import { currentLevel, edit, openDocument, useDocument } from '../../../renderer/state/document.ts';
import { attempt, useNotices } from '../../../renderer/state/notices.ts';

const LEVEL = {
  spall: 1,
  objects: [
    { id: 'wing', kind: 'group', locked: true, name: 'East wing' },
    { id: 'inner', kind: 'block', parent: 'wing' },
    { id: 'shed', kind: 'group' },
    { id: 'safe', kind: 'block', parent: 'shed', locked: true },
    { id: 'a', kind: 'block' },
    { id: 'b', kind: 'block' },
    { id: 'weld', kind: 'weld', a: 'a', b: 'b' },
    { id: 'hut', kind: 'model', source: 'hut.obj' },
    { id: 'blob', kind: 'blob', parent: 'hut' },
    ...['charge', 'marker', 'trigger', 'anchor'].map((kind) => ({ id: kind, kind })),
  ],
};
const said = () => useNotices.getState().notices.map(({ message }) => message);

beforeEach(() => {
  openDocument(LEVEL);
  useNotices.setState({ notices: [] });
});

test.each([
  ['deleting it', (level) => deleteObjects(level, ['a', 'safe']), 'safe'],
  ['deleting what holds it', (level) => deleteObjects(level, ['shed']), 'safe'],
  ['changing a field', (level) => setFields(level, ['safe'], { pieces: 3 }), 'safe'],
  ['moving what it holds', (level) => moveObjects(level, ['inner'], [1, 0, 0]), 'East wing'],
  ['putting an object in it', (level) => putUnder(level, ['a'], 'wing'), 'East wing'],
  ['adding an object to it', (level) => addObjects(level, [{ kind: 'block', parent: 'wing' }]), 'East wing'],
])('a lock refuses %s, says why, and offers to unlock', (_, change, name) => {
  edit('Try', change);
  expect([currentLevel(), useDocument.getState().steps.length]).toEqual([LEVEL, 1]);
  expect(said()).toEqual([`"${name}" is locked, so nothing was changed.`]);
  useNotices.getState().notices[0].action.run();
  edit('Try', change);
  expect(useDocument.getState().steps.map(({ label }) => label)).toEqual(['New level', 'Unlock', 'Try']);
});

test('a locked object can be hidden, and its neighbours edited', () => {
  toggleFlag(['safe', 'inner'], 'hidden');
  edit('Delete', (level) => deleteObjects(level, ['a']));
  expect([useDocument.getState().steps.length, said()]).toEqual([3, []]);
});

test.each(['weld', 'blob', 'charge', 'marker', 'trigger', 'anchor'])('a %s takes no children', (parent) => {
  edit('Drop', (level) => putUnder(level, ['b'], parent));
  expect([currentLevel(), said()]).toEqual([LEVEL, [expect.stringContaining('can hold other objects')]]);
});

test('a group, a block and a model take children, and a blob stays on a model', () => {
  for (const parent of ['shed', 'a', 'hut'])
    expect(findObject(putUnder(LEVEL, ['b'], parent), 'b').parent).toBe(parent);
  for (const parent of ['shed', undefined]) expect(putUnder(LEVEL, ['blob'], parent)).toBe(LEVEL);
});

test('what a stored level has under a weld outlives the object that the weld held', () => {
  const stored = addObjects(setFields(LEVEL, ['weld'], { position: [1, 0, 0] }), [
    { kind: 'pillar', parent: 'weld', position: [2, 0, 0] },
  ]);
  const level = deleteObjects(stored.level, ['a']);
  expect([findObject(level, 'weld'), worldAffine(level, stored.ids[0]).offset]).toEqual([undefined, [3, 0, 0]]);
});

test('a refusal is shown in its own words, and an exception never is', async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  const faults = [
    new TypeError('pins is undefined.'),
    new Error('ENOENT: open x'),
    'text',
    new InputError('Add fewer.'),
  ];
  for (const fault of faults) await attempt(() => Promise.reject(fault));
  expect(said()).toEqual([expect.stringMatching(/^That did not work.* a fault of its own\.$/), 'Add fewer.']);
});
