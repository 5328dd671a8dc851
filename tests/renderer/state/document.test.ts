import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import {
  addObjects,
  deleteObjects,
  duplicateObjects,
  groupObjects,
  moveObjects,
  setFields,
} from '../../../core/authoring.ts';
import {
  beginGesture,
  cancelGesture,
  commitGesture,
  currentLevel,
  edit,
  goToStep,
  isDirty,
  markSaved,
  openDocument,
  redo,
  rewriteHistory,
  undo,
  updateGesture,
  useDocument,
} from '../../../renderer/state/document.ts';
import { useMode } from '../../../renderer/state/mode.ts';
import { select, selectedIds } from '../../../renderer/state/selection.ts';

const FIRST = {
  spall: 1,
  objects: [
    { id: 'a', kind: 'block' },
    { id: 'b', kind: 'pillar' },
  ],
};
const labels = () => useDocument.getState().steps.map((step) => step.label);
const slide = (x) => (level) => moveObjects(level, ['a'], [x, 0, 0]);

beforeEach(() => {
  useMode.setState({ mode: 'edit' });
  openDocument(FIRST, '/levels/first.spall');
});

test('a gesture is one step, and each update starts from where it began', () => {
  beginGesture('Move');
  for (const x of [1, 2, 3]) updateGesture(slide(x));
  commitGesture();
  expect(currentLevel().objects[0].position).toEqual([3, 0, 0]);
  expect(labels()).toEqual(['Open', 'Move']);
});

test('a cancelled gesture leaves no trace, ignores the rest of its drag and keeps the redo steps', () => {
  edit('Move', slide(1));
  undo();
  select(['b']);
  beginGesture('Duplicate');
  updateGesture((level) => duplicateObjects(level, ['a']));
  cancelGesture();
  updateGesture(slide(5));
  commitGesture();
  expect(currentLevel()).toBe(FIRST);
  expect(selectedIds()).toEqual(['b']);
  expect(labels()).toEqual(['Open', 'Move']);
});

test('an edit that changes nothing, or that throws, adds no step', () => {
  edit('Nothing', (level) => level);
  expect(() =>
    edit('Refused', () => {
      throw new Error('no');
    }),
  ).toThrow('no');
  expect(labels()).toEqual(['Open']);
  expect(useDocument.getState().gesture).toBeUndefined();
});

test('undo brings back what was selected, and nothing that is gone stays selected', () => {
  select(['a', 'b']);
  edit('Delete', (level) => deleteObjects(level, ['a']));
  expect(selectedIds()).toEqual(['b']);
  undo();
  expect(selectedIds()).toEqual(['a', 'b']);
});

test('the level is clean exactly at the step that was saved', () => {
  edit('Move', slide(1));
  markSaved(currentLevel(), '/levels/first.spall');
  undo();
  expect(isDirty()).toBe(true);
  redo();
  expect(isDirty()).toBe(false);
  openDocument(FIRST, undefined, { unsaved: true });
  expect(isDirty()).toBe(true);
});

test('a rewrite reaches the steps before and after the current one', () => {
  edit('Move', slide(1));
  edit('Move', slide(1));
  undo();
  rewriteHistory((level) => setFields(level, ['b'], { name: 'rewritten' }));
  for (const index of [0, 1, 2]) {
    goToStep(index);
    expect(currentLevel().objects[1].name).toBe('rewritten');
  }
});

test('nothing changes the level while it plays', () => {
  edit('Move', slide(1));
  const playing = currentLevel();
  useMode.setState({ mode: 'play' });
  edit('Move', slide(1));
  undo();
  expect(currentLevel()).toBe(playing);
});

test('any run of edits, undos and redos, undone, gives the first level', () => {
  const anyId = (level, pick) =>
    level.objects
      .slice(pick % (level.objects.length || 1))
      .slice(0, 1)
      .map(({ id }) => id);
  const moves = [
    () => edit('Add', (level) => addObjects(level, [{ kind: 'wall' }])),
    (pick) => edit('Delete', (level) => deleteObjects(level, anyId(level, pick))),
    (pick) => edit('Group', (level) => groupObjects(level, anyId(level, pick))),
    (pick) => updateGesture((level) => duplicateObjects(level, anyId(level, pick))),
    () => beginGesture('Drag'),
    commitGesture,
    cancelGesture,
    undo,
    redo,
  ];
  const run = fc.array(fc.tuple(fc.nat(moves.length - 1), fc.nat(50)), { maxLength: 40, size: 'max' });
  const property = fc.property(run, (steps) => {
    openDocument(FIRST);
    for (const [move, pick] of steps) moves[move](pick);
    for (let count = 0; count <= steps.length; count++) undo();
    expect(currentLevel()).toBe(FIRST);
  });
  fc.assert(property, { seed: 6 });
});
