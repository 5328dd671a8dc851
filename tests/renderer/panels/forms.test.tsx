// @vitest-environment happy-dom
import { act } from 'react';
import { expect, test, vi } from 'vitest';
import { findObject, loadLevel } from '../../../core/authoring.ts';
import { techniqueChanges } from '../../../renderer/actions/techniques.ts';
import { showArrayDialog } from '../../../renderer/panels/array/array-dialog.tsx';
import { Inspector } from '../../../renderer/panels/inspector/inspector.tsx';
import { resizeModels } from '../../../renderer/panels/inspector/model-size.ts';
import { fileItem } from '../../../renderer/panels/library/items.ts';
import { Outliner } from '../../../renderer/panels/outliner/outliner.tsx';
import { useBake } from '../../../renderer/state/bake.ts';
import { useDialog } from '../../../renderer/state/dialog.ts';
import { currentLevel, openDocument, useDocument } from '../../../renderer/state/document.ts';
import { useNotices } from '../../../renderer/state/notices.ts';
import { select } from '../../../renderer/state/selection.ts';
import { filesOf } from '../../core/level/levels.ts';
import { click, keyIn, labelled, mount, type } from './mount.tsx';

const BLOB = { id: 'blob', kind: 'blob', parent: 'hut', position: [1, 1, 0] };
const HUT = { id: 'hut', kind: 'model', source: 'hut.obj', technique: 'alpha-clip' };
const files = filesOf({
  'hut.obj': 'v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n',
  'farm.spall': JSON.stringify({ spall: 1, objects: [{ ...HUT, technique: 'static', height: 2 }, BLOB] }),
});

// The real one needs a worker.
vi.mock('../../../renderer/workers/bake-client.ts', () => ({ bakeAside: (level) => loadLevel(level, { files }) }));

const object = (id) => findObject(currentLevel(), id);
const steps = (count) => act(() => vi.waitFor(() => expect(useDocument.getState().stepIndex).toBe(count), 20_000));

function inspect(...objects) {
  openDocument({ spall: 1, objects });
  select([objects[0].id]);
  useNotices.setState({ notices: [] });
  mount(<Inspector />);
}

test('a field reads thousands and units, and says why it leaves what is ambiguous', () => {
  inspect({ id: 'a', kind: 'block' });
  type('Pieces', '1,000');
  type('Position X', '2 m');
  type('Size Y', '50cm');
  type('Position Z', '1,500');
  expect(object('a')).toMatchObject({ pieces: 1000, position: [2, 0, 0], size: [1, 0.5, 1] });
  expect(useNotices.getState().notices).toMatchObject([{ message: expect.stringMatching(/^Position Z.*1500 or 1.5/) }]);
});

test('the inspector shows a locked object, but takes no changes until it is unlocked', () => {
  inspect({ id: 'a', kind: 'block', locked: true, name: ' ' });
  expect(labelled('Pieces').closest('fieldset').disabled).toBe(true);
  expect(document.querySelector('[role=status]').textContent).toContain('"a" is locked');
  act(() => document.querySelector<HTMLElement>('[role=status] button').click());
  expect(labelled('Pieces').closest('fieldset').disabled).toBe(false);
});

test('blobs follow a height that is set, changed and reset, and a charge keeps its place and its size', async () => {
  const hull = { ...BLOB, id: 'hull', shape: 'hull', points: [[0, 0.5, 1]] };
  const charge = { id: 'charge', kind: 'charge', parent: 'hut', position: [0, 2, 0], radius: 1 };
  inspect(HUT, BLOB, hull, charge);
  type('Height', '4');
  await steps(1);
  type('Height', '6');
  expect(object('blob')).toMatchObject({ position: [3, 3, 0], size: [3, 3, 3] });
  expect(object('hull')).toMatchObject({ position: [3, 3, 0], points: [[0, 1.5, 3]] });
  expect(object('charge')).toEqual({ ...charge, position: [0, 6, 0] });
  click('Reset Height');
  await steps(3);
  expect(currentLevel().objects).toEqual([HUT, { ...BLOB, size: [1, 1, 1] }, hull, charge]);
});

test("pins follow a model's height", () => {
  inspect({ ...HUT, technique: 'deformable', height: 2, pins: [{ x: 1, y: 2, z: 0, radius: 0.2 }] });
  type('Height', '1');
  expect(object('hut').pins).toEqual([{ x: 0.5, y: 1, z: 0, radius: 0.1 }]);
});

test("a prefab's blobs follow a height that one instance overrides", async () => {
  openDocument({ spall: 1, objects: [{ id: 'farm', kind: 'instance', source: 'farm.spall' }] });
  useBake.setState({ members: (await loadLevel(currentLevel(), { files })).members });
  resizeModels('Override', ['farm/hut'], () => ({ height: 4 }), { height: 2 });
  expect(object('farm').overrides).toEqual({ hut: { height: 4 }, blob: { position: [2, 2, 0], size: [2, 2, 2] } });
  resizeModels('Override', ['farm/hut'], () => ({ height: undefined }), { height: 2 });
  expect(object('farm').overrides).toEqual({ blob: { position: [1, 1, 0], size: [1, 1, 1] } });
});

test('0 pieces, which stands for placed blobs, reaches neither the library nor another technique', () => {
  const model = { ...HUT, pieces: 0 };
  expect(fileItem(model).fields).not.toHaveProperty('pieces');
  expect({ ...model, ...techniqueChanges(model, 'graph') }.pieces).toBeUndefined();
  expect({ ...model, ...techniqueChanges(model, 'alpha-clip') }.pieces).toBe(0);
});

test("the outliner's search ends with its level", () => {
  openDocument({ spall: 1, objects: [{ id: 'a', kind: 'block' }] });
  mount(<Outliner actions={() => []} />);
  keyIn('Search objects', 'tower');
  expect(document.querySelectorAll('[role=treeitem]')).toHaveLength(0);
  act(() => openDocument({ spall: 1, objects: [{ id: 'b', kind: 'block' }] }));
  expect(document.querySelectorAll('[role=treeitem]')).toHaveLength(1);
});

test('an array shows each key as it is typed, and Escape takes the typing back', async () => {
  openDocument({ spall: 1, objects: [{ id: 'a', kind: 'block' }] });
  select(['a']);
  showArrayDialog();
  mount(useDialog.getState().dialog);
  keyIn('Count', '7');
  expect(currentLevel().objects).toHaveLength(7);
  act(() => labelled('Count').focus());
  act(
    () =>
      void labelled('Count').dispatchEvent(
        new KeyboardEvent('keydown', { key: 'Escape', bubbles: true, cancelable: true }),
      ),
  );
  expect(currentLevel().objects).toHaveLength(4);
  await act(async () => {});
});
